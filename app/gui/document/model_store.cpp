#include "gui/document/model_store.hpp"

#include <QSettings>

#include "flyaway/models.hpp"
#include "gui/panels/models_dialog.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {
namespace {

constexpr const char* folderKey = "models/folder";

} // namespace

std::filesystem::path ModelStore::folder() const {
    if (!named_.empty()) return named_;
    const QString chosen = QSettings().value(folderKey).toString();
    return chosen.isEmpty() || !qEnvironmentVariableIsEmpty("FLYAWAY_MODELS") ? modelsFolder() : toPath(chosen);
}

bool ModelStore::seemsComplete() const {
    return hasModels(folder());
}

bool ModelStore::require(QWidget* parentOfDialog) {
    if (ModelsDialog::problemIn(folder()).isEmpty()) return true;
    ModelsDialog dialog(folder(), parentOfDialog);
    if (dialog.exec() != QDialog::Accepted) return false;
    if (dialog.folder() == folder()) return true;
    named_ = dialog.folder();
    QSettings().setValue(folderKey, toQt(named_));
    return true;
}

} // namespace flyaway::gui
