// How the views hand out lines. One whose ends are the same is a point.
#ifndef THRONG_INSPECT_SEGMENT_VISITOR_H
#define THRONG_INSPECT_SEGMENT_VISITOR_H

#include <throng/base.h>

typedef void segment_visitor(void *context, throng_vec2 from, throng_vec2 to);

#endif
