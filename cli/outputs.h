#pragma once

#include <span>
#include <vector>

#include "core/bake/takes.h"
#include "io/files/bytes.h"

namespace clothbake {

/// A file to write, and the takes that go into it.
struct Output {
  Path path;
  std::span<const Take> takes;
};

/// The files that the names after `-o` stand for. Refuses those that cannot be written, that
/// clash, or that would replace one of the `inputs`.
std::vector<Output> plan_outputs(std::span<const Path> names, std::span<const Take> takes,
                                 std::span<const Path> inputs);

}  // namespace clothbake
