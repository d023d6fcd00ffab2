// The formats that a bake can be written in.
#pragma once

#include <memory>
#include <string_view>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake {

enum class Purpose { kCache, kPicture };

struct Format {
  std::string_view extension;
  Purpose purpose;
  bool holds_several_takes;
  /// `warnings` must outlive the sink.
  std::unique_ptr<FileSink> (*make_sink)(const SinkRequest& request, Warnings& warnings);
  /// Refuses what the format cannot hold, before any baking. May be null.
  void (*require_room)(const SinkRequest& request) = nullptr;
};

/// The format that the extension of `path` picks, in any letter case.
const Format& format_of(const Path& path, Purpose purpose);

/// `path`, and any file that is written beside it.
std::vector<Path> files_written(const Path& path);

/// The same for each of `outputs`.
std::vector<Path> files_written(std::span<const Path> outputs);

}  // namespace clothbake
