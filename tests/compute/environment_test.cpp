#include <glib.h>

#include "flyaway/photo.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

unsigned variableCount() {
    gchar** names = g_listenv();
    const unsigned count = g_strv_length(names);
    g_strfreev(names);
    return count;
}

/// Adding a variable moves them all, under the feet of any thread that is looking one up.
TEST(Environment, GainsNoVariableOnceTheDriversArePrepared) {
    GTEST_FLAG_SET(death_test_style, "threadsafe"); // A new process, in which no library has started.
    const auto added = [] {
        for (const char* name : {"VIPSHOME", "HWLOC_PLUGINS_PATH"}) g_unsetenv(name);
        prepareDrivers();
        const unsigned before = variableCount();
        queue().download(queue().upload(readPhoto(SOURCE_FOLDER "/resources/sample/sample.jpg").pixels));
        return static_cast<int>(variableCount() - before);
    };
    EXPECT_EXIT(std::_Exit(added()), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace flyaway::test
