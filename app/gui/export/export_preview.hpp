#pragma once

#include <QWidget>

#include "gui/document/workspace.hpp"
#include "gui/export/found_subject.hpp"

namespace flyaway::gui {

/// Shows what an output will look like. It is written as an export is, only smaller, and read back.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    ExportPreview(Workspace& space, OpenPhoto& photo, std::shared_ptr<FoundSubject> subject = {});

    /// The latest request wins.
    void request(const OutputFile& file, const Settings& settings);

    /// Null while there is a problem, or nothing yet.
    const QImage& picture() const { return picture_; }
    /// The file's size and type, or the problem.
    const QString& caption() const { return caption_; }
    bool isUpToDate() const { return !busy_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void start();
    void finish(const QImage& picture, const QString& caption);

    Workspace& space_;
    QPointer<OpenPhoto> photo_;
    std::shared_ptr<FoundSubject> subject_;
    std::optional<std::pair<OutputFile, Settings>> wanted_;
    bool busy_ = false;
    QImage picture_;
    QString caption_;
};

} // namespace flyaway::gui
