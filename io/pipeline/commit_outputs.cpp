#include "io/pipeline/commit_outputs.h"

#include "core/base/cancellation.h"
#include "io/platform/temporaries.h"

namespace clothbake {
namespace {

std::string size_text(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

}  // namespace

void commit_outputs(std::span<FileSet> outputs, const Diagnostics& diagnostics) {
  {
    const auto lock = hold_temporaries();
    throw_if_cancelled();
    for (FileSet& files : outputs) OutputFile::publish_together(files);
  }
  for (const FileSet& files : outputs) {
    for (const OutputFile& file : files) {
      diagnostics.info(fmt::format("wrote {} ({})", file.path().string(), size_text(file.size())));
    }
  }
}

void commit_outputs(std::span<const Path> paths, ByteView content, const Diagnostics& diagnostics) {
  std::vector<FileSet> outputs;
  for (const Path& path : paths) outputs.emplace_back().push_back(closed_file(path, content));
  commit_outputs(outputs, diagnostics);
}

}  // namespace clothbake
