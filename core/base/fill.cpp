#include "base/fill.hpp"

#include <oneapi/tbb/task_arena.h>

#include "base/parallel.hpp"

namespace flyaway {

void forEachPiece(size_t count, size_t piece, const std::function<void(size_t, size_t)>& work) {
    if (count <= piece) return work(0, count);
    Progress unwatched;
    tbb::this_task_arena::isolate([&] {
        parallelFor(unwatched, static_cast<int>((count + piece - 1) / piece),
                    [&](size_t index) { work(index * piece, std::min((index + 1) * piece, count)); });
    });
}

void copyOnAllCores(std::byte* to, const std::byte* from, size_t bytes) {
    forEachPiece(bytes, size_t{1} << 20, [&](size_t at, size_t end) { std::copy(from + at, from + end, to + at); });
}

} // namespace flyaway
