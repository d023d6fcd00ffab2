#pragma once

#include <functional>
#include <memory>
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

  /// How much work `take` is, counted in frames; the pre-roll counts too.
  [[nodiscard]] double work_in(const Take& take) const;

  /// Simulates `take` afresh. Tells `on_progress` of each piece of work that it has done.
  void bake(const Take& take, std::span<FrameSink* const> sinks,
            const std::function<void(double)>& on_progress = {}) const;

 private:
  BakeSettings settings_;
  std::unique_ptr<const Scene> rigged_;  ///< Null if the settings leave the skinning as it is.
  const Scene& scene_;
  std::vector<Index> nodes_;
  std::vector<Skinner> skinners_;
  std::vector<std::size_t> main_entries_;  ///< For each node, the palette entry that carries most.
  std::vector<Garment> garments_;
};

}  // namespace clothbake
