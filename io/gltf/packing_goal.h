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

}  // namespace clothbake::gltf
