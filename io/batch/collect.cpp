#include "io/batch/collect.h"

#include "core/base/error.h"
#include "io/files/output.h"

namespace clothbake {

void require_empty_collection(const Path& folder) {
  std::error_code error;
  if (!exists(folder, error) || (is_directory(folder, error) && is_empty(folder, error))) return;
  fail(Fault::kOutput, "cannot collect into {}: it is not an empty folder; remove it first",
       folder.string());
}

void collect_files(std::span<const Path> files, const Path& folder) {
  make_folder(folder);
  for (const Path& file : files) {
    Path copy = folder;
    const Path route = absolute(file).lexically_normal().lexically_relative(
        absolute(Path(".")).lexically_normal());
    for (const Path& step : route) {
      if (step != "..") copy /= step;
    }
    std::error_code error;
    if (exists(copy, error)) {
      fail(Fault::kOutput, "cannot collect {}: another file is at {} already", file.string(),
           copy.string());
    }
    make_folder(copy.parent_path());
    closed_file(copy, map_file(file).bytes()).publish();
  }
}

}  // namespace clothbake
