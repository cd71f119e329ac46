#include "layer.hpp"

#include <algorithm>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetLayerInfo(cl_layer_info name, size_t /*room*/, void* value, size_t* size) {
    if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    return flyaway::test::answer(cl_layer_api_version{CL_LAYER_API_VERSION_100}, value, size);
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* next, cl_uint* ownEntries, const cl_icd_dispatch** own) {
    static cl_icd_dispatch layer;
    flyaway::test::driver = next;
    flyaway::test::overrideCalls(layer);
    *ownEntries = std::min<cl_uint>(entries, sizeof layer / sizeof(void*));
    *own = &layer;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
