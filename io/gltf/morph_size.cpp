#include "io/gltf/morph_size.h"

#include <algorithm>

#include "core/skin/palette.h"
#include "io/gltf/glb.h"
#include "io/gltf/uri.h"
#include "io/limits.h"

namespace clothbake::gltf {
namespace {

constexpr std::size_t kSampledFrames = 64;

/// A frame's bytes for the mesh at `node`. What is as in the first frame takes none.
std::size_t bytes_in_frame(const Scene& scene, Index node, const Pose& first, const Pose& pose) {
  const Palette before = palette_of(scene, node, first);
  const Palette after = palette_of(scene, node, pose);
  const Mesh& mesh = mesh_of(scene, node);
  const bool is_turned = !std::ranges::equal(before, after, [](const Matrix& a, const Matrix& b) {
    return glm::dmat3(a) == glm::dmat3(b);
  });
  const bool is_moved = before != after || first.morph_weights[node] != pose.morph_weights[node];
  const std::size_t directions = mesh.shape.normals.size() + mesh.shape.tangents.size();
  return ((is_moved ? vertex_count(mesh) : 0) + (is_turned ? directions : 0)) * sizeof(Vec3);
}

}  // namespace

void require_room_for_morphs(const Path& path, const Scene& scene, std::span<const Index> nodes,
                             std::span<const Take> takes) {
  std::size_t frames = 0;
  std::size_t vertices = 0;
  for (const Take& take : takes) frames += written_frames(take);
  for (const Index node : nodes) vertices += vertex_count(mesh_of(scene, node));
  if (frames * vertices * 3 * sizeof(Vec3) <= kLargestGlb) return;

  const Take& front = takes.front();
  const Pose first = pose_at(scene, front.clip, front.times[front.first_written]);
  std::size_t bytes = 0;
  for (const Take& take : takes) {
    const std::size_t stride = written_frames(take) / kSampledFrames + 1;
    for (std::size_t frame = take.first_written; frame + stride <= take.times.size();
         frame += stride) {
      const Pose pose = pose_at(scene, take.clip, take.times[frame]);
      for (const Index node : nodes) bytes += stride * bytes_in_frame(scene, node, first, pose);
    }
  }
  if (!buffer_beside(path)) require_glb_size(path, bytes);
  require_output_size(path, static_cast<double>(bytes));
}

}  // namespace clothbake::gltf
