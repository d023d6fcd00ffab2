#include "core/bake/baker.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/bake/layering.h"
#include "core/bake/rigging.h"
#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

/// Small enough that differences and squares of coordinates stay finite.
constexpr float kLargestCoordinate = 1e18F;

bool is_writable(std::span<const Vec3> vectors) {
  std::size_t within_range = 0;
  for (const Vec3& vector : vectors) {
    within_range +=
        static_cast<std::size_t>(squared_length(vector) < kLargestCoordinate * kLargestCoordinate);
  }
  return within_range == vectors.size();
}

void require_writable(const Shape& shape, const Node& node, const Take& take, double time) {
  if (is_writable(shape.positions) && is_writable(shape.normals) && is_writable(shape.tangents)) {
    return;
  }
  fail(Fault::kInput,
       "mesh {} leaves the range of numbers at {:g} s of clip {}; check the scales and keys "
       "of its bones, and any accelerations in the spec",
       in_quotes(node.name), time, in_quotes(take.name));
}

/// Each once, though several garments may have it.
std::vector<Capsule> capsules_in(const Wardrobe& wardrobe) {
  std::vector<Capsule> all;
  for (const Simulation& simulation : wardrobe.simulations()) {
    for (const Capsule& own : simulation.capsules()) {
      const auto is_same = [&](const Capsule& other) {
        return other.from_radius == own.from_radius &&
               glm::distance(other.from, own.from) + glm::distance(other.to, own.to) <
                   own.from_radius / 100;
      };
      if (std::ranges::none_of(all, is_same)) all.push_back(own);
    }
  }
  return all;
}

}  // namespace

Baker::Baker(const Scene& scene, BakeSettings settings, Warnings& warnings)
    : settings_(std::move(settings)),
      rigged_(apply_skin_settings(map_context(scene, settings_, warnings), settings_.skins)),
      refinements_(
          refine_garments(map_context(scene, settings_, warnings), settings_.cloths, rigged_)),
      scene_(rigged_ ? *rigged_ : scene),
      nodes_(chosen_nodes(scene, settings_)),
      garments_(
          make_garments(map_context(scene, settings_, warnings), scene_, refinements_, settings_)) {
  for (const Index node : nodes_) {
    skinners_.emplace_back(scene_, node, mesh_of(scene_, node));
    main_entries_.push_back(
        heaviest_entry(mesh_of(scene_, node), palette_nodes(scene_, node).size()));
  }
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
      for (const Binding& each : garment.wearers.front().bindings) {
        in_cloth = std::max(in_cloth, gap_at(each.vertex));
      }
    }
  }
  const auto metres = static_cast<float>(settings_.metres_per_unit);
  return {largest * metres, in_cloth * metres, diagonal(bounds) * metres};
}

TakeReport Baker::bake(const Take& take, std::span<FrameSink* const> sinks,
                       const std::function<void(double)>& on_progress) const {
  Detail detail = Detail::kPositions;
  for (FrameSink* sink : sinks) {
    detail = std::max(detail, sink->detail());
    sink->begin_take(take);
  }
  Wardrobe wardrobe(scene_, garments_, settings_, take);
  std::optional<Loop> loop;
  if (take.loops && take.times.size() > 1 && !garments_.empty()) loop.emplace(wardrobe, take);
  if (on_progress) on_progress(work_in(take) - static_cast<double>(take.times.size()));

  Frame frame{.time = 0.0, .meshes = std::vector<BakedMesh>(nodes_.size())};
  for (std::size_t index = 0; index < take.times.size(); ++index) {
    throw_if_cancelled();
    wardrobe.advance(take.times[index]);
    if (index >= take.first_written) {
      frame.time = take.times[index];
      frame.pose = &wardrobe.now().pose;
      const Offsets offsets = loop ? loop->offsets(wardrobe) : wardrobe.offsets();
      for (std::size_t i = 0; i < nodes_.size(); ++i) {
        bake_mesh(i, wardrobe, offsets, detail, frame.meshes[i]);
        require_writable(frame.meshes[i].shape, scene_.nodes[nodes_[i]], take, frame.time);
      }
      if (settings_.draws_colliders) frame.capsules = capsules_in(wardrobe);
      for (FrameSink* sink : sinks) sink->write(frame);
    }
    if (on_progress) on_progress(1.0);
  }
  return {wardrobe.take_jumps(), loop ? std::optional(loop->seam()) : std::nullopt};
}

void Baker::bake_mesh(std::size_t index, const Wardrobe& wardrobe, const Offsets& offsets,
                      Detail detail, BakedMesh& mesh) const {
  const Pose& pose = wardrobe.now().pose;
  mesh.node = nodes_[index];
  mesh.world = pose.world[mesh.node];
  Posture posture = skinners_[index].posture(pose);
  mesh.mirrored = glm::determinant(posture.palette[main_entries_[index]]) < 0;
  skinners_[index].run(std::move(posture), detail, mesh.shape);
  for (std::size_t i = 0; i < garments_.size(); ++i) {
    for (const Wearer& wearer : garments_[i].wearers) {
      if (wearer.node == mesh.node) {
        wardrobe.simulations()[i].deform(wearer, pose, offsets[i], mesh.shape);
      }
    }
  }
}

}  // namespace clothbake
