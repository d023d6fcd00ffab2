// The entry point for baking: builds a scene's garments once, then simulates each take and streams
// its frames to sinks.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/bake/frame_builder.h"
#include "core/garment/render_subdivision.h"
#include "core/sim/loop_closure.h"

namespace clothbake {

/// Reports the events of a take that the user may want to know about.
struct TakeReport {
  std::vector<Jump> jumps;
  std::optional<LoopError> seam;  ///< How well the loop closes; set only for a loop with cloth.
};

/// Measures how far a clip's last pose is from its first, ignoring the root's travel. Lengths are
/// in metres.
struct CycleGap {
  float largest = 0.0F;   ///< The largest distance between a vertex's first and last position.
  float in_cloth = 0.0F;  ///< The largest such distance among skinned garment vertices.
  float size = 0.0F;      ///< The diagonal of the bounds of all meshes.
};

/// Runs the frame loop: pose, skin, cloth, sinks. It is set up once for a scene, and run for each
/// take.
class Baker {
 public:
  /// Applies the skin settings and builds the garments. `scene` must outlive the baker.
  Baker(const Scene& scene, BakeSettings settings, Warnings& warnings);

  /// Returns the scene that frames refer to. It has the same nodes as the one given, but skin
  /// overrides and subdivision may have replaced its meshes.
  [[nodiscard]] const Scene& scene() const { return scene_; }

  /// Returns the mesh nodes that frames hold.
  [[nodiscard]] const std::vector<Index>& nodes() const { return nodes_; }

  /// Returns the garments that deform the baked nodes, and those that lie under them.
  [[nodiscard]] const std::vector<Garment>& garments() const { return garments_; }

  /// Returns the work in `take`, counted in frames and including the pre-roll, for progress
  /// reports.
  [[nodiscard]] double work_in(const Take& take) const;

  /// Compares the skinned meshes at the take's first and last frames, to tell whether it can loop.
  [[nodiscard]] CycleGap cycle_gap(const Take& take) const;

  /// Simulates `take` from the start and writes its frames to `sinks`. Calls `on_progress` with
  /// each amount of work done, in the units of `work_in`.
  TakeReport bake(const Take& take, std::span<FrameSink* const> sinks,
                  const std::function<void(double)>& on_progress = {}) const;

  /// Simulates `take` and passes each written frame's snapshot to `on_frame`, without building
  /// meshes. Any number of threads may call it at once.
  TakeReport simulate(const Take& take, const std::function<void(Snapshot)>& on_frame,
                      const std::function<void(double)>& on_progress = {}) const;

  /// Returns a builder that turns the snapshots from `simulate` into frames for `sinks`. The
  /// arguments and the baker must outlive it.
  [[nodiscard]] FrameBuilder frame_builder(const Take& take,
                                           std::span<FrameSink* const> sinks) const {
    return {scene_, skinned_nodes_, garments_, settings_.metres_per_unit, take, sinks};
  }

 private:
  BakeSettings settings_;
  std::unique_ptr<const Scene> rigged_;  ///< Null if the settings leave the meshes as they are.
  Refinements refinements_;
  const Scene& scene_;
  std::vector<Index> nodes_;
  std::vector<SkinnedNode> skinned_nodes_;  ///< One for each of `nodes_`.
  std::vector<Garment> garments_;
};

}  // namespace clothbake
