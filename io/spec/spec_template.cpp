#include "io/spec/spec_template.h"

#include <algorithm>

#include "core/autosetup/auto_setup.h"
#include "core/autosetup/garment_detection.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/settings/bake_settings.h"
#include "io/spec/spec.h"

namespace clothbake {
namespace {

constexpr std::string_view kHead =
    R"(# A clothbake spec. Lengths are metres, times are seconds, and Y is up.
# Bake it with: clothbake bake MODEL -s THIS_FILE -o OUTPUT.glb
version = {version}

[bake]
{clip}# fps = {fps}
# preroll = {preroll}  # Time to ease into the first frame and settle.
metres_per_unit = {metres_per_unit}

[maps.fastened]  # 1 at a collar or a waist.
attached = true

[maps.looseness]  # From 0 there to 1 at the hem.
distance_from = "fastened"
)";

constexpr std::string_view kCloth = R"(
[[cloth]]  # {length:.3g} m from its fastening to its hem.
mesh = {mesh}
{materials}# How far a vertex may stray from the skinned mesh; 0 pins it.
max_distance = {{ map = "looseness", range = [0, {max_distance:.3g}] }}
# A sphere behind each vertex keeps it out of the body, but for the depth that it may sink.
collision_sphere_radius = {sphere_radius:.3g}
collision_sphere_distance = {{ map = "looseness", range = [0, {sphere_distance:.3g}] }}
stretching_stiffness = {stretching}  # Lower is more elastic.
bending_stiffness = {bending:.2g}  # 0 is limp, 1 is leather.
damping = {damping}  # The share of its speed that the cloth loses in 0.1 s.
follow = {follow}  # A pull towards the skinned shape, from 0 to 1.
travel = [0, 0, 0]  # The m/s at which an in-place clip is meant to move; the cloth trails behind.
quality = "normal"  # Or "draft", or "high".
collide = "{collide}"  # "capsules" for those below, "body" for the meshes themselves, or "none".
self_collision = false
{extras})";

constexpr std::string_view kCapsules = R"(
# Capsules that were fitted to the body; `clothbake preview --colliders` draws them. Each end is at
# an offset from its bone, in the bind pose. Without any that are `fitted`, they are fitted afresh.
)";

constexpr std::string_view kCapsule = R"([[collider]]
fitted = true
capsule = {{ from = {}, from_offset = {}, to_offset = {}, radius = [{:.3g}, {:.3g}] }}
)";

/// Formats an offset in metres, rounded to a tenth of a millimetre.
std::string offset_text(const Vec3& offset) {
  const DVec3 rounded = glm::round(DVec3(offset) * 1e4) / 1e4 + 0.0;
  return fmt::format("[{}, {}, {}]", rounded.x, rounded.y, rounded.z);
}

std::string capsules_text(std::span<const ColliderSettings> colliders) {
  std::string text(colliders.empty() ? "" : kCapsules);
  for (const ColliderSettings& collider : colliders) {
    const auto& [ends, radii] = std::get<CapsuleSettings>(collider.shape);
    if (radii[0] <= 0 || radii[1] <= 0) continue;
    text += fmt::format(kCapsule, in_quotes(ends[0].bone), offset_text(ends[0].offset),
                        offset_text(ends[1].offset), radii[0], radii[1]);
  }
  return text;
}

std::string head_text(const Scene& scene, double metres_per_unit) {
  const Timing timing;
  const std::string clip =
      scene.clips.empty() ? ""
                          : fmt::format("# clip = [{}]\n", in_quotes(scene.clips.front().name));
  return fmt::format(
      kHead, fmt::arg("version", kSpecVersion), fmt::arg("clip", clip),
      fmt::arg("fps", scene.clips.empty() ? kDefaultFrameRate
                                          : scene.clips.front().fps.value_or(kDefaultFrameRate)),
      fmt::arg("preroll", timing.preroll), fmt::arg("metres_per_unit", metres_per_unit));
}

std::string cloth_text(const SuggestedSettings& suggested, bool collides) {
  std::string materials;
  for (const std::string& name : suggested.materials) {
    materials += (materials.empty() ? "materials = [" : ", ") + in_quotes(name);
  }
  if (!materials.empty()) materials += "]\n";
  std::string extras =
      suggested.flips_normals ? "flip_normals = true  # They face the body.\n" : "";
  if (suggested.resolution > 0) {
    extras +=
        fmt::format("resolution = {:.2g}  # The mesh rides on a sheet with edges this long.\n",
                    suggested.resolution);
  }
  const Material& material = suggested.fabric;
  return fmt::format(kCloth, fmt::arg("length", suggested.length),
                     fmt::arg("mesh", in_quotes(suggested.mesh)), fmt::arg("materials", materials),
                     fmt::arg("extras", extras),
                     fmt::arg("collide", collides ? "capsules" : "none"),
                     fmt::arg("max_distance", suggested.max_distance),
                     fmt::arg("sphere_radius", suggested.sphere_radius),
                     fmt::arg("sphere_distance", suggested.sphere_distance),
                     fmt::arg("stretching", material.stretching_stiffness),
                     fmt::arg("bending", material.bending_stiffness),
                     fmt::arg("damping", material.damping), fmt::arg("follow", material.follow));
}

}  // namespace

std::string spec_template(const Scene& scene, std::span<const std::string> cloths,
                          double metres_per_unit, Warnings& warnings) {
  std::vector<SuggestedSettings> suggestions;
  for (const std::string& name : cloths) {
    std::ranges::move(
        within("--cloth", [&] { return fit_garments(scene, name, metres_per_unit, warnings); }),
        std::back_inserter(suggestions));
  }
  for (const auto& [cloth, reason] : likely_garments(scene)) {
    for (const std::string& name : cloths) {
      if (!cloth.starts_with(name + ":")) continue;
      warnings.note("all of {} becomes cloth; for a part of it, try --cloth {}", in_quotes(name),
                    in_quotes(cloth));
    }
  }
  const std::vector<ColliderSettings> capsules = fit_body(scene, suggestions, metres_per_unit);
  std::string text = head_text(scene, metres_per_unit);
  for (const SuggestedSettings& suggested : suggestions) {
    const std::string cloth = cloth_text(suggested, !capsules.empty() || suggestions.size() > 1);
    if (text.find(cloth) == std::string::npos) text += cloth;  // A garment may be named twice.
  }
  return text + capsules_text(capsules);
}

}  // namespace clothbake
