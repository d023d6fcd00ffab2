#include "core/bake/frame_builder.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/processor.h"

namespace clothbake {
namespace {

constexpr std::size_t kBindingsPerThread = 50'000;

/// The largest coordinate that is written: small enough that differences and squares stay finite.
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

SkinnedNode skinned_node(const Scene& scene, Index node) {
  const Mesh& mesh = mesh_of(scene, node);
  return {node, Skinner(scene, node, mesh),
          heaviest_entry(mesh, palette_nodes(scene, node).size())};
}

FrameBuilder::FrameBuilder(const Scene& scene, std::span<const SkinnedNode> skinned_nodes,
                           std::span<const Garment> garments, double metres_per_unit,
                           const Take& take, std::span<FrameSink* const> sinks)
    : scene_(scene),
      skinned_nodes_(skinned_nodes),
      garments_(garments),
      units_per_metre_(static_cast<float>(1 / metres_per_unit)),
      take_(take),
      sinks_(sinks),
      frame_{.meshes = std::vector<BakedMesh>(skinned_nodes.size())} {
  for (FrameSink* sink : sinks) {
    detail_ = std::max(detail_, sink->detail());
    sink->begin_take(take);
  }
}

void FrameBuilder::write(const Snapshot& snapshot) {
  frame_.time = snapshot.time;
  frame_.pose = &snapshot.pose;
  frame_.capsules = snapshot.capsules;
  frame_.cloths = snapshot.cloths;
  thread_tuner_.run(std::numeric_limits<int>::max(), [&] {
    make_meshes(snapshot);
    return 1.0;
  });
  for (FrameSink* sink : sinks_) sink->write(frame_);
}

void FrameBuilder::make_meshes(const Snapshot& snapshot) {
  for (std::size_t i = 0; i < skinned_nodes_.size(); ++i) {
    const Index node = frame_.meshes[i].node = skinned_nodes_[i].node;
    if (std::ranges::none_of(sinks_, [&](const FrameSink* sink) { return sink->reads(node); })) {
      continue;
    }
    make_mesh(skinned_nodes_[i], snapshot, frame_.meshes[i]);
    require_writable(frame_.meshes[i].shape, scene_.nodes[node], take_, frame_.time);
  }
}

void FrameBuilder::make_mesh(const SkinnedNode& skinned, const Snapshot& snapshot,
                             BakedMesh& mesh) {
  mesh.world = snapshot.pose.world[skinned.node];
  Posture posture = skinned.skinner.posture(snapshot.pose);
  mesh.mirrored = glm::determinant(posture.palette[skinned.main_entry]) < 0;
  skinned.skinner.run(std::move(posture), detail_, mesh.shape);
  for (std::size_t i = 0; i < garments_.size(); ++i) {
    for (const RenderBinding& render_binding : garments_[i].render_bindings) {
      if (render_binding.node != skinned.node) continue;
      apply_cloth(garments_[i], render_binding, snapshot.pose, snapshot.cloths[i], mesh.shape);
    }
  }
}

void FrameBuilder::apply_cloth(const Garment& garment, const RenderBinding& render_binding,
                               const Pose& pose, const ClothState& cloth, Shape& shape) {
  std::span<const Vec3> points = cloth.skin.positions;
  std::span<const Vec3> offsets = cloth.offsets;
  if (is_zero(offsets)) return;
  if (render_binding.wrap_deformer) {
    const double volume = glm::determinant(
        cloth.from_world * palette_entry(scene_, garment.node, pose, garment.main_entry) *
        garment.from_bind);
    Posture posture = render_binding.wrap_deformer->skinner().posture(pose);
    transform_posture(cloth.from_world, posture);
    render_binding.wrap_deformer->skinner().run(std::move(posture), Detail::kShading,
                                                wrapped_skin_);
    render_binding.wrap_deformer->find_offsets(
        wrapped_skin_, make_wrap_vertices(points, added(points, offsets), garment.triangles),
        wrapped_offsets_, volume > 0.5 && volume < 2);
    if (render_binding.relaxation && !cloth.is_reshaped) {
      relaxer_.relax(*render_binding.relaxation, wrapped_skin_.positions, cloth.weight,
                     wrapped_offsets_);
      render_binding.wrap_deformer->confine(wrapped_skin_, wrapped_offsets_);
    }
    points = wrapped_skin_.positions;
    offsets = wrapped_offsets_;
  }
#pragma omp parallel for if (threads_for(render_binding.bindings.size(), kBindingsPerThread) > 1)
  for (const Binding& binding : render_binding.bindings) {
    const Vec3& offset = offsets[binding.particle];
    if (offset != Vec3(0)) {
      shape.positions[binding.vertex] += offset * (units_per_metre_ * cloth.scale);
    }
  }
  if (!shape.normals.empty()) {
    render_binding.tangent_frames.follow(points, added(points, offsets), shape);
  }
}

}  // namespace clothbake
