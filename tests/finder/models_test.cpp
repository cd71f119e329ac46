#include "support/models.hpp"

#include <future>

#include "finder/model_checksum.hpp"
#include "finder/model_server.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using Request = ModelServer::Request;

const std::string pinned = "/maker/tiny/resolve/abc123/model.safetensors";
const std::string latest = "/maker/tiny/resolve/main/model.safetensors";

class Models : public testing::Test {
protected:
    Models() {
        setenv("no_proxy", "127.0.0.1", 1);
        Random random(5);
        for (char& byte : content) byte = static_cast<char>(random.whole(0, 127));
        model.sha256 = run(elsewhere, "sha256sum " + elsewhere.write("file", content).string()).out.substr(0, 64);
    }

    void download(const ModelServer& server, DownloadOptions options = {}) const {
        options.hub = server.address() + "/";
        downloadModels(folder.path(), options, {&model, 1});
    }

    std::string problem() const {
        return errorOf([&] { checkModel(folder.path(), model); });
    }

    bool isDownloaded() const { return fs::exists(target) && contentOf(target) == content && !fs::exists(part); }

    std::string content = std::string(1'500'000, 0);
    Model model{"maker", "tiny", "abc123", content.size()};
    Folder folder;
    Folder elsewhere;
    fs::path target = folder / "tiny/model.safetensors";
    fs::path part = folder / "tiny/model.safetensors.part";
    ModelServer::Handler honest = [this](const Request& request) { return ModelServer::file(content, request.from); };
};

TEST_F(Models, TheChecksumIsThatOfTheStandard) {
    EXPECT_EQ(sha256Of(folder.write("abc", "abc")), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(Models, AreFetchedOnceAtTheirRevisionAndThroughRedirects) {
    const ModelServer server([&](const Request& request) {
        return request.target == pinned ? ModelServer::status(302, "Location: /store") : honest(request);
    });
    std::vector<uint64_t> told;
    download(server, {.listener = [&](uint64_t bytes, uint64_t total) {
                 EXPECT_EQ(total, content.size());
                 told.push_back(bytes);
             }});
    EXPECT_TRUE(isDownloaded());
    EXPECT_TRUE(std::ranges::is_sorted(told));
    EXPECT_EQ(told.back(), content.size());
    download(server);
    ASSERT_EQ(server.requests().size(), 2);
    EXPECT_EQ(server.requests()[0].target, pinned);
}

TEST_F(Models, ComeFromMainWhereTheRevisionIsNotServed) {
    for (const std::string& refusal : {ModelServer::status(404), ModelServer::status(403), ModelServer::file("<html>"),
                                       ModelServer::file(std::string(content.size(), 'x'))}) {
        fs::remove(target);
        const ModelServer server(
            [&](const Request& request) { return request.target == latest ? honest(request) : refusal; });
        download(server);
        EXPECT_TRUE(isDownloaded());
        EXPECT_EQ(server.requests().size(), 2);
    }
}

TEST_F(Models, AWrongFileNeverTakesTheName) {
    std::string other = content;
    other[700'000] ^= 1;
    const std::array<std::pair<std::string, std::string_view>, 4> answers{
        {{ModelServer::file(other), "another SHA-256"},
         {ModelServer::file(content + "more"), "another size"},
         {"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n" + content + content, "another size"},
         {ModelServer::status(503), "status 503"}}};
    for (const auto& answer : answers) {
        const ModelServer server([&](const Request&) { return answer.first; });
        EXPECT_TRUE(says(errorOf([&] { download(server); }), {"tiny", server.address(), answer.second}));
        EXPECT_FALSE(fs::exists(target));
        EXPECT_TRUE(!fs::exists(part) || fs::file_size(part) <= content.size());
        fs::remove(part);
    }
}

TEST_F(Models, ALostConnectionIsTakenUpWhereItEnded) {
    const ModelServer server([&](const Request& request) { return honest(request).substr(0, 600'000); });
    download(server);
    EXPECT_TRUE(isDownloaded());
    ASSERT_EQ(server.requests().size(), 3);
    EXPECT_NEAR(static_cast<double>(server.requests()[2].from), 1'200'000, 500);
}

TEST_F(Models, ACancelledDownloadGoesOnLaterAndALoginPageDoesNotSpoilIt) {
    const ModelServer server(honest);
    const std::stop_source stop;
    const auto stopEarly = [&](uint64_t bytes, uint64_t) { bytes > 0 && stop.request_stop(); };
    EXPECT_THROW(download(server, {.listener = stopEarly, .stop = stop.get_token()}), Cancelled);
    EXPECT_FALSE(fs::exists(target));

    folder.write(part, content.substr(0, 400'000));
    EXPECT_THROW(download(ModelServer([](const Request&) { return ModelServer::file("<html>"); })), Error);
    download(server);
    EXPECT_TRUE(isDownloaded());
    ASSERT_EQ(server.requests().size(), 2);
    EXPECT_EQ(server.requests()[1].from, 400'000);
}

TEST_F(Models, AServerWithoutRangesOrADamagedPartOrFileStillGivesTheModel) {
    folder.write(part, content.substr(0, 400'000));
    download(ModelServer([&](const Request&) { return ModelServer::file(content); }));
    EXPECT_TRUE(isDownloaded());
    for (const size_t bytes : {size_t{400'000}, content.size(), content.size() + 1}) {
        folder.write(target, std::string(bytes, 'x'));
        folder.write(part, std::string(bytes, 'x'));
        download(ModelServer(honest));
        EXPECT_TRUE(isDownloaded()) << bytes;
    }
}

TEST_F(Models, ShardsThatStartTogetherFetchOnce) {
    const ModelServer server([&](const Request& request) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return honest(request);
    });
    std::array<std::future<void>, 6> shards;
    for (auto& shard : shards) shard = std::async(std::launch::async, [&] { download(server); });
    for (auto& shard : shards) shard.get();
    EXPECT_TRUE(isDownloaded());
    EXPECT_EQ(server.requests().size(), 1);
}

TEST_F(Models, ShardsThatCannotSeeEachOthersClaimsAllSucceed) {
    // Each claims a marker of its own, as on a file system whose locks stay on their machine.
    std::array<std::future<void>, 3> shards;
    std::atomic<size_t> asking = 0;
    for (auto& shard : shards) {
        const size_t before = asking;
        shard = std::async(std::launch::async, [&] {
            download(ModelServer([&](const Request& request) {
                for (++asking; asking < shards.size();) std::this_thread::sleep_for(std::chrono::milliseconds(1));
                return honest(request);
            }));
        });
        while (asking == before) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        EXPECT_TRUE(fs::remove(folder / "tiny/.download"));
    }
    for (auto& shard : shards) shard.get();
    EXPECT_EQ(contentOf(target), content);
}

TEST_F(Models, AreFoundInTheLayoutsThatUsersMake) {
    for (const char* name : {"tiny/model.safetensors", "maker/tiny/model.safetensors", "maker--tiny/model.safetensors",
                             "tiny.safetensors", "model (1).safetensors", "hub/maker/tiny/model.safetensors",
                             "models--maker--tiny/snapshots/0f3/model.safetensors",
                             "hub/models--maker--tiny/snapshots/0f3/model.safetensors"}) {
        folder.write("model.safetensors", "another model");
        const fs::path file = folder.write(name, content);
        EXPECT_EQ(modelFile(folder.path(), model), file);
        EXPECT_EQ(problem(), "no error") << name;
        fs::remove(file);
    }
}

TEST_F(Models, AMissingCutOffOrChangedFileIsNamed) {
    EXPECT_TRUE(says(problem(), {"tiny", "is not in", folder.path().string()}));
    folder.write(target, content);
    EXPECT_EQ(problem(), "no error");
    const auto modified = fs::last_write_time(target);
    std::this_thread::sleep_for(std::chrono::milliseconds(20)); // The file system's clock is coarse.
    folder.write(target, std::string(content.size(), 'x'));
    fs::last_write_time(target, modified);
    EXPECT_TRUE(says(problem(), {target.string(), "SHA-256"}));
    fs::resize_file(target, 1000);
    EXPECT_TRUE(says(problem(), {target.string(), "cut off"}));
}

TEST_F(Models, TheCommandFollowsTheEnvironmentAndListsWithoutAsking) {
    const ModelServer hub([](const Request&) { return ModelServer::status(403); });
    const ModelServer proxy([](const Request&) { return ModelServer::status(407); });
    const std::string cli = "XDG_DATA_HOME=$PWD/data HF_ENDPOINT=" + hub.address() + " flyaway-cli models ";
    EXPECT_TRUE(says(run(folder, "FLYAWAY_MODELS= " + cli + "list").out,
                     {"sam2.1-hiera-tiny: missing", "156 MB", "Apache 2.0", "data/flyaway/models/dinov2-small"}));
    EXPECT_TRUE(says(run(folder, "FLYAWAY_MODELS=mine " + cli + "list --json").out, {R"("folder":"mine")"}));
    EXPECT_TRUE(says(run(folder, "FLYAWAY_MODELS=mine " + cli + "list --models other").out, {"other/dinov2-small"}));
    EXPECT_EQ(run(folder, cli).status, 2);
    EXPECT_TRUE(hub.requests().empty());
    EXPECT_TRUE(folder.files().empty());

    const Finished refused = run(folder, cli + "download --models mine");
    EXPECT_EQ(refused.status, 1);
    EXPECT_TRUE(says(refused.err, {"sam2.1-hiera-tiny", hub.address(), "403"}));
    ASSERT_EQ(hub.requests().size(), 2);
    const std::string path = "/facebook/sam2.1-hiera-tiny/resolve/" + finderModels()[0].revision + "/model.safetensors";
    EXPECT_EQ(hub.requests()[0].target, path);

    run(folder, "no_proxy= NO_PROXY= http_proxy=" + proxy.address() + " " + cli + "download --models mine");
    EXPECT_EQ(hub.requests().size(), 2);
    ASSERT_FALSE(proxy.requests().empty());
    EXPECT_EQ(proxy.requests()[0].target, hub.address() + path);
}

TEST_F(Models, ThePublishedOnesHaveTheirChecksums) {
    SKIP_WITHOUT_MODELS();
    for (const Model& each : finderModels()) EXPECT_EQ(sha256Of(modelFile(realModels, each)), each.sha256);
}

} // namespace
} // namespace flyaway::test
