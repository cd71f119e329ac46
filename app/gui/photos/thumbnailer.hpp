#pragma once

#include "gui/document/workspace.hpp"

namespace flyaway::gui {

/// Gives open photos their thumbnails, one at a time, in the background. A photo that has been solved gets its cut-out.
class Thumbnailer : public QObject {
    Q_OBJECT

public:
    Thumbnailer(Workspace& space, Size bounds, QObject* parent);

    /// In place of those that were wanted before.
    void want(const QList<OpenPhoto*>& photos);

signals:
    void made();

private:
    using Read = std::function<QImage(Queue&, Format&)>;

    Read readerOf(const OpenPhoto& photo) const;
    void makeNext();
    void makeOfShown();
    void make(OpenPhoto& photo, const Device& device, const Read& read);

    Workspace& space_;
    Size bounds_;
    QList<QPointer<OpenPhoto>> wanted_;
    int underWay_ = 0;
    /// The cut-out that a thumbnail was last made of.
    Identity lastCutout_;
    QTimer next_;
    QTimer quiet_;
    Workers worker_;
};

} // namespace flyaway::gui
