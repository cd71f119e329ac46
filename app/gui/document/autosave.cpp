#include "gui/document/autosave.hpp"

#include "flyaway/error.hpp"
#include "gui/document/open_photo.hpp"

namespace flyaway::gui {

using namespace std::chrono_literals;

Autosave::Autosave(const OpenPhoto& photo, Workers& keeper, const std::optional<RecoveryCopy>& leftover)
    : photo_(photo), keeper_(keeper), copy_(leftover.value_or(RecoveryCopy())), held_(leftover ? 0 : nothing) {
    connect(&timer_, &QTimer::timeout, this, &Autosave::tick);
    timer_.start(1s);
}

Autosave::~Autosave() {
    if (discarded_ || wanted() == nothing) {
        discard();
        return;
    }
    stopWriting();
    if (held_ == wanted()) return;
    // If this fails the last good copy is still there, and no window is left to tell.
    startWriting();
    writing_.done.wait();
}

int Autosave::wanted() const {
    return photo_.hasUnsavedWork() || photo_.readsLeftover() ? photo_.revision() : nothing;
}

void Autosave::startWriting() {
    beingWritten_ = wanted();
    writing_ = keeper_.submit([this, write = photo_.recoveryWriter()](Queue& queue) { write(queue, copy_); });
}

void Autosave::stopWriting() {
    if (!writing_.done.valid()) return;
    writing_.cancel();
    std::exchange(writing_, {}).done.wait();
    held_.reset();
}

void Autosave::discard() {
    discarded_ = true;
    timer_.stop();
    stopWriting();
    copy_.remove();
}

void Autosave::tick() {
    if (writing_.done.valid()) {
        if (writing_.done.wait_for(0s) != std::future_status::ready) return;
        try {
            std::exchange(writing_, {}).done.get();
            held_ = beingWritten_;
            trouble_.clear();
        } catch (const std::exception& failure) {
            held_.reset();
            retry_.setRemainingTime(3s);
            trouble_ = tr("Autosave cannot keep your latest work, and will try again. %1")
                           .arg(QString::fromStdString(messageOf(failure)));
        }
        emit tried();
    }
    if (held_ == wanted()) return;
    if (wanted() == nothing) {
        copy_.removeEdits();
        held_ = nothing;
        trouble_.clear();
        emit tried();
    } else if (retry_.hasExpired()) {
        startWriting();
    }
}

} // namespace flyaway::gui
