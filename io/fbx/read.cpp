#include "io/fbx/read.h"

#include <algorithm>

#include "core/base/names.h"
#include "core/scene/levels.h"
#include "core/scene/pose.h"
#include "core/scene/tree.h"
#include "io/fbx/clips.h"
#include "io/fbx/meshes.h"
#include "io/fbx/skins.h"

namespace clothbake::fbx {
namespace {

using Geometries = std::map<const Object*, Geometry>;

/// Reads every model's geometry, and refuses too many vertices.
Geometries read_geometries(File& file, const Hierarchy& hierarchy) {
  Geometries geometries;
  std::size_t points = 0;
  for (const Object* model : hierarchy.models) {
    for (const Object* geometry : parts_of(*model, "Geometry", "Mesh")) {
      if (!geometries.contains(geometry)) {
        geometries[geometry] = within("mesh " + in_quotes(model->name),
                                      [&] { return read_geometry(file, *geometry); });
      }
      points += geometries[geometry].points.size();
      require_at_most(points, kMostVertices, "or more vertices");
    }
  }
  return geometries;
}

/// Returns the node to hold a mesh: the model's own or, if the mesh needs one to itself, a new
/// child of the same name.
Index node_for_mesh(Index model, const Transform& geometric, Scene& scene) {
  const bool is_plain = local_matrix({}, geometric) == Matrix(1.0);
  if (is_plain && scene.nodes[model].mesh == kNoIndex) return model;
  return add_node(scene,
                  {.name = scene.nodes[model].name, .parent = model, .transform = geometric});
}

/// Adds every model's meshes to the scene, and returns the sliders of their blend shapes.
std::vector<BlendChannel> add_meshes(File& file, const Hierarchy& hierarchy,
                                     const Geometries& geometries, Import& import,
                                     Materials& materials, Scene& scene, Warnings& warnings) {
  std::vector<BlendChannel> blends;
  for (Index index = 1; index < hierarchy.models.size(); ++index) {
    const Object& model = *hierarchy.models[index];
    for (const Object* geometry : parts_of(model, "Geometry", "Mesh")) {
      if (geometries.at(geometry).points.empty()) continue;
      const Transform geometric = geometric_transform(model);
      const Index node = node_for_mesh(index, geometric, scene);
      scene.nodes[node].mesh = static_cast<Index>(scene.meshes.size());
      scene.mesh_nodes.push_back(node);
      within("mesh " + in_quotes(model.name), [&] {
        scene.meshes.push_back(build_mesh(model, geometries.at(geometry), import.meshes[geometry],
                                          materials, file.budget()));
        read_skin(file, hierarchy, *geometry, local_matrix({}, geometric), node, scene, warnings);
        std::ranges::move(read_blend_shapes(file, *geometry, node, scene),
                          std::back_inserter(blends));
      });
    }
  }
  return blends;
}

/// Each child of a LOD group is a level, finest first.
void add_level_groups(const Hierarchy& hierarchy, Scene& scene) {
  std::map<Index, std::vector<Index>> groups;
  for (Index node = 1; node < hierarchy.models.size(); ++node) {
    const Index parent = hierarchy.parents[node];
    if (hierarchy.models[parent]->kind == "LodGroup") groups[parent].push_back(node);
  }
  for (const auto& [group, levels] : groups) declare_levels(levels, scene);
}

void warn_of_what_is_left_out(const File& file, const Hierarchy& hierarchy, Warnings& warnings) {
  for (const Object& object : file.objects()) {
    const std::string_view type = object.record->name;
    if (type == "Constraint" && object.kind != "Character" &&
        whole_property(object, "Active", 1) != 0) {
      warnings.add(
          "its constraints are not played; bake the animation on export, and leave them out");
    } else if (type == "Deformer" && object.kind == "VertexCacheDeformer") {
      warnings.add("its geometry caches are not played; export the skin or blend shapes instead");
    } else if (type == "Geometry" && (object.kind.ends_with("Surface") || object.kind == "Nurbs" ||
                                      object.kind == "Patch")) {
      warnings.add("its NURBS surfaces are left out; convert them to polygons before exporting");
    } else if (type == "Model" && geometry_of(object) != nullptr &&
               !hierarchy.node_of.contains(&object)) {
      warnings.add("mesh {} is not in the scene's tree, and is left out; export it again",
                   in_quotes(object.name));
    }
  }
}

}  // namespace

Character read(const Path& path, ByteView bytes, const ReadOptions& options, Warnings& warnings,
               Surfaces surfaces) {
  File file(bytes);
  Scene scene;
  Warnings own;
  const Hierarchy hierarchy = read_hierarchy(file, scene);
  const Geometries geometries = read_geometries(file, hierarchy);
  Import import;
  if (surfaces == Surfaces::kRead && !geometries.empty()) {
    import = import_surfaces(file, hierarchy, geometries);
  }
  const AllowedPaths allowed_paths(path, options.allowed_folders);
  Materials materials(import, path, allowed_paths);
  const std::vector<BlendChannel> blends =
      add_meshes(file, hierarchy, geometries, import, materials, scene, own);
  add_idle_bones(hierarchy, scene);
  add_level_groups(hierarchy, scene);
  sort_and_group_mesh_nodes(scene);
  read_clips_for(options.fps, file, hierarchy, blends, scene);
  warn_of_what_is_left_out(file, hierarchy, own);

  for (const std::string& note : own.take_notes()) warnings.note("{}: {}", path.string(), note);
  for (const std::string& message : own.take()) warnings.add("{}: {}", path.string(), message);
  const auto document =
      gltf::encode_scene(scene, std::move(materials.material_set()), path, allowed_paths);
  return {std::move(scene), document, gltf::files_of(*document)};
}

}  // namespace clothbake::fbx
