#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake {

enum class ClipPicture { kContactSheet, kAnimation };

/// A sink that draws its takes into a PNG: a sheet for each, or an animation of one. It shows the
/// finest level of detail.
std::unique_ptr<FileSink> make_picture_sink(const SinkRequest& request, ClipPicture kind,
                                            Warnings& warnings);

}  // namespace clothbake
