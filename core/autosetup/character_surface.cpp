#include "core/autosetup/character_surface.h"

#include "core/base/cancellation.h"
#include "core/geometry/seams.h"
#include "core/maps/welded_mesh.h"
#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

void append_node(const WeldedMesh& welded, const std::vector<bool>& is_joint,
                 CharacterSurface& whole) {
  const auto first = static_cast<Index>(whole.surface.points.size());
  const std::vector<Index> bones = palette_nodes(welded.scene, welded.node);
  std::vector<int> depths(bones.size(), 0);
  for (std::size_t entry = 0; entry < bones.size(); ++entry) {
    for (Index node = bones[entry]; node != kNoIndex; node = welded.scene.nodes[node].parent) {
      ++depths[entry];
    }
  }
  for (const Index vertex : welded.weld.first_vertex) {
    // In a tie the deeper bone wins, since the other may be a control such as an IK target.
    std::tuple<float, int, Index> heaviest{0.0F, 0, 0};
    for_each_influence(mesh_of(welded), bones.size(), vertex, [&](Index entry, float weight) {
      heaviest = std::max(heaviest, {weight, depths[entry], entry});
    });
    whole.surface.points.push_back(welded.shape.positions[vertex]);
    whole.node_at.push_back(welded.node);
    whole.bone_at.push_back(
        carrying_joint(welded.scene, is_joint, bones[std::get<Index>(heaviest)]));
  }
  for (const auto& [a, b, c] : welded.surface.triangles) {
    whole.surface.triangles.push_back({first + a, first + b, first + c});
  }
  std::vector<Index>& points = whole.points_of_node[welded.node];
  for (const Index point : welded.weld.point_of) points.push_back(first + point);
}

/// Joins the border points that two nodes have in common, if the nodes are skinned alike.
void sew_nodes(const Scene& scene, CharacterSurface& whole) {
  Surface& surface = whole.surface;
  const Weld seams =
      sew_borders(surface, kWidestOpenSeam * diagonal(bounds_of(surface.points)) / 4);
  std::map<std::pair<Index, Index>, bool> are_alike;
  std::vector<Index> point_of(surface.points.size());
  for (Index point = 0; point < point_of.size(); ++point) {
    const Index partner = seams.first_vertex[seams.point_of[point]];
    const std::pair nodes(whole.node_at[partner], whole.node_at[point]);
    if (nodes.first != nodes.second && !are_alike.contains(nodes)) {
      are_alike[nodes] = moves_alike(scene, nodes.first, nodes.second);
    }
    point_of[point] = nodes.first != nodes.second && are_alike[nodes] ? partner : point;
  }
  surface.triangles = welded_triangles(surface.triangles, point_of);
  for (auto& [node, points] : whole.points_of_node) {
    for (Index& point : points) point = point_of[point];
  }
}

}  // namespace

std::vector<std::vector<Index>> find_characters(const Scene& scene) {
  std::vector<Triangle> links;
  for (const Skin& skin : scene.skins) {
    for (const Index joint : skin.joints) links.push_back({skin.joints.front(), joint, joint});
  }
  const std::vector<Index> rig_of = connected_pieces(scene.nodes.size(), links);
  std::map<Index, std::vector<Index>> groups;
  for (const Index node : finest_levels(scene, scene.mesh_nodes)) {
    const Index skin = skin_carrying(scene, node);
    groups[skin == kNoIndex ? kNoIndex : rig_of[scene.skins[skin].joints.front()]].push_back(node);
  }
  std::vector<std::vector<Index>> characters;
  characters.reserve(groups.size());
  for (auto& [rig, nodes] : groups) characters.push_back(std::move(nodes));
  return characters;
}

CharacterSurface make_character_surface(const Scene& scene, std::span<const Index> nodes,
                                        double metres_per_unit) {
  CharacterSurface whole;
  const std::vector<bool> is_joint = joint_flags(scene);
  for (const Index node : nodes) {
    throw_if_cancelled();
    append_node(make_welded_mesh(scene, node, {}, metres_per_unit), is_joint, whole);
  }
  if (nodes.size() > 1) sew_nodes(scene, whole);
  const auto& [points, triangles] = whole.surface;
  whole.piece_at = connected_pieces(points.size(), triangles);
  whole.area_at.resize(points.size(), 0.0F);
  for (const Triangle& triangle : triangles) {
    for (const Index corner : triangle) whole.area_at[corner] += area(points, triangle) / 3;
  }
  return whole;
}

}  // namespace clothbake
