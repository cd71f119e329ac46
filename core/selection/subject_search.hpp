// From picks to a mask. subject_source.cpp goes on from there.
#pragma once

#include "selection/prompts.hpp"

namespace flyaway {

/// Answers picks in one photo, on one device. One thread uses it at a time.
class SubjectSearch {
public:
    /// Encodes the photo, which is the slow step. It has the values of Pipeline::encodedPhoto().
    SubjectSearch(Queue& queue, Finder finder, Image photo);

    /// The object alone, whether it is added or taken away. Throws NoSubject for a main subject that is not clear.
    Outline objectOf(Queue& queue, const Pick& pick);

    /// What the picks select together. Their objects are kept, so that one more pick costs one more object.
    Outline outlineOf(Queue& queue, const Picks& picks);

    /// The click at its own step, or at a finer one if it would take away all that the picks select.
    Pick narrowed(Queue& queue, const Picks& picks, Pick click);

    struct Found {
        /// Of the photo's size.
        Picture mask;
        /// That of the most doubtful object.
        float doubt = 0;
    };
    /// Throws NoSubject if nothing is selected.
    Found find(Queue& queue, const Picks& picks);

private:
    Outline mainSubject(Queue& queue) const;
    Outline lassoed(Queue& queue, const Pick& pick, const Outline& boxed) const;

    Finder finder_;
    Image photo_;
    EncodedPhoto encoded_;
    std::vector<std::pair<Pick, Outline>> kept_;
};

} // namespace flyaway
