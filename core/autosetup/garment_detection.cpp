#include "core/autosetup/garment_detection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/base/names.h"
#include "core/geometry/adjacency.h"
#include "core/maps/welded_mesh.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

constexpr std::array<std::string_view, 21> kWords{
    "apron", "banner", "cape",   "cloak",  "cloth",  "coat", "dress",
    "flag",  "gown",   "kilt",   "mantle", "poncho", "robe", "sash",
    "scarf", "skirt",  "sleeve", "tabard", "tunic",  "veil", "loincloth"};

/// Whether the surface hangs, and ends below in a free edge that is about as wide as itself.
bool has_a_hem(const Surface& surface, float character_height) {
  Bounds bounds;
  float upright_area = 0.0F;
  float total_area = 0.0F;
  for (const Triangle& triangle : surface.triangles) {
    const Vec3 face = area_vector(surface.points, triangle);
    upright_area += std::hypot(face.x, face.z);
    total_area += glm::length(face);
    for (const Index corner : triangle) include(bounds, surface.points[corner]);
  }
  const Vec3 size = bounds.max - bounds.min;
  if (!(size.y > 0.15F * character_height && upright_area > 0.7F * total_area)) return false;

  std::vector<Triangle> links;
  for (const Edge& edge : find_edges(surface)) {
    const float height = std::max(surface.points[edge.a].y, surface.points[edge.b].y);
    if (edge.right == kNoIndex && height < bounds.min.y + 0.4F * size.y) {
      links.push_back({edge.a, edge.b, edge.b});
    }
  }
  const std::vector<Index> hem_of = connected_pieces(surface.points.size(), links);
  std::map<Index, Bounds> hems;
  for (const Triangle& link : links) {
    for (const Index end : link) include(hems[hem_of[end]], surface.points[end] * Vec3(1, 0, 1));
  }
  return std::ranges::any_of(hems, [&](const auto& hem) {
    return diagonal(hem.second) > 0.75F * std::hypot(size.x, size.z);
  });
}

/// The mesh's materials, in sets that are sewn to each other.
std::vector<std::vector<std::string>> sewn_materials(const WeldedMesh& welded) {
  const std::vector<Primitive>& primitives = mesh_of(welded).primitives;
  std::vector<Triangle> links;
  std::vector<Index> owners(welded.surface.points.size(), kNoIndex);
  for (Index index = 0; index < primitives.size(); ++index) {
    for (const Index point : vertices_of(welded.weld.point_of, primitives[index])) {
      if (owners[point] != kNoIndex && owners[point] != index) {
        links.push_back({owners[point], index, index});
      }
      owners[point] = index;
    }
  }
  const std::vector<Index> set_of = connected_pieces(primitives.size(), links);
  std::map<Index, std::set<std::string>> sets;
  for (Index index = 0; index < primitives.size(); ++index) {
    sets[set_of[index]].insert(primitives[index].material);
  }
  std::vector<std::vector<std::string>> result;
  result.reserve(sets.size());
  for (const auto& [first, names] : sets) result.emplace_back(names.begin(), names.end());
  return result;
}

void look_at(const WeldedMesh& whole, float character_height, std::vector<LikelyGarment>& found) {
  if (whole.surface.triangles.empty()) return;
  if (sounds_like_cloth(name_of(whole))) return found.push_back({name_of(whole), "its name"});
  std::vector<std::vector<std::string>> parts = sewn_materials(whole);
  if (parts.size() == 1 && has_a_hem(whole.surface, character_height)) {
    return found.push_back({name_of(whole), "it hangs, with a free hem"});
  }
  for (const std::vector<std::string>& materials : parts) {
    std::string cloth = name_of(whole);
    for (const std::string& material : materials) {
      cloth += (&material == materials.data() ? ':' : ',') + material;
    }
    if (parts.size() > 1 &&
        has_a_hem(make_welded_mesh(whole.scene, whole.node, materials, 1).surface,
                  character_height)) {
      found.push_back({cloth, "it hangs, with a free hem"});
      continue;
    }
    for (const std::string& material : materials) {
      if (sounds_like_cloth(material)) {
        found.push_back({fmt::format("{}:{}", name_of(whole), material), "its material's name"});
      }
    }
  }
}

}  // namespace

bool sounds_like_cloth(const std::string& name) {
  std::string words = " ";
  bool after_lower_case = false;
  for (const char each : name) {
    const auto letter = static_cast<unsigned char>(each);
    if (after_lower_case && std::isupper(letter) != 0) words += ' ';
    words += std::isalpha(letter) != 0 ? each : ' ';
    after_lower_case = std::islower(letter) != 0;
  }
  words = lower_case(words) + ' ';
  return std::ranges::any_of(kWords, [&](std::string_view word) {
    return matches(fmt::format("* {} *", word), words) ||
           matches(fmt::format("* {}s *", word), words);
  });
}

std::vector<LikelyGarment> find_garments(const Scene& scene,
                                         const std::map<Index, LooseParts>& loose) {
  std::vector<LikelyGarment> found;
  std::vector<WeldedMesh> others;
  Bounds bounds;
  for (const Index node : finest_levels(scene, scene.mesh_nodes)) {
    const LooseParts& parts = loose.at(node);
    const std::string& name = scene.nodes[node].name;
    const bool is_loose = !is_all_zero(parts.distances) && parts.carrier == kNoIndex;
    if (parts.body_height == 0) {
      WeldedMesh welded = make_welded_mesh(scene, node, {}, 1);
      include(bounds, bounds_of(welded.surface.points));
      if (is_loose) others.push_back(std::move(welded));
    } else if (is_loose && (parts.is_sure || sounds_like_cloth(name))) {
      found.push_back({name, "it hangs loose"});
    }
  }
  for (const WeldedMesh& welded : others) look_at(welded, bounds.max.y - bounds.min.y, found);
  return found;
}

}  // namespace clothbake
