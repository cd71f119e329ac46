// What the OpenCL layers of the tests share. The loader puts those in OPENCL_LAYERS between us and the driver.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <cstring>
#include <string>

namespace flyaway::test {

inline const cl_icd_dispatch* driver = nullptr;

/// Each layer defines it.
void overrideCalls(cl_icd_dispatch& layer);

/// Answers a clGet...Info call.
template <class Value>
cl_int answer(const Value& given, void* value, size_t* size) {
    if (size != nullptr) *size = sizeof given;
    if (value != nullptr) std::memcpy(value, &given, sizeof given);
    return CL_SUCCESS;
}

inline cl_int answer(const std::string& text, void* value, size_t* size) {
    if (size != nullptr) *size = text.size() + 1;
    if (value != nullptr) std::memcpy(value, text.c_str(), text.size() + 1);
    return CL_SUCCESS;
}

} // namespace flyaway::test
