#include "io/gltf/write/skinned_export/bone_errors.h"

#include "core/base/cancellation.h"
#include "core/base/names.h"
#include "core/scene/listing.h"
#include "core/skin/skinner.h"

namespace clothbake::gltf {
namespace {

/// Sums over vertices and frames, in square metres.
struct SquareSums {
  double error = 0.0;
  double offset = 0.0;
  double count = 0.0;
  double largest = 0.0;  ///< The largest error, in metres.
};

BoneFit fit_of(const SquareSums& sums, std::size_t bones) {
  const double count = std::max(sums.count, 1.0);
  return {bones, std::sqrt(sums.error / count), sums.largest, std::sqrt(sums.offset / count)};
}

/// Adds one mesh's `vertices` in one take to `sums`.
void measure_take(const ExportContext& context, const WrittenBones& written, std::size_t take,
                  Index node, std::span<const Index> vertices, std::span<SquareSums* const> sums) {
  const BakedClip& baked = written.clips[take];
  const std::size_t animation = written.animations[take];
  const std::array scenes{&written.played, &written.rig};
  const std::array clips{
      animation < written.played.clips.size() ? &written.played.clips[animation] : nullptr,
      baked.clip};
  const std::array skinners{Skinner(written.played, node, mesh_of(written.played, node)),
                            Skinner(written.rig, node, mesh_of(written.rig, node))};
  std::array<Shape, 2> shapes;
  Worst worst;
  for (std::size_t frame = 0; frame < baked.times.size(); ++frame) {
    throw_if_cancelled();
    for (std::size_t i = 0; i < 2; ++i) {
      skinners[i].run(skinners[i].posture(pose_at(*scenes[i], clips[i], baked.times[frame])),
                      Detail::kPositions, shapes[i]);
    }
    const std::vector<Vec3> wanted = baked.positions(frame, node);
    for (const Index vertex : vertices) {
      const double error =
          context.metres_per_unit * glm::distance(shapes[0].positions[vertex], wanted[vertex]);
      const double offset =
          context.metres_per_unit * glm::distance(shapes[1].positions[vertex], wanted[vertex]);
      include(worst, static_cast<float>(error), frame, vertex);
      for (SquareSums* each : sums) {
        *each = {each->error + error * error, each->offset + offset * offset, each->count + 1,
                 std::max(each->largest, error)};
      }
    }
  }
  if (context.errors == nullptr) return;
  Worst& recorded = (*context.errors)[{&context.takes[take], node}];
  if (worst.vertex == kNoIndex) return;
  include(recorded, worst.value, worst.frame,
          listed_vertex(mesh_of(context.scene, node), worst.vertex));
}

}  // namespace

double measure_bones(const ExportContext& context, const WrittenBones& written, std::size_t place,
                     std::size_t bones, Warnings& warnings) {
  const GarmentVertices& garment = context.garments[place];
  SquareSums total;
  for (std::size_t take = 0; take < context.takes.size(); ++take) {
    SquareSums own;
    for (const auto& [node, vertices] : garment.free) {
      measure_take(context, written, take, node, vertices, std::array{&own, &total});
    }
    if (context.bone_fits != nullptr) {
      (*context.bone_fits)[{&context.takes[take], place}] = fit_of(own, bones);
    }
  }
  const BoneFit fit = fit_of(total, bones);
  if (fit.rms_offset == 0) return fit.max_error;
  warnings.note(
      "{} was read back: on {} bone(s), cloth {} is off by {:.2f} mm RMS, which is {:.1f} % of its "
      "offset from the skin, and by at most {:.2f} mm",
      context.path.string(), bones, in_quotes(garment.name), 1000 * fit.rms_error,
      100 * fit.rms_error / fit.rms_offset, 1000 * fit.max_error);
  return fit.max_error;
}

}  // namespace clothbake::gltf
