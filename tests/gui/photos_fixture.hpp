#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QPushButton>

#include "gui/text.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {

/// The window, with ways to fill its filmstrip.
class Photos : public Window {
protected:
    /// A part of the scene with its trimap beside it, in the subfolder "in". Each `cut` gives another content.
    void savePair(const std::string& name, int cut) {
        const Rect part{cut, 0, scene().photo.size().width, scene().photo.size().height};
        folder.save("in/" + name + ".png", scene().photo.crop(part));
        folder.save("in/" + name + "_trimap.png", greyOf(scene().labels).crop(part));
    }

    void drop(const std::vector<fs::path>& paths) {
        QList<QUrl> urls;
        for (const fs::path& path : paths) urls << QUrl::fromLocalFile(gui::toQt(path));
        QMimeData data;
        data.setUrls(urls);
        QDropEvent event({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window.canvas(), &event);
        QTest::qWait(20);
        settle();
    }

    /// Leaves only a.png, b.png and so on open.
    void openOnly(int count) {
        for (int i = 0; i < count; ++i) savePair(std::string(1, static_cast<char>('a' + i)), i + 1);
        space.close(space.photos());
        drop({folder / "in"});
    }

    void show(int index) {
        space.show(photo(index));
        settle();
    }

    gui::OpenPhoto& photo(int index) { return *space.photos().at(index); }

    std::string names() const {
        QStringList all;
        for (const gui::OpenPhoto* each : space.photos()) all << each->name();
        return all.join(' ').toStdString();
    }

    void changeSettings(const std::function<void(Settings&)>& change) {
        Settings settings = space.document().settings;
        change(settings);
        space.editor().changeSettings(settings, "Settings");
        settle();
    }

    static void confirm(QWidget& dialog) { dialog.findChild<QPushButton*>("primary")->click(); }

    static void chooseInFileDialog(QWidget& dialog, const fs::path& path) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(gui::toQt(path));
        static_cast<QDialog&>(dialog).accept();
    }

    gui::Workspace& space = window.workspace();
};

} // namespace flyaway::test
