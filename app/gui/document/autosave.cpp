#include "gui/document/autosave.hpp"

#include "flyaway/error.hpp"

namespace flyaway::gui {

using namespace std::chrono_literals;

Autosave::Autosave(const Editor& editor, RecoveryCopy copy) : editor_(editor), copy_(std::move(copy)) {
    connect(&timer_, &QTimer::timeout, this, &Autosave::tick);
    timer_.start(1s);
}

Autosave::~Autosave() {
    if (discarded_ || wanted() == nothing) {
        discard();
        return;
    }
    if (writing_.valid()) writing_.wait();
    try {
        if (held_ != wanted()) copy_.write(editor_.document());
    } catch (const std::exception&) {
        // The last good copy is still there, and no window is left to tell.
    }
}

void Autosave::discard() {
    discarded_ = true;
    timer_.stop();
    if (writing_.valid()) writing_.wait();
    copy_.remove();
}

void Autosave::tick() {
    if (writing_.valid()) {
        if (writing_.wait_for(0s) != std::future_status::ready) return;
        try {
            held_ = writing_.get();
            emit troubled({});
        } catch (const std::exception& failure) {
            held_.reset();
            retry_.setRemainingTime(3s);
            emit troubled(tr("Autosave cannot keep your latest work, and will try again. %1")
                              .arg(QString::fromStdString(messageOf(failure))));
        }
    }
    if (held_ == wanted()) return;
    if (wanted() == nothing) {
        copy_.removeEdits();
        held_ = nothing;
        emit troubled({});
    } else if (retry_.hasExpired()) {
        writing_ = std::async(std::launch::async, [this, document = editor_.document(), revision = wanted()] {
            copy_.write(document);
            return revision;
        });
    }
}

} // namespace flyaway::gui
