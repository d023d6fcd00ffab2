#include "io/gltf/write/cache_remarks.h"

#include "io/gltf/document.h"

namespace clothbake::gltf {

void remark_on_copies(const ExportContext& context, Warnings& warnings) {
  if (context.takes.size() < 2) return;
  const std::size_t frames = written_frames(context);
  const bool may_have_more = !context.packing.is_at_engine_limit && frames <= kMostTargets;
  warnings.note(
      "{}: its clips will not cross-fade, since they are on different copies of the meshes; for "
      "clips that do, use --cloth-bones N or --keep-skin{}",
      context.path.string(), may_have_more ? fmt::format(", or --max-targets {}", frames) : "");
}

void remark_on_phones(const ExportContext& context, std::size_t targets, Warnings& warnings) {
  if (targets <= kPhoneTargets || context.packing.max_targets > kPortableTargets) return;
  warnings.note(
      "{} has a mesh with {} morph targets, which three.js cannot show on some phones; for those, "
      "use --max-targets {} or --cloth-bones",
      context.path.string(), targets, kPhoneTargets);
}

void remark_on_body(const ExportContext& context, const Layout& layout, Warnings& warnings) {
  constexpr double kLeastSaving = 1e6;  // Bytes.
  if (context.garments.empty() || context.scene.skins.empty()) return;
  double cloth = 0.0;  // The vectors of a row that a kept skin would store too, with their indices.
  for (const Segment& segment : layout.segments) {
    for (const GarmentVertices& garment : context.garments) {
      const auto own = garment.free.find(layout.nodes[segment.mesh]);
      if (own == garment.free.end()) continue;
      const auto count = static_cast<double>(
          std::ranges::lower_bound(own->second, segment.first_vertex + segment.count) -
          std::ranges::lower_bound(own->second, segment.first_vertex));
      const auto all = static_cast<double>(segment.count);
      cloth += 2 * count < all ? count * 4 / 3 : all;
    }
  }
  const auto per_vector = static_cast<double>(written_frames(context) * sizeof(Vec3));
  const double whole = per_vector * static_cast<double>(layout.width);
  double saving = whole - per_vector * cloth;
  for (const tinygltf::Animation& animation : context.source.document->model.animations) {
    for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
      constexpr std::size_t kSamplerText = 250;  // Bytes of JSON.
      const std::size_t keys = at(context.source.document->model.accessors, sampler.output).count;
      saving -= static_cast<double>(keys * sizeof(Vec4) + kSamplerText);
    }
  }
  if (saving < std::max(whole / 2, kLeastSaving)) return;
  warnings.note("{} is mostly what the skeleton could play; --keep-skin would save about {:.1f} MB",
                context.path.string(), saving / 1e6);
}

}  // namespace clothbake::gltf
