#include "gui/export/found_subject.hpp"

#include "flyaway/models.hpp"
#include "flyaway/select_subject.hpp"
#include "gui/tools/unmarked.hpp"

namespace flyaway::gui {

FoundSubject::FoundSubject(const ModelStore& models) : models_(models.folder()) {}

void FoundSubject::giveTo(Queue& queue, Pipeline& pipeline) {
    Document document = pipeline.document();
    // A trimap that lacks a side is a mistake to be told of.
    if (document.settings.trimap.source == Source::Trimap || !isUnmarked(document) || !hasModels(models_)) return;
    if (mask_) {
        setSelection(document, picks_, mask_);
    } else {
        selectSubject(queue, openFinder(models_), document);
        picks_ = picksIn(document);
        mask_ = document.subject;
    }
    pipeline.setDocument(document);
}

} // namespace flyaway::gui
