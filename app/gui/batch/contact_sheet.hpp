#pragma once

#include <QListView>

#include "gui/batch/thumbnails.hpp"

namespace flyaway::gui {

/// A card for each row of a ReviewModel: its picture, its verdict, its name and its figure.
class ContactSheet : public QListView {
    Q_OBJECT

public:
    explicit ContactSheet(const Device& device);

    void setPictureSide(int side);
    void setBackground(const QBrush& background);
    /// Frames a part of the current picture. Parts and places are shares of its width and height.
    void markPart(const QRectF& part);
    /// Its file has changed.
    void forget(const std::filesystem::path& path) { thumbnails_->forget(path); }
    /// In the viewport. Empty until the picture has been read.
    QRect placeOfPicture(const QModelIndex& index) const;

signals:
    /// The user has clicked or dragged on the current picture.
    void aimed(QPointF place);
    /// By a double click, or with Enter.
    void currentOpened();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    class Card;

    QPixmap pictureOf(const QModelIndex& index) const;
    void aimAt(QPointF at);

    const Device& device_;
    std::unique_ptr<Thumbnails> thumbnails_;
    int side_ = 0;
    QBrush background_;
    QRectF part_;
    bool aiming_ = false;
};

} // namespace flyaway::gui
