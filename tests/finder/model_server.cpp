#include "finder/model_server.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace flyaway::test {

ModelServer::ModelServer(Handler handler)
    : handler_(std::move(handler)), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof place;
    auto* any = reinterpret_cast<sockaddr*>(&place);
    if (bind(socket_, any, length) != 0 || listen(socket_, 16) != 0 || getsockname(socket_, any, &length) != 0)
        throw std::runtime_error("the test's server cannot listen");
    port_ = ntohs(place.sin_port);
    thread_ = std::thread([this] { serve(); });
}

ModelServer::~ModelServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
}

std::vector<ModelServer::Request> ModelServer::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

void ModelServer::serve() {
    for (int client = 0; (client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(client)) {
        std::string head;
        for (std::array<char, 1024> piece{}; !head.ends_with("\r\n\r\n");) {
            const ssize_t count = read(client, piece.data(), piece.size());
            if (count <= 0) break;
            head.append(piece.data(), count);
        }
        const size_t start = head.find(' ') + 1;
        Request request{head.substr(start, head.find(' ', start) - start)};
        constexpr std::string_view range = "Range: bytes=";
        if (const size_t at = head.find(range); at != std::string::npos)
            request.from = std::stoul(head.substr(at + range.size()));
        {
            const std::scoped_lock lock(mutex_);
            requests_.push_back(request);
        }
        const std::string answer = handler_(request);
        send(client, answer.data(), answer.size(), MSG_NOSIGNAL);
    }
}

std::string ModelServer::file(const std::string& content, size_t from) {
    const std::string range = "206 Partial Content\r\nContent-Range: bytes " + std::to_string(from) + "-" +
                              std::to_string(content.size() - 1) + "/" + std::to_string(content.size());
    return "HTTP/1.1 " + (from == 0 ? "200 OK" : range) +
           "\r\nConnection: close\r\nContent-Length: " + std::to_string(content.size() - from) + "\r\n\r\n" +
           content.substr(from);
}

std::string ModelServer::status(int code, const std::string& header) {
    return "HTTP/1.1 " + std::to_string(code) + " Status\r\n" + header +
           "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
}

} // namespace flyaway::test
