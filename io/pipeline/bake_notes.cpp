#include "io/pipeline/bake_notes.h"

#include <algorithm>

#include "core/base/names.h"
#include "core/sim/blend_weight.h"
#include "io/files/extensions.h"

namespace clothbake {
namespace {

/// As a share of the character's size: a gap that no player would pass over.
constexpr float kWidestCycleGap = 0.05F;
constexpr float kUnseenGap = 1e-3F;  ///< Metres.

void note_idle_options(const Spec& spec, Warnings& warnings) {
  const auto writes = [&](const std::vector<std::string>& extensions) {
    return std::ranges::any_of(spec.outputs,
                               [&](const Path& path) { return has_extension(path, extensions); });
  };
  if ((spec.packing.keeps_skin || spec.packing.uses_meshopt) &&
      !writes({".glb", ".gltf", ".vrm"})) {
    warnings.note("--keep-skin and --meshopt are for .glb and .gltf, so they change nothing here");
  }
  const CompressionOptions& packing = spec.packing;
  if (packing.cloth_bones > 0 && !writes({".glb", ".gltf", ".vrm"})) {
    warnings.note("--cloth-bones is for .glb and .gltf, so it changes nothing here");
  }
  if (packing.drops_clips && !packing.keeps_skin && packing.cloth_bones == 0 && !writes({".vrm"})) {
    warnings.note("--drop-clips is for --keep-skin and --cloth-bones, so it changes nothing here");
  }
  if ((packing.output_unit || packing.first_frame != 0 || packing.keeps_polygons) &&
      !writes({".abc", ".usda"})) {
    warnings.note(
        "--output-units, --first-frame and --keep-polygons are for .abc and .usda, so they change "
        "nothing here");
  }
  if (spec.space == Space::kLocal && !writes({".pc2", ".mdd"})) {
    warnings.note("--space is for .pc2 and .mdd, so it changes nothing here");
  }
}

}  // namespace

std::string garment_summary(const Garment& garment, const Scene& scene) {
  const auto is_free = [](float inverse_mass) { return inverse_mass > 0; };
  return fmt::format("cloth {}: {} free particles, {:g} substeps a second, root {}",
                     in_quotes(garment.settings.name),
                     std::ranges::count_if(garment.fabric.inverse_masses, is_free),
                     garment.fabric.substeps_per_second,
                     garment.root == kNoIndex ? "none" : in_quotes(scene.nodes[garment.root].name));
}

void note_cycle_gap(const Baker& baker, const Take& take, Warnings& warnings) {
  for (const Garment& garment : baker.garments()) {
    const ClothSettings& cloth = garment.settings;
    if (cloth_weight(cloth, take.times.front()) == cloth_weight(cloth, take.times.back())) continue;
    warnings.add(
        "{}: its fades end clip {} otherwise than they begin it, so the loop overrules them",
        cloth.place, in_quotes(take.name));
  }
  const auto [gap, in_cloth, size] = baker.cycle_gap(take);
  if (gap > kWidestCycleGap * size) {
    warnings.add(
        "clip {} is not a cycle: it ends up to {:.0f} mm from its first pose, so the loop will "
        "jump",
        in_quotes(take.name), 1000 * gap);
  } else if (gap > kUnseenGap) {
    warnings.note(
        "clip {} itself ends up to {:.0f} mm from its first pose, and {:.0f} mm under the cloth, "
        "which keeps that gap",
        in_quotes(take.name), 1000 * gap, 1000 * in_cloth);
  }
}

void note_take(const TakeReport& report, const Take& take, Warnings& warnings) {
  for (const Jump& jump : report.jumps) {
    warnings.note(
        "clip {}: {} at {:.2f} s; the cloth is carried along", in_quotes(take.name),
        jump.distance > 0 ? fmt::format("a teleport of {:.3g} m", jump.distance) : "a cut",
        jump.to);
  }
  if (!report.seam) return;
  warnings.note(
      "clip {}: the loop's seam is off by {:.3f} mm, after {} cycle(s) and a blend of {:.1f} mm",
      in_quotes(take.name), 1000 * report.seam->error, report.seam->cycles,
      1000 * report.seam->drift);
}

void note_settings(const Job& job, const JobRequest& request, std::span<const Take> takes,
                   Warnings& warnings) {
  const BakeSettings& settings = job.spec.settings;
  if (request.spec && !job.spec.finds_garments && settings.cloths.empty() &&
      settings.skins.empty()) {
    warnings.add("{} has no [[cloth]] or [[skin]], so only the plain skinning is baked",
                 *request.spec);
  }
  if (settings.cloths.empty() && job.spec.checks.size() > job.spec.checks.count("max_bytes")) {
    warnings.add("there is no cloth, so [check] has nothing to measure but max_bytes");
  }
  for (const char* key : {"max_bytes", "max_packing_error"}) {
    if (job.spec.outputs.empty() && job.spec.checks.contains(key)) {
      warnings.add("no cache is written, so {} has nothing to measure", key);
    }
  }
  for (const ClipTable& table : job.spec.clip_tables) {
    const auto is_named = [&](const Clip& clip) { return matches_any(table.names, clip.name); };
    if (std::ranges::none_of(job.character.scene.clips, is_named)) {
      warnings.note("{}: it names none of these clips, so it changes nothing here", table.place);
    }
  }
  for (const Take& take : takes) {
    if (take.clip != nullptr) warn_of_caveats(*take.clip, warnings);
  }
  if (!job.spec.outputs.empty()) note_idle_options(job.spec, warnings);
}

}  // namespace clothbake
