#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QProcess>
#include <QTranslator>
#include <cmath>
#include <future>
#include <iostream>

#include "base/platform.hpp"
#include "editing/warm_up.hpp"
#include "flyaway/version.hpp"
#include "gui/application.hpp"
#include "gui/canvas/canvas.hpp"
#include "gui/main_window.hpp"
#include "gui/platform.hpp"
#include "gui/preparing_notice.hpp"
#include "gui/text.hpp"
#include "gui/theme.hpp"
#include "gui/widgets.hpp"
#include "selection/sources.hpp"

using namespace flyaway;
using namespace flyaway::gui;

namespace {

std::vector<std::pair<QString, Source>> guideOptions() {
    std::vector<std::pair<QString, Source>> options;
    for (const Source source : allSources()) {
        if (kindOf(source).guide) options.emplace_back(QString::fromUtf8(kindOf(source).flag), source);
    }
    return options;
}

/// Empty if there is none.
QString mistakeIn(const QCommandLineParser& parser) {
    const double gigabytes = parser.value("memory").toDouble();
    if (parser.isSet("memory") && !(gigabytes > 0 && gigabytes < 1e6)) return "--memory takes a positive number.";
    for (const auto& [name, kind] : guideOptions()) {
        if (parser.isSet(name) && parser.positionalArguments().size() > 1) return "--" + name + " goes with one photo.";
    }
    return {};
}

void openArguments(const QCommandLineParser& parser, Opener& opener) {
    std::optional<GuideFile> guide;
    for (const auto& [name, kind] : guideOptions()) {
        if (parser.isSet(name)) guide = {toPath(parser.value(name)), kind};
    }
    std::vector<std::filesystem::path> paths;
    for (const QString& argument : parser.positionalArguments()) paths.push_back(toPath(argument));
    if (paths.size() == 1) opener.open(paths.front(), guide);
    if (paths.size() > 1) opener.openAll(paths);
    if (parser.isSet("sample")) opener.openSample();
    opener.offerRecovery();
}

} // namespace

int main(int argc, char** argv) {
    // Before Qt looks for a display, which help and mistakes do not need.
    QCommandLineParser parser;
    parser.addOptions({{{"h", "help"}, "Show this help"},
                       {"version", "Show the version"},
                       {"sample", "Open the built-in sample"},
                       {"warm-up", "Compile the OpenCL programs that a first start waits for, and end"},
                       {"memory", "The budget for all open photos [half of the device's memory, at most 4]", "GB"},
                       {"models", "The folder of the models that find subjects", "DIR"},
                       {"device", "A number from `flyaway-cli devices`, or part of a name", "DEVICE"}});
    for (const auto& [name, kind] : guideOptions()) parser.addOption({name, "Import this with the photo", "FILE"});
    parser.addPositionalArgument("files", "Photos, projects or folders", "[PHOTO | PROJECT | FOLDER]...");
    if (const QCoreApplication plain(argc, argv);
        !parser.parse(QCoreApplication::arguments()) || !mistakeIn(parser).isEmpty()) {
        std::cerr << (parser.errorText() + mistakeIn(parser) + "\n" + parser.helpText()).toStdString();
        return 2;
    } else if (parser.isSet("help") ||
               parser.isSet("version")) { // NOLINT(readability-else-after-return): `plain` has to live
        std::cout << (parser.isSet("help") ? parser.helpText().toStdString()
                                           : "flyaway " + std::string(version) + "\n");
        return 0;
    }

    platform::surviveFileSizeLimits();
    std::optional<Application> application;
    try {
        prepareDrivers();
        const DeviceOptions wanted{parser.value("device").toStdString()};
        if (parser.isSet("warm-up")) {
            warmUp(Device(wanted));
            return 0;
        }
        prepareOpenGl();
        preferDesktopDialogs();
        allowManyOpenFiles();
        application.emplace(argc, argv);
        // The drivers load while the window's parts are made.
        auto devices = std::async(std::launch::async, listDevices);
        QApplication::setOrganizationName("flyaway");
        QApplication::setApplicationName("Flyaway");
        QApplication::setDesktopFileName("flyaway");
        QTranslator translator;
        if (translator.load(QLocale(), "flyaway", "_",
                            QApplication::applicationDirPath() + "/../share/flyaway/translations"))
            QApplication::installTranslator(&translator);
        applyTheme();
        devices.get();

        MainWindow window({.choice = wanted.choice, .glProperties = glShareProperties()});
        window.engine().models.useForThisRun(toPath(parser.value("models")));
        if (parser.isSet("memory"))
            window.workspace().budget.setBytes(
                static_cast<uint64_t>(std::ldexp(parser.value("memory").toDouble(), 30)));
        window.show();
        if (needsWarmUp(window.engine().device())) {
            new PreparingNotice(window.workspace(), window.canvas());
            QProcess::startDetached(QApplication::applicationFilePath(),
                                    {"--warm-up", "--device", parser.value("device")});
        }
        const QLoggingCategory launch("flyaway", QtInfoMsg);
        qCDebug(launch) << "window";
        QTimer::singleShot(0, &window, [&] { openArguments(parser, window.opener()); });
        return QApplication::exec();
    } catch (const std::exception& failure) {
        std::cerr << "flyaway: " << messageOf(failure) << '\n';
        if (application)
            ask(nullptr, QMessageBox::Critical, translated("Flyaway cannot start."), messageOf(failure).c_str());
        return 1;
    }
}
