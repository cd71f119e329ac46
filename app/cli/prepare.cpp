#include "cli/command.hpp"
#include "compute/program.hpp"
#include "editing/warm_up.hpp"

namespace flyaway::cli {
namespace {

struct Arguments {
    std::vector<std::string> files;
    std::string device;
};

int prepare(const Arguments& arguments) {
    const Device device({.choice = arguments.device});
    if (arguments.files.empty()) {
        warmUp(device);
    } else {
        Queue queue(device);
        loadPrograms(queue, std::vector<std::string_view>(arguments.files.begin(), arguments.files.end()));
    }
    return 0;
}

} // namespace

Command prepareCommand() {
    const auto arguments = std::make_shared<Arguments>();
    const std::vector<Option> options{
        {.name = "programs",
         .help = "Only these, such as resize.cl",
         .take = [arguments](const std::string& file) { arguments->files.push_back(file); },
         .valueName = "NAME",
         .repeats = true},
        textOption("--device", "A number from `devices`, or part of a name", arguments->device, "DEVICE")};
    return {"prepare", "Compile the kernels now, and not at their first use", options,
            [arguments] { return prepare(*arguments); }};
}

} // namespace flyaway::cli
