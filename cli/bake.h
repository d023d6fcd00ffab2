#pragma once

#include "cli/job.h"

namespace clothbake {

/// Whether to write the spec's caches as well as its pictures.
enum class Caches { kWritten, kLeftOut };

void bake(const JobArguments& arguments, Caches caches);

}  // namespace clothbake
