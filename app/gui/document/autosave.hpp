#pragma once

#include <QTimer>
#include <future>

#include "gui/document/editor.hpp"

namespace flyaway::gui {

/// Keeps a copy of unsaved work, a second or two old, for after a crash. It removes the copy when it is destroyed.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Editor& editor);
    ~Autosave() override;

    /// Work that a program which has ended left behind. It is ours for as long as we hold this.
    struct Leftover {
        std::filesystem::path folder;
        std::filesystem::path photo;
        std::shared_ptr<void> claim;

        Document read() const;
        void discard() const;
    };
    /// The most recent first.
    static std::vector<Leftover> findLeftovers();

    /// Removes a leftover once the document that was restored from it has a copy of its own.
    void supersede(Leftover leftover) { superseded_ = std::move(leftover); }

signals:
    void failed(const QString& message);

private:
    void tick();
    void write(const Document& document, bool newPhoto, const std::optional<Leftover>& superseded);

    Editor& editor_;
    std::filesystem::path folder_;
    std::shared_ptr<void> claim_;
    std::optional<Leftover> superseded_;
    QTimer timer_;
    /// What the folder holds.
    int revision_ = -1;
    Bytes photo_;
    std::future<void> writing_;
};

} // namespace flyaway::gui
