#pragma once

#include <memory>
#include <span>

#include "io/cache/points.h"
#include "io/files/file_sink.h"

namespace clothbake {

/// A sink that writes the positions of `nodes`, for one take, as a PC2 point cache.
std::unique_ptr<FileSink> make_pc2_sink(const Path& path, const Scene& scene,
                                        std::span<const Index> nodes, Space space = Space::kWorld);

/// The points of each frame of a PC2 file.
std::vector<std::vector<Vec3>> parse_pc2(ByteView file);

}  // namespace clothbake
