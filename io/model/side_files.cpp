#include "io/model/side_files.h"

#include <algorithm>

#include "io/files/input_tracker.h"
#include "io/files/patterns.h"

namespace clothbake {
namespace {

Path folder_of_model(const Path& model) {
  return model.has_parent_path() ? model.parent_path() : ".";
}

}  // namespace

std::vector<Path> side_file_places(std::string stored, const Path& model) {
  std::ranges::replace(stored, '\\', '/');
  const Path name = Path(stored).filename();
  return {stored, name, Path(model.filename()).replace_extension(".fbm") / name, "textures" / name,
          "../textures" / name};
}

std::vector<Path> side_file_candidates(const std::string& stored, const Path& model) {
  const Path folder = folder_of_model(model);
  std::vector<Path> files;
  for (const Path& place : side_file_places(stored, model)) {
    if (const auto found = find_in_any_case(folder, place)) files.push_back(folder / *found);
  }
  return files;
}

Path find_side_file(std::string stored, const Path& model, const AllowedPaths& allowed_paths) {
  std::ranges::replace(stored, '\\', '/');
  const Path folder = folder_of_model(model);
  for (const Path& place : side_file_places(stored, model)) {
    const std::optional<Path> found = find_in_any_case(folder, place);
    if (found && allowed_paths.allows(folder / *found)) return *found;
    if (!found) InputTracker::note_file(folder / place);
  }
  return stored;
}

}  // namespace clothbake
