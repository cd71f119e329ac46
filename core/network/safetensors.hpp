// A safetensors file is the length of a JSON header in 8 bytes, the header, and the tensors that it lists.
#pragma once

#include <filesystem>
#include <istream>
#include <map>
#include <vector>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Trusts nothing in the file. Every Error names it.
class Safetensors {
public:
    using Shape = std::vector<int64_t>;

    explicit Safetensors(const std::filesystem::path& file);
    /// For one that is part of the program.
    static Safetensors ofBytes(std::string_view bytes);

    /// The tensor's floats, as a picture with a row for each step of its first axis.
    /// Throws unless it is there, has this shape, and is finite.
    WritablePicture read(const std::string& name, const Shape& shape);

    std::vector<std::string> names() const;
    const Shape& shapeOf(const std::string& name) const { return entryOf(name).shape; }

private:
    struct Entry {
        std::string type;
        Shape shape;
        uint64_t begin;
        uint64_t end;
    };

    Safetensors(std::filesystem::path file, std::unique_ptr<std::istream> stream);
    void readHeader();
    const Entry& entryOf(const std::string& name) const;

    std::filesystem::path file_;
    std::unique_ptr<std::istream> stream_;
    uint64_t dataStart_ = 0;
    std::map<std::string, Entry> entries_;
};

} // namespace flyaway
