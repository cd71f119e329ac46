#include "cli/command.hpp"
#include "cli/json_output.hpp"
#include "flyaway/device.hpp"

namespace flyaway::cli {
namespace {

int devices(bool json) {
    Json list = Json::array();
    for (const DeviceInfo& device : listDevices()) {
        const size_t index = list.size();
        const char* type = device.isCpu ? "CPU" : "GPU";
        list.push_back({{"index", index},
                        {"name", device.name},
                        {"platform", device.platform},
                        {"driver", device.driver},
                        {"type", type},
                        {"compute_units", device.computeUnits},
                        {"lanes", device.lanes},
                        {"memory_bytes", device.memoryBytes},
                        {"gl_sharing", device.offersGlSharing}});
        if (json) continue;
        std::cout << index << ": " << device.name << " (" << device.platform << ", " << device.driver << ")\n   "
                  << type << ", " << device.computeUnits << " compute units, " << device.lanes << " lanes, "
                  << (device.memoryBytes >> 20U) << " MB, " << (device.offersGlSharing ? "" : "no ") << "GL sharing"
                  << (index == 0 ? ", the default" : "") << '\n';
    }
    if (json) printJson({{"devices", list}});
    return 0;
}

} // namespace

Command devicesCommand() {
    const auto json = std::make_shared<bool>();
    return {"devices", "List the OpenCL devices", {switchOption("--json", "Print one JSON object", *json)}, [json] {
                return devices(*json);
            }};
}

} // namespace flyaway::cli
