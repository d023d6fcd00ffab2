#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/bake/dresser.h"
#include "core/bake/loop.h"

namespace clothbake {

/// What happened in a take, that the user may want to know.
struct TakeReport {
  std::vector<Jump> jumps;
  std::optional<Seam> seam;  ///< For a loop with cloth.
};

/// How far a clip is from being a cycle, apart from its root's travel. Lengths are metres.
struct CycleGap {
  float largest = 0.0F;   ///< Between a vertex's first place and its last.
  float in_cloth = 0.0F;  ///< The same among the garments' vertices, as they are skinned.
  float size = 0.0F;      ///< Of the meshes together.
};

/// The frame loop: pose, skin, cloth, sinks. Set up once for a scene, and run for each take.
class Baker {
 public:
  /// `scene` must outlive the baker.
  Baker(const Scene& scene, BakeSettings settings, Warnings& warnings);

  /// The scene that frames are of. It has the same nodes as the one given, but may have other
  /// meshes.
  [[nodiscard]] const Scene& scene() const { return scene_; }

  /// The mesh nodes that frames hold.
  [[nodiscard]] const std::vector<Index>& nodes() const { return nodes_; }

  /// The garments among them, and those that lie under these.
  [[nodiscard]] const std::vector<Garment>& garments() const { return garments_; }

  /// How much work `take` is, counted in frames; the pre-roll counts too.
  [[nodiscard]] double work_in(const Take& take) const;

  [[nodiscard]] CycleGap cycle_gap(const Take& take) const;

  /// Simulates `take` afresh. Tells `on_progress` of each piece of work that it has done.
  TakeReport bake(const Take& take, std::span<FrameSink* const> sinks,
                  const std::function<void(double)>& on_progress = {}) const;

  /// The first half of `bake`, which any number of threads may run at once.
  TakeReport simulate(const Take& take, const std::function<void(Snapshot)>& on_frame,
                      const std::function<void(double)>& on_progress = {}) const;

  /// The second half. The arguments and the baker must outlive it.
  [[nodiscard]] Dresser dresser(const Take& take, std::span<FrameSink* const> sinks) const {
    return {scene_, figures_, garments_, settings_.metres_per_unit, take, sinks};
  }

 private:
  BakeSettings settings_;
  std::unique_ptr<const Scene> rigged_;  ///< Null if the settings leave the meshes as they are.
  Refinements refinements_;
  const Scene& scene_;
  std::vector<Index> nodes_;
  std::vector<Figure> figures_;  ///< For each node.
  std::vector<Garment> garments_;
};

}  // namespace clothbake
