// The formats that a bake can be written in.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "io/cache/points.h"
#include "io/character.h"
#include "io/files/file_sink.h"

namespace clothbake {

/// What one output file is to hold. All of it must outlive the sink.
struct SinkRequest {
  const Path& path;
  const Character& character;
  std::span<const Index> nodes;
  std::span<const Take> takes;
  Space space = Space::kWorld;  ///< Of a point cache.
};

enum class Purpose { kCache, kPicture };

struct Format {
  std::string_view extension;
  Purpose purpose;
  bool holds_several_takes;
  std::unique_ptr<FileSink> (*make_sink)(const SinkRequest& request, Warnings& warnings);
};

/// The format that the extension of `path` picks, in any letter case.
const Format& format_of(const Path& path, Purpose purpose);

/// `path`, and any file that is written beside it.
std::vector<Path> files_written(const Path& path);

}  // namespace clothbake
