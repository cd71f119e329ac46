#pragma once

#include <optional>

#include "flyaway/queue.hpp"

namespace flyaway {

/// What a Queue's watcher calls a stage, and its share of the job's progress.
struct StageInfo {
    std::string_view name;
    float share = 0;
};

/// Keeps a result, and makes it again only when its key has changed. A key is a struct of all that the result depends
/// on, with the Identity of each picture.
template <class Key, class Value = Image>
class Stage {
public:
    template <class Make>
    const Value& get(Queue& queue, const StageInfo& info, const Key& key, const Make& make) {
        if (value_ && key_ == key) return *value_;
        value_.reset(); // Its memory may serve the new one.
        const Progress::Step step(queue.progress(), info.share);
        queue.runStage(info.name, [&] {
            Value made = make();
            queue.finish();
            key_ = key;
            value_.emplace(std::move(made));
        });
        return *value_;
    }

private:
    Key key_;
    std::optional<Value> value_;
};

/// The key of what is made from one picture alone.
struct PictureKey {
    Identity picture;

    bool operator==(const PictureKey&) const = default;
};

} // namespace flyaway
