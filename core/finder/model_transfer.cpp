#include "finder/model_transfer.hpp"

#include <curl/curl.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "flyaway/error.hpp"
#include "flyaway/version.hpp"

namespace flyaway {
namespace {

using Kind = Transfer::Outcome::Kind;

constexpr long partialContent = 206;

long statusOf(CURL* curl) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

/// Takes an answer's body.
struct Receiver {
    const Transfer& transfer;
    CURL* curl;
    uint64_t place;
    std::fstream file;
    bool started = false;
    bool hasOtherSize = false;
    int writeFailure = 0;

    void start() {
        started = true;
        if (statusOf(curl) != partialContent) place = 0;
        file.seekp(static_cast<std::streamoff>(place));
        // Such as a hotel's login page, which must not spoil what is there.
        curl_off_t announced = -1;
        curl_easy_getinfo(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &announced);
        hasOtherSize = announced >= 0 && place + announced != transfer.bytes;
    }

    static size_t take(char* data, size_t /*one*/, size_t count, void* receiver) {
        auto& self = *static_cast<Receiver*>(receiver);
        if (!self.started) self.start();
        self.hasOtherSize |= self.place + count > self.transfer.bytes;
        if (self.hasOtherSize) return 0;
        if (!self.file.write(data, static_cast<std::streamsize>(count)).flush()) {
            self.writeFailure = errno;
            return 0;
        }
        self.place += count;
        return count;
    }

    static int tick(void* receiver, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        const auto& self = *static_cast<const Receiver*>(receiver);
        if (self.transfer.listener) self.transfer.listener(self.place);
        return self.transfer.stop.stop_requested() ? 1 : 0;
    }
};

/// libcurl reads the variables for proxies itself, but not those for the certificates that a proxy may need.
void setConnection(CURL* curl) {
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 120L);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 1L << 19);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, ("flyaway/" + std::string(version)).c_str());
    for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
        if (const char* bundle = std::getenv(name); bundle != nullptr && *bundle != 0)
            curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
    }
}

} // namespace

uint64_t sizeSoFar(const std::filesystem::path& file) {
    std::error_code absent;
    const uint64_t bytes = std::filesystem::file_size(file, absent);
    return absent ? 0 : bytes;
}

Transfer::Outcome Transfer::run() const {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = owner.get();
    if (curl == nullptr) throw std::bad_alloc();
    const auto unwritable = [&](int cause) {
        return Error(file, "cannot be written: " + std::generic_category().message(cause));
    };
    if (!std::ofstream(file, std::ios::app)) throw unwritable(errno);
    Receiver receiver{*this, curl, sizeSoFar(file),
                      std::fstream(file, std::ios::in | std::ios::out | std::ios::binary)};
    if (receiver.place >= bytes) return {};

    std::array<char, CURL_ERROR_SIZE> detail{};
    setConnection(curl);
    curl_easy_setopt(curl, CURLOPT_URL, address.c_str());
    if (receiver.place > 0) curl_easy_setopt(curl, CURLOPT_RANGE, (std::to_string(receiver.place) + "-").c_str());
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &Receiver::take);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, &Receiver::tick);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &receiver);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    const CURLcode result = curl_easy_perform(curl);
    // Closing the connection may still report, and these are gone by then.
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, static_cast<char*>(nullptr));

    if (stop.stop_requested()) throw Cancelled();
    if (receiver.writeFailure != 0) throw unwritable(receiver.writeFailure);
    if (result == CURLE_HTTP_RETURNED_ERROR)
        return {Kind::NotServed, "the server answered with status " + std::to_string(statusOf(curl))};
    if (receiver.hasOtherSize) return {Kind::NotServed, "the server sent a file of another size"};
    if (result != CURLE_OK) return {Kind::Broken, detail[0] != 0 ? detail.data() : curl_easy_strerror(result)};
    return receiver.place == bytes ? Outcome() : Outcome{Kind::Broken, "the server sent only a part of the file"};
}

} // namespace flyaway
