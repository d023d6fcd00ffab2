#pragma once

#include "cli/job.h"
#include "io/files/json.h"

namespace clothbake {

/// Whether to write the spec's caches and reports as well as its pictures.
enum class Caches { kWritten, kLeftOut };

struct Baked {                  // NOLINT(bugprone-exception-escape): destroying JSON may allocate.
  Json report;                  ///< Null if nothing asked for one.
  std::vector<Path> paperwork;  ///< The files that tell of it.
};

/// Fails after writing if a check does.
void bake(const JobArguments& arguments, Caches caches);

/// The same, but leaves failed checks to the caller.
Baked bake_unchecked(const JobArguments& arguments, Caches caches);

/// The outputs that a bake would have, which takes reading its input.
std::vector<Path> planned_outputs(const JobArguments& arguments);

}  // namespace clothbake
