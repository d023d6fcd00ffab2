#pragma once

#include <span>
#include <vector>

#include "core/base/error.h"
#include "io/files/bytes.h"

namespace clothbake {

/// A model points to a file that it may not. Unlike a missing texture, that is never passed over.
struct Trespass : Error {
  using Error::Error;
};

/// Where the files that a model points to may be. A model can come from anyone, and what it points
/// to ends up in the output.
class Confinement {
 public:
  /// Allows nothing.
  Confinement() = default;

  /// Allows what is under the model's folder, the working directory, or any of `others`.
  Confinement(const Path& model, std::span<const Path> others);

  /// Symbolic links count as what they lead to.
  [[nodiscard]] bool allows(const Path& file) const;

  /// Throws a `Trespass` unless the file is allowed.
  void require(const Path& file) const;

 private:
  std::vector<Path> folders_;
};

}  // namespace clothbake
