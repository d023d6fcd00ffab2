// Turns an export's compression options into a goal for the morph compression in core/pack. Both
// glTF sinks use it.
#pragma once

#include "core/pack/choose_encoding.h"
#include "io/sinks/verify.h"

namespace clothbake::gltf {

/// Returns the export's compression goal, for a `tolerance` in the scene's units. The caller must
/// still set its `size_of`.
inline PackingGoal packing_goal(const ExportContext& context, double tolerance) {
  constexpr double kUnseenLoopGap = 5e-5;  // Metres.
  const CompressionOptions& packing = context.packing;
  return {.margin = {static_cast<float>(tolerance), tolerance > 0 ? normal_margin(packing) : 0.0F},
          .most_targets = packing.max_targets,
          .rounds = packing.uses_meshopt,
          .loop_gap = static_cast<float>(kUnseenLoopGap / context.metres_per_unit)};
}

/// Adds a note with options to try, if lossy compression still needed nearly as many `targets` as
/// there are frames.
inline void remark_on_saving(const ExportContext& context, std::size_t targets,
                             Warnings& warnings) {
  const CompressionOptions& packing = context.packing;
  constexpr std::size_t kFewFrames = 10;
  const std::size_t frames = written_frames(context);
  if (!is_lossy(packing) || packing.uses_meshopt || frames < kFewFrames ||
      10 * targets < 9 * frames) {
    return;
  }
  warnings.note(
      "{}: within the tolerance, nearly every frame needs its own target; add --meshopt{}",
      context.path.string(),
      packing.has_normals ? ", raise --normal-tolerance or use --no-normals" : "");
}

}  // namespace clothbake::gltf
