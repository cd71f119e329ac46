// A weights file is refused with an Error, or gives finite tensors that it really holds.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "flyaway/error.hpp"
#include "network/safetensors.hpp"

namespace {

void readAll(std::string_view bytes) {
    using namespace flyaway;
    try {
        Safetensors file = Safetensors::ofBytes(bytes);
        for (const std::string& name : file.names()) {
            const Picture values = file.read(name, file.shapeOf(name));
            const bool finite = std::ranges::all_of(values.samples<float>(), [](float v) { return std::isfinite(v); });
            if (!finite || values.format().bytes() > bytes.size()) std::abort();
        }
    } catch (const Error&) {
        return;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    readAll(bytes);
    // With the header's length put right, changes to the header get past the first check.
    const uint64_t length = bytes.rfind('}') + 1;
    readAll(std::string(reinterpret_cast<const char*>(&length), sizeof length).append(bytes));
    return 0;
}
