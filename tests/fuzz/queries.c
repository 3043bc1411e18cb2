// Any bytes give finite path queries or a message. This also covers the decoding of text.
#include "engine/queries/query_file.h"
#include "fuzz/fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct input_error error = {0};
    struct query_list list;
    insist(query_list_parse(&list, "queries", data, size, &error) != input_failed(&error));
    for (int i = 0; i < list.count; i++) {
        struct query query = list.items[i];
        insist(isfinite(query.from.x + query.from.y + query.to.x + query.to.y));
    }
    query_list_free(&list);
    return 0;
}
