#include "network/safetensors.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <fstream>
#include <sstream>

#include "flyaway/error.hpp"

namespace flyaway {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint64_t mostHeaderBytes = 1 << 20;
constexpr int64_t mostValues = 1 << 28;

bool allFinite(std::span<const uint32_t> floats) {
    constexpr uint32_t exponent = 0x7f800000;
    constexpr uint32_t exponentStep = 0x00800000;
    // Only a full exponent carries into the sign's bit. Unlike a search, this is vectorised.
    uint32_t carried = 0;
    for (const uint32_t bits : floats) carried |= (bits & exponent) + exponentStep;
    return carried >> 31 == 0;
}

} // namespace

Safetensors::Safetensors(const std::filesystem::path& file) : file_(file) {
    if (!std::filesystem::is_regular_file(file)) throw Error(file, "The model's file is missing.");
    stream_ = std::make_unique<std::ifstream>(file, std::ios::binary);
    if (!*stream_) throw Error(file, "The model's file cannot be read.");
    readHeader();
}

Safetensors::Safetensors(std::filesystem::path file, std::unique_ptr<std::istream> stream)
    : file_(std::move(file)), stream_(std::move(stream)) {
    readHeader();
}

Safetensors Safetensors::ofBytes(std::string_view bytes) {
    return {{}, std::make_unique<std::istringstream>(std::string(bytes))};
}

void Safetensors::readHeader() {
    const auto fileBytes = static_cast<uint64_t>(stream_->seekg(0, std::ios::end).tellg());
    const auto cutOff = [&] { return Error(file_, "The model's file is cut off."); };
    const auto foreign = [&] { return Error(file_, "The model's file is damaged, or is not a safetensors file."); };
    uint64_t headerBytes = 0;
    if (!stream_->seekg(0).read(reinterpret_cast<char*>(&headerBytes), sizeof headerBytes)) throw cutOff();
    if (headerBytes > mostHeaderBytes) throw foreign();
    std::string text(headerBytes, 0);
    if (!stream_->read(text.data(), std::ssize(text))) throw cutOff();
    dataStart_ = sizeof headerBytes + headerBytes;

    try {
        const auto header = nlohmann::json::parse(text);
        if (!header.is_object()) throw foreign();
        for (const auto& [name, fields] : header.items()) {
            if (name == "__metadata__") continue;
            const auto whole = [&](const nlohmann::json& number) {
                if (!number.is_number_unsigned()) throw foreign();
                return number.get<uint64_t>();
            };
            const auto& offsets = fields.at("data_offsets");
            Entry entry{fields.at("dtype").get<std::string>(), {}, whole(offsets.at(0)), whole(offsets.at(1))};
            for (const auto& side : fields.at("shape")) entry.shape.push_back(static_cast<int64_t>(whole(side)));
            if (entry.begin > entry.end) throw foreign();
            if (entry.end > fileBytes - dataStart_) throw cutOff();
            entries_.emplace(name, std::move(entry));
        }
    } catch (const nlohmann::json::exception&) {
        throw foreign();
    }
}

const Safetensors::Entry& Safetensors::entryOf(const std::string& name) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) throw Error(file_, "This is another model: it lacks " + name + ".");
    return found->second;
}

std::vector<std::string> Safetensors::names() const {
    std::vector<std::string> all;
    all.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) all.push_back(name);
    return all;
}

WritablePicture Safetensors::read(const std::string& name, const Shape& shape) {
    const Entry& entry = entryOf(name);
    if (entry.shape != shape) throw Error(file_, "This is another model: " + name + " has another shape.");
    if (entry.type != "F32") throw Error(file_, "The model has to hold 32-bit floats, and " + name + " does not.");
    const auto damaged = [&] { return Error(file_, "The model's file is damaged at " + name + "."); };
    int64_t count = 1;
    for (const int64_t side : shape) {
        if (side <= 0 || side > mostValues / count) throw damaged();
        count *= side;
    }
    if (entry.end - entry.begin != count * sizeof(float)) throw damaged();

    const int rows = shape.size() > 1 ? static_cast<int>(shape.front()) : 1;
    WritablePicture values(Format{{static_cast<int>(count / rows), rows}});
    const auto bytes = values.samples<char>();
    stream_->seekg(static_cast<std::streamoff>(dataStart_ + entry.begin)).read(bytes.data(), std::ssize(bytes));
    if (!*stream_ || !allFinite(values.samples<const uint32_t>())) throw damaged();
    return values;
}

} // namespace flyaway
