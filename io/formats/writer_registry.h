// The table of output formats, chosen by file extension. To add a format, implement a `FileSink`
// (io/sinks/file_sink.h) and add a row to `kFormats` in writer_registry.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake {

/// Whether a format holds baked geometry or a preview image.
enum class Purpose { kCache, kPicture };

/// One output format: a row of the table.
struct Format {
  /// In lower case, with its leading dot.
  std::string_view extension;
  Purpose purpose;
  /// False if each take needs a file of its own.
  bool holds_several_takes;
  /// Creates the sink that writes one output. `warnings` must outlive the sink.
  std::unique_ptr<FileSink> (*make_sink)(const ExportContext& context, Warnings& warnings);
  /// Throws, before any baking, if the format cannot hold the export. May be null.
  void (*require_room)(const ExportContext& context) = nullptr;
};

/// Returns the format for `purpose` that the extension of `path` selects, in any letter case. An
/// unknown extension is a usage error.
const Format& format_of(const Path& path, Purpose purpose);

/// Returns `path`, followed by any files that its format writes beside it, such as a .gltf's .bin.
std::vector<Path> files_written(const Path& path);

/// Returns each of `outputs`, followed by any files that its format writes beside it.
std::vector<Path> files_written(std::span<const Path> outputs);

}  // namespace clothbake
