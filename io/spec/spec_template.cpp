#include "io/spec/spec_template.h"

#include <fmt/ranges.h>

#include "core/autosetup/auto_setup.h"
#include "core/autosetup/garment_detection.h"
#include "core/autosetup/surroundings.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/spec/spec.h"

namespace clothbake {
namespace {

constexpr std::string_view kHead =
    R"(# A clothbake spec. Lengths are metres, times are seconds, and Y is up.
# Bake it with: clothbake bake MODEL -s THIS_FILE -o OUTPUT.glb
version = {version}

[bake]
{clip}# fps = {fps}
# preroll = {preroll}  # Time to ease into the first frame. Without it, until the cloth is at rest.
metres_per_unit = {metres_per_unit}
)";

constexpr std::string_view kLooseMaps = R"(
[maps.fastened]  # 1 on the body and on what is worn, and 0 on what hangs loose.
loose = true
invert = true

[maps.looseness]  # From 0 there to 1 at the hem.
distance_from = "fastened"
)";

constexpr std::string_view kCloth = R"(
[[cloth]]  # {summary}
mesh = {mesh}
{parts}# How far a vertex may stray from the skinned mesh; 0 pins it.
max_distance = {{ {looseness}, range = [0, {max_distance:.3g}] }}
# A sphere behind each vertex keeps it out of the body, but for the depth that it may sink.
collision_sphere_radius = {sphere_radius}
collision_sphere_distance = {{ {looseness}, range = [0, {sphere_distance:.3g}] }}
flip_normals = "auto"  # Puts those spheres on the body's side of each panel.
stretching_stiffness = {stretching:.2g}  # Lower is more elastic.
bending_stiffness = {bending:.2g}  # 0 is limp, 1 is leather, and a coarse mesh may need more.
damping = {damping:.2g}  # The share of its speed that the cloth loses in 0.1 s.
follow = {follow:.2g}  # A pull towards the skinned shape, from 0 to 1.
tethers = {tethers}  # Whether it can never hang lower than it was modelled.
travel = [0, 0, 0]  # The m/s at which an in-place clip is meant to move; the cloth trails behind.
quality = "normal"  # Or "draft", or "high".
collide = "{collide}"  # "capsules" are fitted to the body; "body" is its meshes; or "none".
floor = "auto"  # Where the character stands or lies; or a height, or false.
{surroundings}ease_out = false  # Cloth that is modelled inside a collider may stay there.
self_collision = {self_collision}
{resolution})";

constexpr std::string_view kCapsule = R"(
[[collider]]
capsule = {{ from = {}, from_offset = {}, to_offset = {}, radius = [{:.3g}, {:.3g}] }}
fitted = true
)";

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

std::string names_text(std::span<const std::string> names) {
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), in_quotes);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

/// Returns the lines that say which other meshes the garment meets.
std::string surroundings_text(const Scene& scene, const Surroundings& surroundings,
                              bool meets_body) {
  std::vector<Index> ignored = surroundings.spare_props;
  std::erase_if(ignored, [&](Index node) {
    return !meets_body && !(surroundings.has_scenery && is_scenery(scene, node));
  });
  std::string text;
  if (surroundings.has_scenery) {
    text += "scenery = true  # It meets the meshes that no bone carries.\n";
  }
  if (!ignored.empty()) {
    text += fmt::format("ignore = {}  # These look like spare props.\n",
                        names_text(node_names(scene, ignored)));
  }
  return text;
}

std::string cloth_text(const SuggestedSettings& garment, std::string_view collide,
                       std::string_view surroundings, const std::string& region = "") {
  std::vector<std::string> meshes = garment.joined;
  meshes.insert(meshes.begin(), garment.mesh);
  const bool is_joined = meshes.size() > 1;
  std::string parts = is_joined ? "join = true  # They are sewn to each other.\n" : "";
  if (!garment.materials.empty() && !is_joined) {
    parts += fmt::format("materials = {}\n", names_text(garment.materials));
  }
  if (!garment.trims.empty()) {
    parts += fmt::format("trims = {}  # These ride on it.\n", names_text(garment.trims));
  }
  std::string_view looseness = is_joined ? "loose = \"distance\"" : "map = \"looseness\"";
  if (!region.empty()) {
    parts += fmt::format("region = {}\n", in_quotes(region));
    looseness = "distance_from = { attached = true }";
  }
  // `distance_from` stays within one mesh node, so a joined garment takes its distances in metres.
  const float unit = is_joined && garment.length > 0 ? garment.length : 1.0F;
  const Material& material = garment.fabric;
  return fmt::format(
      kCloth,
      fmt::arg("summary", garment.length > 0
                              ? fmt::format("It hangs loose for {:.3g} m.", garment.length)
                              : "Nothing of it hangs loose, so it stays skinned."),
      fmt::arg("mesh", is_joined ? names_text(meshes) : in_quotes(garment.mesh)),
      fmt::arg("parts", parts), fmt::arg("collide", collide),
      fmt::arg("surroundings", surroundings), fmt::arg("self_collision", garment.self_collision),
      fmt::arg("looseness", looseness), fmt::arg("max_distance", garment.max_distance / unit),
      fmt::arg("sphere_radius", garment.has_some_hair
                                    ? fmt::format("{{ loose = \"hair\", range = [{:.3g}, 0] }}",
                                                  garment.sphere_radius)
                                    : fmt::format("{:.3g}", garment.sphere_radius)),
      fmt::arg("tethers", garment.has_tethers),
      fmt::arg("sphere_distance", garment.sphere_distance / unit),
      fmt::arg("stretching", material.stretching_stiffness),
      fmt::arg("bending", material.bending_stiffness), fmt::arg("damping", material.damping),
      fmt::arg("follow", material.follow),
      fmt::arg("resolution",
               garment.resolution > 0
                   ? fmt::format(
                         "resolution = {:.2g}  # The mesh rides on a sheet with edges this long.\n",
                         garment.resolution)
                   : ""));
}

bool is_garment(const std::string& mesh, std::span<const SuggestedSettings> garments) {
  return std::ranges::any_of(garments, [&](const SuggestedSettings& each) {
    return each.mesh == mesh || std::ranges::count(each.joined, mesh) > 0;
  });
}

std::vector<BodyPart> body_under(const Scene& scene, const std::map<Index, LooseParts>& loose,
                                 std::span<const SuggestedSettings> garments,
                                 double metres_per_unit) {
  ClothVertices is_cloth;
  for (const auto& [node, parts] : loose) {
    if (!is_garment(scene.nodes[node].name, garments)) continue;
    // As in a bake, the pins beside the cloth are no part of the body.
    std::vector<bool>& flags = is_cloth[node] = std::vector<bool>(parts.distances.size(), false);
    for (const auto& [a, b, c] : mesh_of(scene, node).triangles) {
      if (parts.distances[a] + parts.distances[b] + parts.distances[c] > 0) {
        flags[a] = flags[b] = flags[c] = true;
      }
    }
  }
  return find_body(scene, is_cloth, metres_per_unit);
}

std::string capsules_text(const Scene& scene, std::span<const BodyPart> body,
                          double metres_per_unit) {
  const auto offset_text = [](const BonePoint& end) {
    return fmt::format("[{:.4f}, {:.4f}, {:.4f}]", end.offset.x, end.offset.y, end.offset.z);
  };
  std::string text;
  for (const ColliderSettings& collider : fit_capsules(scene, body, metres_per_unit)) {
    const auto& [ends, radii, limb, part] = std::get<CapsuleSettings>(collider.shape);
    if (radii[0] <= 0 || radii[1] <= 0) continue;
    text += fmt::format(kCapsule, in_quotes(ends[0].bone), offset_text(ends[0]),
                        offset_text(ends[1]), radii[0], radii[1]);
  }
  return text;
}

/// Returns whether `garment` adds nothing to the `earlier` ones, which may name it again or be
/// sewn to it.
bool is_set_up(const SuggestedSettings& garment, std::span<const SuggestedSettings> earlier) {
  return std::ranges::any_of(earlier, [&](const SuggestedSettings& other) {
    return (other.mesh == garment.mesh &&
            (other.materials.empty() || other.materials == garment.materials)) ||
           std::ranges::count(other.joined, garment.mesh) > 0;
  });
}

std::vector<SuggestedSettings> chosen_garments(const Scene& scene,
                                               const std::map<Index, LooseParts>& loose,
                                               const GarmentChoice& choice, double metres_per_unit,
                                               Warnings& warnings) {
  std::vector<SuggestedSettings> garments;
  const std::vector<std::string> left_out = node_names(scene, choice.left_out);
  std::vector<std::string> taken;
  const auto add = [&](const std::string& name, bool was_found) {
    for (SuggestedSettings& each :
         suggest_settings(scene, loose, name, metres_per_unit, warnings)) {
      if (is_set_up(each, garments) || std::ranges::count(left_out, each.mesh) > 0 ||
          (was_found && std::ranges::count(taken, each.mesh) > 0)) {
        continue;
      }
      if (!was_found) taken.push_back(each.mesh);
      garments.push_back(std::move(each));
    }
  };
  for (const std::string& name : choice.names) within("--cloth", [&] { add(name, false); });
  for (const Index node : choice.added) {
    if (!mesh_of(scene, node).triangles.empty()) add(scene.nodes[node].name, true);
  }
  if (choice.finds_more) {
    for (const LikelyGarment& found : find_garments(scene, loose)) add(found.cloth, true);
    if (garments.empty() && choice.left_out.empty()) {
      warnings.add(
          "--auto finds nothing that hangs loose, so only the plain skinning is baked; name a "
          "garment with --cloth, or choose its vertices in a spec");
    }
  }
  return garments;
}

}  // namespace

std::string spec_template(const Scene& scene, const GarmentChoice& choice, double metres_per_unit,
                          Warnings& warnings) {
  const std::map<Index, LooseParts> loose = find_loose_parts(scene, metres_per_unit);
  const std::vector<SuggestedSettings> garments =
      chosen_garments(scene, loose, choice, metres_per_unit, warnings);
  const bool has_body =
      loose.size() > 1 || (!loose.empty() && loose.begin()->second.body_height > 0);
  const bool has_rigid_meshes =
      !scene.skins.empty() && std::ranges::any_of(scene.mesh_nodes, [&](Index node) {
        return scene.nodes[node].skin == kNoIndex;
      });
  std::vector<BodyPart> body;
  if (has_rigid_meshes || choice.lists_capsules) {
    body = body_under(scene, loose, garments, metres_per_unit);
  }
  const Surroundings surroundings = find_surroundings(scene, body, metres_per_unit);
  std::string text = head_text(scene, metres_per_unit).append(kLooseMaps);
  for (const SuggestedSettings& garment : garments) {
    const auto carries_it = [&](const SuggestedSettings& other) {
      return other.length > 0 && std::ranges::count(other.trims, garment.mesh) > 0;
    };
    if (std::ranges::any_of(garments, carries_it)) continue;
    // Capsules cannot keep cloth under a layer that stays skinned.
    const bool is_covered = !std::ranges::all_of(
        garment.outer_layers, [&](const std::string& each) { return is_garment(each, garments); });
    const bool meets_body = (garment.meets_body || is_covered) && !choice.lists_capsules;
    const std::string_view otherwise = has_body ? "capsules" : "none";
    text += cloth_text(garment, meets_body ? "body" : otherwise,
                       surroundings_text(scene, surroundings, meets_body));
  }
  if (choice.lists_capsules) text += capsules_text(scene, body, metres_per_unit);
  return text;
}

std::string spec_template(const Scene& scene, const MeshValues& region, const std::string& map,
                          double metres_per_unit, Warnings& warnings) {
  const SuggestedSettings garment = suggest_settings(scene, region, metres_per_unit, warnings);
  return head_text(scene, metres_per_unit) +
         cloth_text(garment, scene.skins.empty() ? "none" : "capsules", "", map);
}

}  // namespace clothbake
