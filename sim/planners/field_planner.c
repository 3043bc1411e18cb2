// The planner that traces a path down an Eikonal field.
#include "planners/search.h"

enum plan_outcome plan_by_flow(const struct request *request) {
    return plan_by_theta(request);
}
