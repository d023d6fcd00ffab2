#include "io/gltf/write/morph_size.h"

#include <algorithm>

#include "core/skin/palette.h"
#include "io/files/size_limits.h"
#include "io/gltf/glb.h"
#include "io/gltf/uri.h"

namespace clothbake::gltf {
namespace {

constexpr std::size_t kSampledFrames = 64;

/// Returns one frame's bytes for the mesh at `node`. Data that equals the first frame's takes none.
std::size_t bytes_in_frame(const ExportContext& context, Index node, const Pose& first,
                           const Pose& pose) {
  const Palette before = palette_of(context.scene, node, first);
  const Palette after = palette_of(context.scene, node, pose);
  const Mesh& mesh = mesh_of(context.scene, node);
  const bool is_cloth = shows_cloth(context, node);
  if (keeps_skin(context) && !is_cloth) return 0;
  const bool is_turned =
      is_cloth || !std::ranges::equal(before, after, [](const Matrix& a, const Matrix& b) {
        return glm::dmat3(a) == glm::dmat3(b);
      });
  const bool is_moved =
      is_cloth || before != after || first.morph_weights[node] != pose.morph_weights[node];
  const std::size_t directions =
      context.packing.has_normals ? mesh.shape.normals.size() + mesh.shape.tangents.size() : 0;
  return ((is_moved ? vertex_count(mesh) : 0) + (is_turned ? directions : 0)) * sizeof(Vec3);
}

}  // namespace

void require_room_for_morphs(const ExportContext& context) {
  const CompressionOptions& packing = context.packing;
  const Scene& scene = context.scene;
  const std::size_t frames = written_frames(context);
  const bool needs_basis = keeps_skin(context) && frames > packing.max_targets;
  if (is_lossy(packing) || packing.uses_meshopt || needs_basis) return;
  std::size_t vertices = 0;
  for (const Index node : context.nodes) vertices += vertex_count(mesh_of(scene, node));
  if (frames * vertices * 3 * sizeof(Vec3) <= kLargestGlb) return;

  const Take& front = context.takes.front();
  const Pose first = pose_at(scene, front.clip, front.times[front.first_written]);
  std::size_t bytes = 0;
  for (const Take& take : context.takes) {
    const std::size_t stride = written_frames(take) / kSampledFrames + 1;
    for (std::size_t frame = take.first_written; frame < take.times.size(); frame += stride) {
      const Pose pose = pose_at(scene, take.clip, take.times[frame]);
      const std::size_t count = std::min(stride, take.times.size() - frame);
      for (const Index node : context.nodes) {
        bytes += count * bytes_in_frame(context, node, first, pose);
      }
    }
  }
  if (!buffer_beside(context.path)) require_glb_size(context.path, bytes);
  require_output_size(context.path, static_cast<double>(bytes));
}

}  // namespace clothbake::gltf
