// Renders a bake's preview images: a contact sheet (.png) or an animation (.apng).
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake {

enum class ClipPicture { kContactSheet, kAnimation };

/// Returns a sink that draws its takes into a PNG: a contact sheet for each take, or an animation
/// of a single take. It shows the finest level of detail.
std::unique_ptr<FileSink> make_picture_sink(const ExportContext& context, ClipPicture kind,
                                            Warnings& warnings);

}  // namespace clothbake
