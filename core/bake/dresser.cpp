#include "core/bake/dresser.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "core/pack/morphs.h"

namespace clothbake {
namespace {

constexpr std::size_t kBindingsPerThread = 50'000;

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

}  // namespace

Figure figure_of(const Scene& scene, Index node) {
  const Mesh& mesh = mesh_of(scene, node);
  return {node, Skinner(scene, node, mesh),
          heaviest_entry(mesh, palette_nodes(scene, node).size())};
}

Dresser::Dresser(const Scene& scene, std::span<const Figure> figures,
                 std::span<const Garment> garments, double metres_per_unit, const Take& take,
                 std::span<FrameSink* const> sinks)
    : scene_(scene),
      figures_(figures),
      garments_(garments),
      units_per_metre_(static_cast<float>(1 / metres_per_unit)),
      take_(take),
      sinks_(sinks),
      frame_{.meshes = std::vector<BakedMesh>(figures.size())} {
  for (FrameSink* sink : sinks) {
    detail_ = std::max(detail_, sink->detail());
    sink->begin_take(take);
  }
}

void Dresser::write(const Snapshot& snapshot) {
  frame_.time = snapshot.time;
  frame_.pose = &snapshot.pose;
  frame_.capsules = snapshot.capsules;
  frame_.cloths = snapshot.cloths;
  for (std::size_t i = 0; i < figures_.size(); ++i) {
    const Index node = frame_.meshes[i].node = figures_[i].node;
    if (std::ranges::none_of(sinks_, [&](const FrameSink* sink) { return sink->reads(node); })) {
      continue;
    }
    make_mesh(figures_[i], snapshot, frame_.meshes[i]);
    require_writable(frame_.meshes[i].shape, scene_.nodes[node], take_, frame_.time);
  }
  for (FrameSink* sink : sinks_) sink->write(frame_);
}

void Dresser::make_mesh(const Figure& figure, const Snapshot& snapshot, BakedMesh& mesh) {
  mesh.world = snapshot.pose.world[figure.node];
  Posture posture = figure.skinner.posture(snapshot.pose);
  mesh.mirrored = glm::determinant(posture.palette[figure.main_entry]) < 0;
  figure.skinner.run(std::move(posture), detail_, mesh.shape);
  for (std::size_t i = 0; i < garments_.size(); ++i) {
    for (const Wearer& wearer : garments_[i].wearers) {
      if (wearer.node != figure.node) continue;
      dress(garments_[i], wearer, snapshot.pose, snapshot.cloths[i], mesh.shape);
    }
  }
}

void Dresser::dress(const Garment& garment, const Wearer& wearer, const Pose& pose,
                    const ClothState& cloth, Shape& shape) {
  std::span<const Vec3> points = cloth.skin.positions;
  std::span<const Vec3> offsets = cloth.offsets;
  if (is_zero(offsets)) return;
  if (wearer.ride) {
    Posture posture = wearer.ride->skinner().posture(pose);
    transform_posture(cloth.from_world, posture);
    wearer.ride->skinner().run(std::move(posture), Detail::kShading, riders_);
    wearer.ride->find_offsets(riders_, knots_of(points, added(points, offsets), garment.triangles),
                              ridden_);
    points = riders_.positions;
    offsets = ridden_;
  }
#pragma omp parallel for if (threads_for(wearer.bindings.size(), kBindingsPerThread) > 1)
  for (const Binding& binding : wearer.bindings) {
    const Vec3& offset = offsets[binding.particle];
    if (offset != Vec3(0)) shape.positions[binding.vertex] += offset * units_per_metre_;
  }
  if (!shape.normals.empty()) wearer.shading.follow(points, added(points, offsets), shape);
}

}  // namespace clothbake
