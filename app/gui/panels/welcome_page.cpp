#include "gui/panels/welcome_page.hpp"

#include <QPushButton>
#include <QVBoxLayout>

#include "gui/document/opener.hpp"
#include "gui/theme.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

WelcomePage::WelcomePage(Opener& opener) {
    setObjectName("welcome");
    auto* logo = new QLabel;
    logo->setPixmap(icon("flyaway").pixmap({96, 96}, devicePixelRatio()));
    QLabel* title = plainLabel(tr("Drop photos or a folder here"));
    title->setStyleSheet("font-size: 18pt");
    auto* open = new QPushButton(tr("Open a Photo…"));
    open->setObjectName("primary");
    auto* sample = new QPushButton(tr("Try the Sample"));
    connect(open, &QPushButton::clicked, &opener, &Opener::chooseAndOpen);
    connect(sample, &QPushButton::clicked, &opener, &Opener::openSample);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(14);
    column->addStretch();
    QLabel* steps = plainLabel(
        tr("Click Select Subject, or paint a stroke on the subject and one beside it. Then export."), "quiet");
    for (QWidget* part : std::initializer_list<QWidget*>{logo, title, steps, open, sample})
        column->addWidget(part, 0, Qt::AlignHCenter);
    column->addStretch();
}

} // namespace flyaway::gui
