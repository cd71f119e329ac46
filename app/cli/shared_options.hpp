// Options that several commands have.
#pragma once

#include <future>
#include <map>

#include "cli/command.hpp"
#include "cli/opening_device.hpp"
#include "flyaway/guides.hpp"
#include "flyaway/preset.hpp"

namespace flyaway::cli {

/// For every command that writes.
struct RunOptions {
    bool force = false;
    bool json = false;
    std::string device;

    void addTo(std::vector<Option>& options);
    OpeningDevice openDevice(ProgramNeeds needs = {}) const { return {device, std::move(needs)}; }
};

/// Runs a command's work on a device, or on the next ones while they fail. `work` gets the notices of that.
void runOnDevice(const Device& device, const std::function<void(Queue&, Notices)>& work);

/// A flag for each setting, a preset, and the backdrop picture.
struct SettingOptions {
    std::filesystem::path preset;
    std::filesystem::path backdrop;
    Preset given;

    void addTo(std::vector<Option>& options);
    /// What the preset names, and over it the flags.
    Preset changesTo(const Settings& settings) const;
    void applyTo(Settings& settings) const;
};

/// Adds one option for each source, of which only one may be given, and those that say how to read a guide.
/// A source that takes no file goes in `unguided`.
void addSourceOptions(std::vector<Option>& options, GuideFile& guide, std::optional<Source>& unguided, bool forBatch);

/// Those of `matte`, as a list in words.
std::string sourceFlags();

} // namespace flyaway::cli
