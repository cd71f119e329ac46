// Flyaway cuts hair, fur and other soft edges out of photographs. This is a whole cut-out, with the photo's profile:
//
//     const Device device;
//     Queue queue(device);
//     Document document = openDocument("cat.jpg");
//     importGuide(queue, {"cat_trimap.png"}, document);
//     saveOutput(queue, document, Output::Cutout, "cat.png");
//
// With no guide, `selectSubject(queue, openFinder(), document)` takes the place of importGuide(). It needs two models,
// which downloadModels() fetches once.
//
// A Document holds a photo, what says where its subject is, and the Settings. A Pipeline derives the results from it,
// and keeps them up to date. Pixels are a Picture on the host and an Image on the device, and a Photo is a decoded
// file:
//
//     Document document = Document::of({Picture::viewing({size, 3, Depth::U8}, myPixels, myStride)});
//     document.setTrimap(Picture::viewing({size, 1, Depth::U8}, myLabels));
//     const Picture matte = queue.download(Pipeline(document).alpha(queue));
//
// Threads share a Device, and each has its own Queue. Failures throw Error, whose message is written for the user.
#pragma once

// Documents and their results
#include "flyaway/export.hpp"
#include "flyaway/guides.hpp"
#include "flyaway/pipeline.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "flyaway/select_subject.hpp"
#include "flyaway/version.hpp"

// Batches, and work on other threads and devices
#include "flyaway/fallback.hpp"
#include "flyaway/plan.hpp"
#include "flyaway/runner.hpp"
#include "flyaway/workers.hpp"

// The algorithms alone
#include "flyaway/best_matte.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/convolution.hpp"
#include "flyaway/expression_parser.hpp"
#include "flyaway/fast_matte.hpp"
#include "flyaway/fft.hpp"
#include "flyaway/foreground.hpp"
#include "flyaway/metrics.hpp"
#include "flyaway/resize.hpp"
