#include "core/bake/baker.h"

#include <algorithm>

#include "core/base/cancellation.h"
#include "core/garment/garment_builder.h"
#include "core/garment/layer_order.h"
#include "core/garment/skin_overrides.h"
#include "core/scene/levels.h"

namespace clothbake {

Baker::Baker(const Scene& scene, BakeSettings settings, Warnings& warnings)
    : settings_(std::move(settings)),
      rigged_(apply_skin_settings(map_context(scene, settings_, warnings), settings_.skins)),
      refinements_(
          refine_garments(map_context(scene, settings_, warnings), settings_.cloths, rigged_)),
      scene_(rigged_ ? *rigged_ : scene),
      nodes_(chosen_nodes(scene, settings_)),
      garments_(
          make_garments(map_context(scene, settings_, warnings), scene_, refinements_, settings_)) {
  for (const Index node : nodes_) skinned_nodes_.push_back(skinned_node(scene_, node));
  garments_ = needed_garments(std::move(garments_), nodes_);
}

double Baker::work_in(const Take& take) const {
  const double preroll = garments_.empty() ? 0.0 : settings_.timing.preroll * take.fps;
  return preroll + static_cast<double>(take.times.size());
}

CycleGap Baker::cycle_gap(const Take& take) const {
  const Pose first = pose_at(scene_, take.clip, take.times.front());
  const Pose last = pose_at(scene_, take.clip, take.times.back());
  float largest = 0.0F;
  float in_cloth = 0.0F;
  Bounds bounds;
  for (const Index node : finest_levels(scene_, scene_.mesh_nodes)) {
    const Skinner skinner(scene_, node, mesh_of(scene_, node));
    const Index root = default_root(scene_, node);
    const Vec3 travel = root == kNoIndex ? DVec4(0.0) : last.world[root][3] - first.world[root][3];
    Shape from;
    Shape to;
    skinner.run(skinner.posture(first), Detail::kPositions, from);
    skinner.run(skinner.posture(last), Detail::kPositions, to);
    include(bounds, bounds_of(from.positions));
    const auto gap_at = [&](std::size_t vertex) {
      return glm::distance(from.positions[vertex] + travel, to.positions[vertex]);
    };
    for (std::size_t i = 0; i < from.positions.size(); ++i) largest = std::max(largest, gap_at(i));
    for (const Garment& garment : garments_) {
      if (garment.node != node) continue;
      for (const Binding& each : garment.render_bindings.front().bindings) {
        in_cloth = std::max(in_cloth, gap_at(each.vertex));
      }
    }
  }
  const auto metres = static_cast<float>(settings_.metres_per_unit);
  return {largest * metres, in_cloth * metres, diagonal(bounds) * metres};
}

TakeReport Baker::bake(const Take& take, std::span<FrameSink* const> sinks,
                       const std::function<void(double)>& on_progress) const {
  FrameBuilder own = frame_builder(take, sinks);
  return simulate(
      take, [&](const Snapshot& snapshot) { own.write(snapshot); }, on_progress);
}

TakeReport Baker::simulate(const Take& take, const std::function<void(Snapshot)>& on_frame,
                           const std::function<void(double)>& on_progress) const {
  CharacterSimulator simulator(scene_, garments_, settings_, take);
  std::optional<LoopClosure> loop;
  if (take.loops && take.times.size() > 1 && !garments_.empty()) loop.emplace(simulator, take);
  if (on_progress) on_progress(work_in(take) - static_cast<double>(take.times.size()));
  for (std::size_t index = 0; index < take.times.size(); ++index) {
    throw_if_cancelled();
    simulator.advance(take.times[index]);
    if (index >= take.first_written) {
      on_frame(simulator.snapshot(loop ? loop->offsets(simulator) : simulator.offsets()));
    }
    if (on_progress) on_progress(1.0);
  }
  return {simulator.take_jumps(), loop ? std::optional(loop->seam()) : std::nullopt};
}

}  // namespace clothbake
