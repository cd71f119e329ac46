#include "network/safetensors.hpp"

#include "support/safetensors_writer.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using nlohmann::json;

const std::string oneAndTwo("\0\0\x80\x3f\0\0\0\x40", 8);
const json pair = {{"dtype", "F32"}, {"shape", {2, 1}}, {"data_offsets", {0, 8}}};

std::string errorIn(const std::string& bytes, const Safetensors::Shape& shape = {2, 1}) {
    const Folder folder;
    return errorOf([&] { Safetensors(folder.write("model.safetensors", bytes)).read("pair", shape); });
}

std::string withField(const std::string& field, const json& value) {
    json changed = pair;
    changed[field] = value;
    return safetensorsOf({{"pair", changed}}, oneAndTwo);
}

TEST(Safetensors, GivesTheStoredFloats) {
    auto file = Safetensors::ofBytes(safetensorsOf({{"pair", pair}, {"__metadata__", {{"format", "pt"}}}}, oneAndTwo));
    const Picture values = file.read("pair", {2, 1});
    EXPECT_EQ(values.size(), (Size{1, 2}));
    EXPECT_EQ(values.value({0, 0}), 1);
    EXPECT_EQ(values.value({0, 1}), 2);
    EXPECT_EQ(file.names(), std::vector<std::string>{"pair"});
}

TEST(Safetensors, NamesTheFileAndWhatIsWrongWithIt) {
    const std::string good = safetensorsOf({{"pair", pair}}, oneAndTwo);
    EXPECT_EQ(errorIn(good), "no error");
    EXPECT_TRUE(says(errorOf([] { Safetensors("absent.safetensors"); }), {"absent.safetensors", "missing"}));
    for (size_t length = 0; length < good.size(); ++length)
        EXPECT_TRUE(says(errorIn(good.substr(0, length)), {"model.safetensors", "cut off"})) << length;
    EXPECT_TRUE(says(errorIn("<!DOCTYPE html><title>Sign in</title>"), {"not a safetensors file"}));
    EXPECT_TRUE(says(errorIn(safetensorsOf({{"other", pair}}, oneAndTwo)), {"another model", "pair"}));
    EXPECT_TRUE(says(errorIn(good, {1, 2}), {"another shape"}));
    EXPECT_TRUE(says(errorIn(withField("dtype", "F16")), {"32-bit"}));
    for (const std::string last : {"\x01\x01\xc0\x7f", "\x01\x01\x80\xff"})
        EXPECT_TRUE(says(errorIn(safetensorsOf({{"pair", pair}}, oneAndTwo.substr(0, 4) + last)), {"damaged"}));
}

TEST(Safetensors, TrustsNoNumberOfItsHeader) {
    for (const json& offsets : {json{8, 0}, json{-8, 0}, json{0, 4}, json{0, 1e300}, json{0}, json("0")})
        EXPECT_TRUE(says(errorIn(withField("data_offsets", offsets)), {"damaged"})) << offsets;
    EXPECT_TRUE(says(errorIn(withField("data_offsets", {UINT64_MAX - 8, UINT64_MAX})), {"cut off"}));
    // Its product overflows to 2.
    const Safetensors::Shape huge{2, INT64_MAX, INT64_MAX};
    EXPECT_TRUE(says(errorIn(withField("shape", huge), huge), {"damaged"}));
}

} // namespace
} // namespace flyaway::test
