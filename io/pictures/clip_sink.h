#pragma once

#include <memory>

#include "io/character.h"
#include "io/files/file_sink.h"

namespace clothbake {

enum class ClipPicture { kContactSheet, kAnimation };

/// A sink that draws its takes into a PNG: a sheet for each, or an animation of one. It shows the
/// finest level of detail. `character` must outlive it.
std::unique_ptr<FileSink> make_picture_sink(const Path& path, ClipPicture kind,
                                            const Character& character,
                                            std::span<const Index> nodes, Warnings& warnings);

}  // namespace clothbake
