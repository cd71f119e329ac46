#include "gui/panels/setting_sections.hpp"

#include <QFrame>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

#include "gui/panels/settings_form.hpp"
#include "gui/theme.hpp"

namespace flyaway::gui {
namespace {

struct Heading {
    /// Under which it is remembered to be folded or not.
    QString name;
    QString title;
    /// It has the settings that it names, and those of its groups that no other heading names.
    std::vector<Setting::Group> groups;
    std::vector<std::string_view> keys;
    bool startsOpen = false;

    bool names(const Setting& setting) const { return std::ranges::contains(keys, setting.key); }
};

std::vector<Heading> allHeadings() {
    using enum Setting::Group;
    using Text = SettingSections;
    return {
        {"matte", Text::tr("Selection"), {Trimap, Matte}, {}, true},
        {"edge", Text::tr("Edge"), {Edge}, {}, true},
        {"clean-up", Text::tr("Clean up"), {}, {"remove-specks", "fill-holes", "black-point", "white-point", "invert"}},
        {"colours", Text::tr("Colour"), {Colours}, {}, true},
        {"backdrop", Text::tr("Backdrop"), {Backdrop}, {}, true},
        {"shadow",
         Text::tr("Shadow and outline"),
         {},
         {"contact-shadow", "shadow", "shadow-blur", "shadow-x", "shadow-y", "outline", "outline-colour"},
         true},
        {"canvas", Text::tr("Crop and canvas"), {Export}},
        {"files", Text::tr("Files"), {}, {"depth", "file-quality", "srgb"}},
        {"advanced", Text::tr("Advanced"), {}, {"expression", "blend"}}};
}

bool isUnder(const Heading& heading, const Setting& setting, const std::vector<Heading>& all) {
    const bool named = std::ranges::any_of(all, [&](const Heading& any) { return any.names(setting); });
    return named ? heading.names(setting) : std::ranges::contains(heading.groups, setting.group);
}

} // namespace

class SettingSections::Section : public QFrame {
public:
    Section(const QString& title, const QString& memory, bool startsOpen, SettingsForm* content)
        : form(content), reset(new QToolButton), header_(new QToolButton) {
        setObjectName("section");
        header_->setObjectName("heading");
        header_->setText(title);
        header_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        header_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        header_->setCheckable(true);
        reset->setObjectName("reset");
        reset->setIcon(icon("arrow-counterclockwise", QColor(122, 178, 242)));
        reset->setAccessibleName(SettingSections::tr("Reset %1").arg(title));
        reset->setToolTip(SettingSections::tr("Put these settings back to their defaults"));
        auto* row = new QHBoxLayout;
        for (QToolButton* button : {header_, reset}) {
            button->setIconSize(button == reset ? QSize(13, 13) : QSize(10, 10));
            button->setFocusPolicy(Qt::TabFocus);
            row->addWidget(button);
        }
        form->setContentsMargins(4, 0, 0, 5);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 1, 8, 1);
        column->setSpacing(0);
        column->addLayout(row);
        column->addWidget(form);
        unfold(QSettings().value(memory, startsOpen).toBool());
        connect(header_, &QToolButton::clicked, this, [this, memory](bool open) {
            unfold(open);
            QSettings().setValue(memory, open);
        });
    }

    void unfold(bool open) {
        header_->setChecked(open);
        header_->setIcon(icon(open ? "chevron-down" : "chevron-right"));
        form->setVisible(open);
    }

    SettingsForm* const form;
    QToolButton* const reset;

private:
    QToolButton* header_;
};

SettingSections::SettingSections(For use) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    const bool batch = use == For::Batch;
    const std::vector<Heading> headings = allHeadings();
    int widest = 0;
    for (const Heading& heading : headings) {
        if (!batch && heading.name == "files") continue;
        auto* form = new SettingsForm([&](const Setting& setting) { return isUnder(heading, setting, headings); });
        // In a batch, one edge or colour repair seldom suits every photo, and one canvas is often the point.
        const bool startsOpen = heading.startsOpen != (batch && (heading.name == "edge" || heading.name == "colours" ||
                                                                 heading.name == "canvas"));
        auto* section =
            new Section(heading.title, (batch ? "batch/sections/" : "sections/") + heading.name, startsOpen, form);
        column->addWidget(sections_.emplace_back(section));
        widest = std::max(widest, form->minimumSizeHint().width());
        connect(form, &SettingsForm::edited, this, [this, form](const QString& label, const QString& key) {
            setSettings(form->settings());
            emit edited(label, {key});
        });
        connect(section->reset, &QToolButton::clicked, this, [this, section] {
            const QStringList keys = section->form->changedKeys();
            section->form->reset();
            setSettings(section->form->settings());
            emit edited(section->reset->accessibleName(), keys);
        });
    }
    column->addStretch();
    setMinimumWidth(std::max(widest + 14, 296));
    setSettings({});
}

void SettingSections::setSettings(const Settings& settings) {
    settings_ = settings;
    for (Section* section : sections_) {
        section->form->setSettings(settings_);
        section->setVisible(section->form->applies());
        section->reset->setVisible(!section->form->changedKeys().empty());
    }
}

void SettingSections::leaveOut(const QStringList& keys) {
    for (Section* section : sections_) section->form->leaveOut(keys);
}

QString SettingSections::problem() const {
    QStringList problems;
    for (const Section* section : sections_) problems << section->form->problem();
    return problems.join(' ').simplified();
}

void SettingSections::showChanges() {
    for (Section* section : sections_) {
        if (!section->form->changedKeys().empty()) section->unfold(true);
    }
}

} // namespace flyaway::gui
