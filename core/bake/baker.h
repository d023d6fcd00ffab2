#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/bake/frame_sink.h"
#include "core/bake/garment.h"

namespace clothbake {

/// The frame loop: pose, skin, cloth, sinks. Set up once for a scene, and run for each take.
class Baker {
 public:
  /// `scene` must outlive the baker.
  Baker(const Scene& scene, BakeSettings settings, Warnings& warnings);

  /// The mesh nodes that frames hold.
  [[nodiscard]] const std::vector<Index>& nodes() const { return nodes_; }

  /// The garments among them.
  [[nodiscard]] const std::vector<Garment>& garments() const { return garments_; }

  /// Simulates `take` afresh. Calls `on_frame` after each of its frames, written or not.
  void bake(const Take& take, std::span<FrameSink* const> sinks,
            const std::function<void()>& on_frame = {}) const;

 private:
  const Scene& scene_;
  BakeSettings settings_;
  std::vector<Index> nodes_;
  std::vector<Skinner> skinners_;
  std::vector<std::size_t> main_entries_;  ///< For each node, the palette entry that carries most.
  std::vector<Garment> garments_;
};

}  // namespace clothbake
