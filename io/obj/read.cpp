#include "io/obj/read.h"

#include "core/geometry/surface.h"
#include "core/geometry/triangulate.h"
#include "core/geometry/weld.h"
#include "core/maps/painted.h"
#include "core/scene/levels.h"
#include "core/scene/tree.h"
#include "io/model/polygon_mesh.h"
#include "io/obj/materials.h"
#include "io/platform/text_encoding.h"

namespace clothbake::obj {
namespace {

std::span<const Corner> corners_of(const File& file, const Face& face) {
  return std::span(file.corners).subspan(face.first_corner, face.corner_count);
}

/// Returns for each object its points, in order: those of its faces, and those that stand under its
/// name and that no face uses.
std::vector<std::vector<Index>> points_of_objects(const File& file) {
  std::vector<bool> is_used(file.points.size(), false);
  for (const Corner& corner : file.corners) is_used[corner.point] = true;
  std::vector<std::vector<Index>> lists(file.objects.size());
  Index point = 0;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (file.objects[i].faces.empty()) continue;
    std::vector<Index>& own = lists[i];
    for (const Face& face : file.objects[i].faces) {
      for (const Corner& corner : corners_of(file, face)) own.push_back(corner.point);
    }
    for (; point < (i + 1 < lists.size() ? file.objects[i + 1].first_point : is_used.size());
         ++point) {
      if (!is_used[point]) own.push_back(point);
    }
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
  }
  return lists;
}

/// Returns the attributes at `corners`. A normal that the file lacks is that of the smooth surface.
std::vector<Attribute> attributes_at(const File& file, std::span<const Corner> corners,
                                     std::span<const Vec3> smooth_normals) {
  Attribute normals{"NORMAL", 3};
  Attribute uvs{uv_name(0), 2};
  Attribute colours{colour_name(0), 3};
  bool has_uvs = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner& corner = corners[i];
    const Vec3 normal = unit_or(corner.normal == kNoIndex ? Vec3(0) : file.normals[corner.normal],
                                smooth_normals[i]);
    normals.values.insert(normals.values.end(), {normal.x, normal.y, normal.z});
    const Vec3 uv = corner.uv == kNoIndex ? Vec3(0) : file.uvs[corner.uv];
    uvs.values.insert(uvs.values.end(), {uv.x, 1 - uv.y});
    has_uvs = has_uvs || corner.uv != kNoIndex;
    if (file.colours.empty()) continue;
    const Vec3 colour = glm::clamp(file.colours[corner.point], 0.0F, 1.0F);
    colours.values.insert(colours.values.end(), {colour.r, colour.g, colour.b});
  }
  std::vector<Attribute> attributes;
  if (!file.colours.empty()) attributes.push_back(std::move(colours));
  attributes.push_back(std::move(normals));
  if (has_uvs) attributes.push_back(std::move(uvs));
  return attributes;
}

/// Returns for each corner the normal of the surface with its seams welded.
std::vector<Vec3> smooth_normals(std::span<const Vec3> points, std::span<const Index> corner_points,
                                 const std::map<Index, std::vector<Triangle>>& by_material) {
  const Weld welded = weld(points);
  const auto point_at = [&](Index corner) {
    return welded.first_vertex[welded.point_of[corner_points[corner]]];
  };
  std::vector<Triangle> all;
  for (const auto& [material, triangles] : by_material) {
    for (const auto& [a, b, c] : triangles) all.push_back({point_at(a), point_at(b), point_at(c)});
  }
  const std::vector<Vec3> at_points = point_normals(points, all);
  std::vector<Vec3> normals(corner_points.size());
  for (Index corner = 0; corner < normals.size(); ++corner) {
    normals[corner] = at_points[point_at(corner)];
  }
  return normals;
}

Mesh make_mesh(const File& file, const Object& object, std::span<const Index> own_points,
               gltf::MaterialSet& materials) {
  std::vector<Vec3> points(own_points.size());
  std::ranges::transform(own_points, points.begin(), [&](Index each) { return file.points[each]; });
  std::vector<Corner> corners;
  std::vector<Index> corner_points;
  std::map<Index, std::vector<Triangle>> by_material;
  std::vector<Vec3> outline;
  std::vector<Index> sizes;
  for (const Face& face : object.faces) {
    const auto first = static_cast<Index>(corners.size());
    outline.clear();
    for (const Corner& corner : corners_of(file, face)) {
      corners.push_back(corner);
      outline.push_back(file.points[corner.point]);
      corner_points.push_back(static_cast<Index>(
          std::ranges::lower_bound(own_points, corner.point) - own_points.begin()));
    }
    sizes.push_back(static_cast<Index>(outline.size()));
    for (const auto& [a, b, c] : triangulate(outline)) {
      by_material[face.material].push_back({first + a, first + b, first + c});
    }
  }
  const std::vector<Attribute> attributes =
      attributes_at(file, corners, smooth_normals(points, corner_points, by_material));
  std::vector<MaterialTriangles> parts;
  parts.reserve(by_material.size());
  auto& numbers = materials.materials.emplace_back();
  for (auto& [material, triangles] : by_material) {
    numbers.push_back(material == kNoIndex ? std::nullopt : std::optional<std::size_t>(material));
    parts.push_back({material == kNoIndex ? "" : file.materials[material], std::move(triangles)});
  }
  PolygonCorners polygons{points, corner_points, attributes, {}, sizes};
  if (!file.colours.empty()) polygons.colours[0] = "";
  return make_polygon_mesh(polygons, parts, materials.json.contains("textures") ? 1 : 0);
}

}  // namespace

Character read(const Path& path, ByteView text, const ReadOptions& options, Warnings& warnings) {
  const File file = parse(text);
  const AllowedPaths allowed_paths(path, options.allowed_folders);
  std::vector<Path> libraries;
  gltf::MaterialSet materials = read_materials(file, path, allowed_paths, libraries, warnings);
  const std::vector<std::vector<Index>> points = points_of_objects(file);
  Scene scene;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Object& object = file.objects[i];
    if (object.faces.empty()) continue;
    const std::string name = object.name.empty() ? as_utf8(path.stem().string()) : object.name;
    scene.mesh_nodes.push_back(
        add_node(scene, {.name = name, .mesh = static_cast<Index>(scene.meshes.size())}));
    scene.meshes.push_back(make_mesh(file, object, points[i], materials));
  }
  if (scene.meshes.empty()) fail(Fault::kInput, "it has no faces; export it again as polygons");
  scene.shown_nodes = scene.parents_first;
  scene.source_scene = 0;
  sort_and_group_mesh_nodes(scene);
  const auto document = gltf::encode_scene(scene, std::move(materials), path, allowed_paths);
  std::vector<Path> files = gltf::files_of(*document);
  files.insert(files.end(), libraries.begin(), libraries.end());
  return {std::move(scene), document, std::move(files)};
}

}  // namespace clothbake::obj
