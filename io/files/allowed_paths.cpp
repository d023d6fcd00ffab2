#include "io/files/allowed_paths.h"

#include <algorithm>

#include "core/base/names.h"

namespace clothbake {
namespace {

/// Returns the canonical path, or an empty one if nothing exists there.
Path resolved(const Path& path) {
  std::error_code error;
  return canonical(path.empty() ? "." : path, error);
}

}  // namespace

AllowedPaths::AllowedPaths(const Path& model, std::span<const Path> others)
    : folders_{resolved("."), resolved(model.parent_path()), resolved(model).parent_path()} {
  std::ranges::transform(others, std::back_inserter(folders_), resolved);
  std::erase(folders_, Path());
}

bool AllowedPaths::allows(const Path& file) const {
  const Path real = resolved(file);
  return std::ranges::any_of(folders_, [&](const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), real.begin(), real.end()).first ==
           folder.end();
  });
}

void AllowedPaths::require(const Path& file) const {
  if (allows(file)) return;
  const Path real = resolved(file);
  throw PathNotAllowed(
      Fault::kInput,
      fmt::format("it points to {}, outside its own folder and the working directory; if "
                  "you trust it, pass --allow-path {}",
                  real.string(), in_quotes(real.parent_path().string())));
}

}  // namespace clothbake
