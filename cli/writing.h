#pragma once

#include "cli/job.h"
#include "cli/outputs.h"
#include "cli/publish.h"
#include "core/bake/baker.h"
#include "core/bake/gauge.h"

namespace clothbake {

struct Written {
  std::vector<FileSet> files;  ///< For each output.
  /// For each take and garment, if the bake is measured.
  std::vector<std::vector<Measures>> measures;
  PackingErrors errors;
};

/// Bakes each take once, into every output that holds it.
Written write_outputs(const Baker& baker, const Job& job, std::span<const Take> takes,
                      std::span<const Output> outputs, Warnings& warnings);

}  // namespace clothbake
