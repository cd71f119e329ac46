#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace flyaway::test {

/// A small HTTP server on this machine's loopback address, which stands in for the hub or for a proxy.
class ModelServer {
public:
    struct Request {
        std::string target;
        /// The first byte that it asks for.
        size_t from = 0;
    };
    /// Returns the whole answer. The connection is closed after it.
    using Handler = std::function<std::string(const Request&)>;

    explicit ModelServer(Handler handler);
    ~ModelServer();

    std::string address() const { return "http://127.0.0.1:" + std::to_string(port_); }
    std::vector<Request> requests() const;

    /// A file from a byte on, as an answer to a range or, from 0, as a whole.
    static std::string file(const std::string& content, size_t from = 0);
    static std::string status(int code, const std::string& header = "Server: test");

private:
    void serve();

    Handler handler_;
    int socket_;
    int port_ = 0;
    mutable std::mutex mutex_;
    std::vector<Request> requests_;
    std::thread thread_;
};

} // namespace flyaway::test
