// Compiles programs, and keeps their binaries on disk.
#include "compute/program.hpp"

#include <fstream>
#include <set>
#include <spanstream>
#include <sstream>

#include "base/embedded.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "compute/opencl.hpp"
#include "compute/pocl_cache.hpp"
#include "compute/program_claim.hpp"
#include "flyaway/pending_file.hpp"

namespace flyaway {
namespace {

/// Appends a source text with its includes expanded, each once: drivers cannot see embedded files.
void appendSource(std::string_view text, std::set<std::string>& included, std::string& source) {
    constexpr std::string_view directive = "#include \"";
    std::ispanstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(directive)) {
            source += line + "\n";
            continue;
        }
        const auto name = line.substr(directive.size(), line.rfind('"') - directive.size());
        if (included.insert(name).second) appendSource(embeddedFile(name), included, source);
    }
}

std::string fingerprint(const std::string& bytes) {
    return std::to_string(hashOf(bytes));
}

/// A cache entry is a line with the binary's fingerprint, then the binary. Drivers may crash on a damaged one.
cl::Program loadEntry(const Device::Handles& handles, const std::filesystem::path& entry, const std::string& options) {
    std::ifstream file(entry, std::ios::binary);
    std::string expected;
    if (!std::getline(file, expected)) return {};
    const std::string binary = (std::ostringstream() << file.rdbuf()).str();
    if (binary.empty() || fingerprint(binary) != expected) return {};
    pocl::mendUnpackedFiles(binary);
    try {
        cl::Program program(handles.context, {handles.device}, {{binary.begin(), binary.end()}});
        program.build(options.c_str());
        return program;
    } catch (const cl::Error&) {
        return {};
    }
}

void storeEntry(const std::string& binary, const std::filesystem::path& entry) {
    try {
        std::filesystem::create_directories(entry.parent_path());
        writeTextFile(entry, fingerprint(binary) + "\n" + binary);
    } catch (const std::runtime_error&) {
        // Without the entry the next start is slower, and nothing else is lost.
    }
}

struct Recipe {
    std::string source;
    std::string options;
    std::filesystem::path entry;
};

Recipe recipeFor(const Device& device, const Kernel& kernel) {
    const DeviceInfo& info = device.info();
    Recipe recipe{.options = "-cl-std=CL1.2 -w -DLANES=" + std::to_string(info.lanes)};
    std::set<std::string> included;
    appendSource(kernel.prelude, included, recipe.source);
    appendSource(embeddedFile(kernel.file), included, recipe.source);
    const auto key = fingerprint(recipe.source + recipe.options + info.name + info.platform + info.driver);
    recipe.entry = device.cacheFolder() / (std::string(kernel.file) + "-" + key);
    return recipe;
}

/// Without `waits`, nothing if another process is compiling it.
cl::Program build(const Device& device, const Kernel& kernel, bool waits) {
    const auto [source, options, entry] = recipeFor(device, kernel);
    cl::Program program = loadEntry(device.handles(), entry, options);
    if (program() != nullptr) return program;
    if (device.options().onCompiling) device.options().onCompiling();
    ProgramClaim claim(entry);
    if (!claim.take() && !waits) return {};
    claim.takeInTurn();
    program = loadEntry(device.handles(), entry, options);
    if (program() != nullptr) return program;
    // PoCL takes 256 MB to measure a binary, beside what LLVM takes, and crashes if it cannot have them.
    platform::checkRoomFor(320);
    program = cl::Program(device.handles().context, source);
    try {
        program.build((options + pocl::optionForAFreshBuild(device.info())).c_str());
    } catch (const cl::BuildError&) {
        throw DeviceFailure(device.info().name + " could not compile " + std::string(kernel.file) + ".", false,
                            "\n" + program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handles().device));
    }
    const auto bytes = program.getInfo<CL_PROGRAM_BINARIES>().front();
    const std::string binary(bytes.begin(), bytes.end());
    // Many machines may have started on an empty cache. The first to finish leaves its files, and no other.
    if (cl::Program earlier = loadEntry(device.handles(), entry, options); earlier() != nullptr) {
        pocl::removeUnpackedFiles(binary);
        return earlier;
    }
    storeEntry(binary, entry);
    return program;
}

Device::Handles::Program& entryOf(const Device& device, const Kernel& kernel) {
    const std::scoped_lock lock(device.handles().listsMutex);
    return device.handles().programs[std::string(kernel.file) + kernel.prelude];
}

cl::Program load(const Device& device, const Kernel& kernel, bool waits) {
    // Other programs stay within reach while this one compiles.
    auto& program = entryOf(device, kernel);
    const std::scoped_lock lock(program.building);
    if (program.built() == nullptr) program.built = build(device, kernel, waits);
    program.ready = program.built() != nullptr;
    return program.built;
}

} // namespace

cl::Program programOf(const Device& device, const Kernel& kernel) {
    return load(device, kernel, true);
}

bool isLoaded(const Device& device, const Kernel& kernel) {
    return entryOf(device, kernel).ready;
}

bool isCompiled(const Device& device, std::string_view file) {
    std::error_code absent;
    return std::filesystem::exists(recipeFor(device, {file}).entry, absent);
}

bool compilesOneAtATime(const Device& device) {
    return pocl::drives(device.info());
}

void loadPrograms(Queue& queue, std::span<const std::string_view> files) {
    const Device& device = queue.device();
    const auto loadOne = [&](int index, bool waits) {
        queue.progress().throwIfStopped();
        load(device, {files[index]}, waits);
    };
    const auto count = static_cast<int>(files.size());
    withOpenCl(queue, [&] {
        if (compilesOneAtATime(device)) {
            for (int i = 0; i < count; ++i) loadOne(i, false);
        } else {
            parallelFor(queue.progress(), count, [&](int i) { loadOne(i, false); });
        }
        for (int i = 0; i < count; ++i) loadOne(i, true);
    });
}

} // namespace flyaway
