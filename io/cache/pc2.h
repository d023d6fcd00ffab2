#pragma once

#include <memory>
#include <span>

#include "io/files/file_sink.h"

namespace clothbake {

/// A sink that writes the positions of `nodes`, for one take, as a PC2 point cache.
std::unique_ptr<FileSink> make_pc2_sink(const Path& path, const Scene& scene,
                                        std::span<const Index> nodes);

}  // namespace clothbake
