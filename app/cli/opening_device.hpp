#pragma once

#include <future>

#include "flyaway/device.hpp"
#include "pipeline/programs.hpp"

namespace flyaway::cli {

/// Opens the device and loads programs on another thread, while files are being decoded. On a first start it says that
/// it is preparing, and has all cores compile.
class OpeningDevice {
public:
    OpeningDevice(const std::string& choice, ProgramNeeds needs);
    OpeningDevice(const OpeningDevice&) = delete;
    OpeningDevice& operator=(const OpeningDevice&) = delete;
    ~OpeningDevice();

    /// Waits for it. Once only.
    const Device* get();
    /// How long get() waited for programs.
    double loadingSeconds() const { return loadingSeconds_; }

private:
    void load(const std::string& choice, const ProgramNeeds& needs);
    void startHelpers(const std::string& choice, const ProgramNeeds& needs);
    void sayPreparing();

    std::once_flag said_;
    std::stop_source stop_;
    std::unique_ptr<Device> device_;
    std::vector<std::shared_ptr<void>> helpers_;
    double loadingSeconds_ = 0;
    std::shared_future<void> opened_;
    std::future<void> loaded_;
};

} // namespace flyaway::cli
