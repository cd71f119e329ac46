#include "base/platform.hpp"

#include <fcntl.h>
#include <glib.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <system_error>

#include "base/hash.hpp"
#include "flyaway/error.hpp"

namespace flyaway::platform {
namespace {

constexpr size_t hugePage = size_t{2} << 20;
/// LLVM and GLib end the program when a small allocation fails, so our large ones have to fail first.
constexpr size_t leftForLibraries = size_t{128} << 20;

/// The folder holds code that we run, so it has to be ours alone.
bool makePrivateFolder(const std::filesystem::path& folder) {
    struct stat status{};
    return g_mkdir_with_parents(folder.c_str(), S_IRWXU) == 0 && lstat(folder.c_str(), &status) == 0 &&
           status.st_uid == geteuid() && access(folder.c_str(), W_OK) == 0;
}

std::string firstLineOf(const std::filesystem::path& file) {
    std::string line;
    std::getline(std::ifstream(file), line);
    return line;
}

/// "ID-START" of a running process, since IDs are used again. Empty for one that has ended, awaited or not.
std::string runningProcess(const std::string& id) {
    const std::string status = firstLineOf("/proc/" + id + "/stat");
    std::istringstream fields(status.substr(status.rfind(')') + 1));
    std::string field;
    if (!(fields >> field) || field == "Z" || field == "X") return {};
    // proc(5): the state is field 3, and the start 22.
    for (int i = 3; i < 22; ++i) fields >> field;
    return status.substr(0, status.find(' ')) + "-" + field;
}

/// Shared by the processes that can see each other: one user's, in one container, since the machine started.
const std::string& processScope() {
    static const std::string scope = [] {
        std::error_code unknown;
        const std::string boot = firstLineOf("/proc/sys/kernel/random/boot_id");
        const std::string container = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
        if (boot.empty() || unknown) return std::to_string(std::random_device()()) + "-";
        return std::to_string(hashOf(boot + container + std::to_string(geteuid()))) + "-";
    }();
    return scope;
}

} // namespace

std::span<std::byte> mapPages(size_t bytes) {
    const size_t padding = bytes >= hugePage ? hugePage + leftForLibraries : 0;
    size_t space = bytes + padding;
    void* const mapped = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    void* start = mapped;
    if (padding > 0) {
        std::align(hugePage, bytes, start, space);
        munmap(mapped, bytes + padding - space);
        munmap(static_cast<std::byte*>(start) + bytes, space - bytes);
        madvise(start, bytes, MADV_HUGEPAGE);
    }
    return {static_cast<std::byte*>(start), bytes};
}

void unmapPages(std::span<std::byte> pages) {
    munmap(pages.data(), pages.size());
}

void checkRoomFor(size_t megabytes) {
    unmapPages(mapPages(megabytes << 20U));
}

void narrowPastCaches(std::span<const double> from, float* to) {
    size_t at = 0;
#ifdef __SSE2__
    const auto pair = [from](size_t first) { return _mm_cvtpd_ps(_mm_loadu_pd(&from[first])); };
    for (; at + 4 <= from.size(); at += 4) {
        __builtin_prefetch(from.data() + std::min(at + 384, from.size())); // Waiting for memory is most of the time.
        _mm_stream_ps(to + at, _mm_movelh_ps(pair(at), pair(at + 2)));
    }
    _mm_sfence();
#endif
    for (; at < from.size(); ++at) to[at] = static_cast<float>(from[at]);
}

int allowedCores() {
    std::array<cpu_set_t, 8> cores{}; // One set holds 1,024, and Linux runs on up to 8,192.
    if (sched_getaffinity(getpid(), sizeof cores, cores.data()) != 0) return static_cast<int>(g_get_num_processors());
    return CPU_COUNT_S(sizeof cores, cores.data());
}

uint64_t allowedMemoryBytes() {
    auto bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
    // cgroups(7): the line is "0::/PATH", and each group above limits those below it.
    const std::string line = firstLineOf("/proc/self/cgroup");
    std::filesystem::path group = "/sys/fs/cgroup";
    for (const auto& part : std::filesystem::path(line.starts_with("0::") ? "." + line.substr(3) : ".")) {
        group /= part;
        if (uint64_t limit = 0; std::ifstream(group / "memory.max") >> limit) bytes = std::min(bytes, limit);
    }
    return bytes;
}

std::shared_ptr<void> startThisProgram(std::vector<std::string> arguments) {
    std::error_code unknown;
    arguments.insert(arguments.begin(), std::filesystem::read_symlink("/proc/self/exe", unknown));
    std::vector<char*> list(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); ++i) list[i] = arguments[i].data();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    pid_t child = 0;
    const int failure = posix_spawn(&child, list[0], &files, nullptr, list.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) return nullptr;
    return {new pid_t(child), [](void* started) {
                const std::unique_ptr<pid_t> id(static_cast<pid_t*>(started));
                if (waitpid(*id, nullptr, WNOHANG) != 0) return;
                kill(*id, SIGKILL);
                waitpid(*id, nullptr, 0);
            }};
}

std::filesystem::path cacheFolder() {
    const auto own = std::filesystem::path(g_get_user_cache_dir()) / "flyaway";
    const auto temporary = std::filesystem::path(g_get_tmp_dir()) / ("flyaway-" + std::to_string(geteuid()));
    for (const auto& folder : {own, temporary}) {
        if (makePrivateFolder(folder)) return folder;
    }
    throw Error(own, "this cache folder cannot be written. Set XDG_CACHE_HOME to one that can.");
}

std::filesystem::path dataFolder() {
    return std::filesystem::path(g_get_user_data_dir()) / "flyaway";
}

void setDefaultEnvironment(const char* name, const char* value) {
    setenv(name, value, 0);
}

void surviveFileSizeLimits() {
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

void surviveMemoryLimits() {
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return;
    // Each thread's own heap would claim 64 MB of the limit, at a moment that no check can foresee.
    mallopt(M_ARENA_MAX, 1);
    checkRoomFor(448); // PoCL with LLVM, and libvips' modules.
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::filesystem::path makePrivateFolder() {
    std::string name = std::filesystem::temp_directory_path() / "flyaway-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw std::filesystem::filesystem_error("mkdtemp", name, {errno, std::generic_category()});
    return name;
}

void flushToDisk(const std::filesystem::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const int failure = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) close(descriptor);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
}

std::string fileStamp(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return {};
    const auto text = [](timespec time) { return std::to_string(time.tv_sec) + "." + std::to_string(time.tv_nsec); };
    return std::to_string(status.st_size) + " " + text(status.st_mtim) + " " + text(status.st_ctim);
}

const std::string& processName() {
    static const std::string name = processScope() + runningProcess("self");
    return name;
}

bool hasEnded(const std::string& name) {
    if (!name.starts_with(processScope()) || name == processName()) return false;
    const std::string process = name.substr(processScope().size());
    return runningProcess(process.substr(0, process.find('-'))) != process;
}

std::shared_ptr<void> claimFile(const std::filesystem::path& file) {
    std::FILE* opened = std::fopen(file.c_str(), "r+e");
    if (opened == nullptr) return nullptr;
    std::shared_ptr<void> claim(opened, [](std::FILE* claimed) { std::ignore = std::fclose(claimed); });
    return flock(fileno(opened), LOCK_EX | LOCK_NB) == 0 ? claim : nullptr;
}

} // namespace flyaway::platform
