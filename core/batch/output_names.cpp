#include "batch/output_names.hpp"

#include <unordered_map>

#include "base/text.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

std::string outputName(const BatchRequest& request, const BatchItem& item, Output output) {
    const size_t start = item.name.rfind('/') + 1;
    const std::string_view file = std::string_view(item.name).substr(start);
    const std::string_view stem = withoutExtension(file);
    const std::array<std::pair<std::string_view, std::string_view>, 3> fields{
        {{"{stem}", stem},
         {"{ext}", file.substr(std::min(stem.size() + 1, file.size()))},
         {"{output}", kindOf(output).name}}};
    std::string name = item.name.substr(0, start);
    for (std::string_view rest = request.nameTemplate; !rest.empty();) {
        const auto* field =
            std::ranges::find_if(fields, [&](const auto& each) { return rest.starts_with(each.first); });
        if (field == fields.end() && rest.front() == '{')
            throw Error("The name template may hold {stem}, {ext} and {output}, but has " + std::string(rest) + ".");
        name += field == fields.end() ? rest.substr(0, 1) : field->second;
        rest.remove_prefix(field == fields.end() ? 1 : field->first.size());
    }
    if (const auto own = request.extensions.find(output); own != request.extensions.end()) return name + own->second;
    return name.append(kindOf(output).extension.empty() ? request.extension : kindOf(output).extension);
}

} // namespace

std::vector<OutputFile> outputsOf(const BatchRequest& request, const BatchItem& item) {
    std::vector<OutputFile> files;
    files.reserve(request.outputs.size());
    for (const Output output : request.outputs)
        files.push_back({output, request.outputFolder / outputName(request, item, output)});
    return files;
}

std::string prefixOf(const fs::path& folder) {
    return (fs::weakly_canonical(fs::absolute(folder)) / "").generic_string();
}

void checkRequest(const BatchRequest& request) {
    const fs::path pattern(request.nameTemplate);
    if (pattern.empty() || pattern.is_absolute() || std::ranges::contains(pattern, "..")) {
        throw Error("The name template has to name a file within the output folder.");
    }
    if (request.outputs.empty() || request.outputFolder.empty())
        throw Error("A batch needs an output folder and at least one output.");
    checkOutputTypes(outputsOf(request, {.name = "photo.jpg"}), request.settings.output);
}

void checkOutputs(const BatchRequest& request, const std::vector<BatchItem>& items,
                  const std::unordered_set<std::string>& inputs) {
    std::unordered_map<std::string, const BatchItem*> owners;
    owners.reserve(items.size() * request.outputs.size());
    const std::string folder = prefixOf(request.outputFolder);
    for (const BatchItem& item : items) {
        for (const Output output : request.outputs) {
            const std::string name = outputName(request, item, output);
            if (inputs.contains(folder + name))
                throw Error(folder + name,
                            "an output may not replace an input. Choose another folder or name template");
            const auto [owner, isNew] = owners.emplace(folded(name), &item);
            if (isNew) continue;
            throw Error(owner->second == &item
                            ? "Two outputs would both be named " + name + ". Put {output} in the name template."
                            : owner->second->photo + " and " + item.photo + " would both be written to " + name +
                                  ". Rename one, or put {ext} in the name template.");
        }
    }
}

} // namespace flyaway
