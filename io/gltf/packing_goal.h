#pragma once

#include "core/pack/plan.h"
#include "io/proof.h"

namespace clothbake::gltf {

/// What the request asks of packing, in the scene's units as `tolerance` is. It has no `size_of`.
inline PackingGoal packing_goal(const SinkRequest& request, double tolerance) {
  constexpr double kUnseenLoopGap = 5e-5;  // Metres.
  const Packing& packing = request.packing;
  return {.margin = {static_cast<float>(tolerance), tolerance > 0 ? normal_margin(packing) : 0.0F},
          .most_targets = packing.max_targets,
          .rounds = packing.uses_meshopt,
          .loop_gap = static_cast<float>(kUnseenLoopGap / request.metres_per_unit)};
}

/// Says what would help, where a tolerance has saved hardly any `targets`.
inline void remark_on_saving(const SinkRequest& request, std::size_t targets, Warnings& warnings) {
  const Packing& packing = request.packing;
  constexpr std::size_t kFewFrames = 10;
  const std::size_t frames = written_frames(request);
  if (!is_lossy(packing) || packing.uses_meshopt || frames < kFewFrames ||
      10 * targets < 9 * frames) {
    return;
  }
  warnings.note(
      "{}: within the tolerance, nearly every frame needs its own target; add --meshopt{}",
      request.path.string(),
      packing.has_normals ? ", raise --normal-tolerance or use --no-normals" : "");
}

}  // namespace clothbake::gltf
