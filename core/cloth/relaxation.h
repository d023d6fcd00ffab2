// Takes the small strains out of a dense mesh that rides on a coarser simulated sheet, with a few
// sweeps of its own edges and hinges. Nothing is kept from frame to frame, and nothing goes back to
// the sheet, so the result depends on that frame's sheet alone.
#pragma once

#include "core/cloth/kernels.h"
#include "core/cloth/thread_tuner.h"

namespace clothbake {

struct RelaxationSettings {
  std::size_t sweeps = 0;
  float furthest_move = 0.0F;  ///< The most metres by which the sweeps may move a point.
};

/// Holds a dense mesh's constraints in the solver's layout; see `Fabric`. It is built once.
struct Relaxation {
  RelaxationSettings settings;
  Partition partition;
  std::vector<float> inverse_masses;  ///< For each slot; 0 if it is pinned or spare.
  std::vector<float> shares;          ///< For each slot, its `Limits::share`.
  std::array<std::vector<std::vector<Batch>>, kCovers> batches;
};

/// `rest` is the dense mesh in metres, and `limits` has an entry for each of its points.
Relaxation make_relaxation(Surface rest, std::span<const Limits> limits,
                           const RelaxationSettings& settings);

/// Holds the working memory for relaxing meshes, one at a time.
class Relaxer {
 public:
  /// Corrects each point's offset from its skinned position in `skin`. The correction is scaled by
  /// `weight` (0 to 1), and may take a point past its limits.
  void relax(const Relaxation& relaxation, std::span<const Vec3> skin, float weight,
             std::span<Vec3> offsets);

 private:
  std::vector<ParticleBlock> positions_;
  std::vector<ParticleBlock> predictions_;
  std::vector<ParticleBlock> velocities_;
  ThreadTuner thread_tuner_;
};

}  // namespace clothbake
