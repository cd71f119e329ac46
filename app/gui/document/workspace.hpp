#pragma once

#include "batch/journal.hpp"
#include "gui/document/editor.hpp"
#include "gui/document/engine.hpp"

class QWidget;

namespace flyaway::gui {

/// Where a document came from.
struct Origin {
    /// The photo's or the project's file, if it has one.
    std::filesystem::path file;
    bool isProject = false;
    std::vector<GuideFile> guides;
    std::shared_ptr<Journal> journal;
    JournalEntry entry;
};

/// What opening and saving share: the document with its origin, and the ways to ask and tell the user.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(const DeviceOptions& options, QWidget* parentOfDialogs) : engine(options), window(parentOfDialogs) {}

    void announce(const QString& done, const Notices& notices = {});
    /// A path beside the document's file, without an extension.
    std::filesystem::path suggestedStem() const;
    /// These give an empty path if the user backs out.
    std::filesystem::path chooseFile(const QString& title, const QString& filter) const;
    std::filesystem::path chooseNewFile(const QString& title, const std::filesystem::path& suggestion,
                                        const QString& filter) const;

    Editor editor;
    Engine engine;
    QWidget* window;
    Origin origin;

signals:
    void noticed(const QString& text);
};

} // namespace flyaway::gui
