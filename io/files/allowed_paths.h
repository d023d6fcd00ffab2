// Restricts the folders from which a model's buffers and textures may be read. A model can come
// from anyone, and what it points to ends up in the output.
#pragma once

#include <span>
#include <vector>

#include "core/base/error.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// The error for a model that points to a file outside the allowed paths. Unlike a missing texture,
/// it is never reduced to a warning.
struct PathNotAllowed : Error {
  using Error::Error;
};

/// The folders that may hold the files that a model points to.
class AllowedPaths {
 public:
  /// Allows nothing.
  AllowedPaths() = default;

  /// Allows what is under the model's folder, the working directory, or any of `others`.
  AllowedPaths(const Path& model, std::span<const Path> others);

  /// Returns whether `file` exists under an allowed folder, once symbolic links are resolved.
  [[nodiscard]] bool allows(const Path& file) const;

  /// Throws a `PathNotAllowed` unless the file is allowed.
  void require(const Path& file) const;

 private:
  std::vector<Path> folders_;
};

}  // namespace clothbake
