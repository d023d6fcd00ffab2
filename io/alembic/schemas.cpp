#include "io/alembic/schemas.h"

#include <fmt/format.h>

#include "core/scene/faces.h"
#include "core/scene/listing.h"
#include "io/sinks/surface_rows.h"

namespace clothbake::alembic {
namespace {

Property array_property(std::string name, NumberType type, std::uint32_t extent, Samples samples,
                        std::string metadata = "") {
  return {std::move(name), std::move(metadata), PropertyKind::kArray, type,
          extent,          std::move(samples)};
}

Property box_property(std::string name, Samples samples) {
  return {std::move(name),   "interpretation=box", PropertyKind::kScalar, NumberType::kDouble, 6,
          std::move(samples)};
}

/// Returns a parameter that has a value for each render vertex, and an index for each corner.
Property corner_parameter(std::string name, std::string_view meaning, std::uint32_t extent,
                          Samples values, Samples indices) {
  const std::string metadata = fmt::format(
      "arrayExtent=1;geoScope=fvr;interpretation={};isGeomParam=true;podExtent={};podName=float32_"
      "t",
      meaning, extent);
  return {
      .name = std::move(name),
      .metadata = metadata,
      .members = {array_property(".vals", NumberType::kFloat, extent, std::move(values), metadata),
                  array_property(".indices", NumberType::kUint32, 1, std::move(indices))}};
}

Object schema_object(std::string name, std::string_view schema, const char* compound,
                     std::vector<Property> members) {
  const bool is_geometry = !members.empty();
  const std::string metadata =
      fmt::format("schema={}{}", schema, is_geometry ? ";schemaBaseType=AbcGeom_GeomBase_v1" : "");
  Object object{std::move(name),
                fmt::format("{};schemaObjTitle={}:{}", metadata, schema, compound)};
  object.properties.push_back(
      {.name = compound, .metadata = metadata, .members = std::move(members)});
  return object;
}

/// Reverses each face's corners, since Alembic's run clockwise.
void reverse_faces(Polygons& faces) {
  auto first = faces.vertices.begin();
  for (const Index size : faces.sizes) {
    std::reverse(first, first + size);
    first += size;
  }
}

void add_uv_sets(const Mesh& mesh, const Samples& corners, ArchiveWriter& archive,
                 std::vector<Property>& members) {
  Property further{.name = ".arbGeomParams"};
  for (std::size_t set = 0;; ++set) {
    const std::vector<float> uvs = upward_uvs(mesh, set);
    if (uvs.empty()) break;
    (set == 0 ? members : further.members)
        .push_back(corner_parameter(set == 0 ? "uv" : fmt::format("uv{}", set), "vector", 2,
                                    archive.constant(bytes_of(uvs)), corners));
  }
  if (!further.members.empty()) members.push_back(std::move(further));
}

}  // namespace

std::string object_name(std::string name, std::set<std::string>& taken) {
  std::ranges::replace(name, '/', '_');
  if (name.empty()) name = "default";
  std::string unique = name;
  for (int number = 2; !taken.insert(unique).second; ++number) {
    unique = fmt::format("{}_{}", name, number);
  }
  return unique;
}

void add_bounds(const Bounds& bounds, ArchiveWriter& archive, Samples& samples) {
  archive.add_sample(bytes_of(std::array{DVec3(bounds.min), DVec3(bounds.max)}), samples);
}

Object mesh_object(const Mesh& mesh, const MeshPlacement& placement, MeshSamples samples,
                   ArchiveWriter& archive) {
  Polygons faces = faces_of(mesh, true);
  if (!placement.is_mirrored) reverse_faces(faces);
  const Samples corners = archive.constant(bytes_of(faces.vertices));
  for (Index& vertex : faces.vertices) vertex = listed_vertex(mesh, vertex);
  const auto integers = [&](const char* name, std::span<const Index> values) {
    return array_property(name, NumberType::kInt32, 1, archive.constant(bytes_of(values)));
  };
  std::vector<Property> members{
      box_property(".selfBnds", std::move(samples.bounds)),
      array_property("P", NumberType::kFloat, 3, std::move(samples.points),
                     "geoScope=vtx;interpretation=point"),
      integers(".faceIndices", faces.vertices), integers(".faceCounts", faces.sizes),
      array_property(".velocities", NumberType::kFloat, 3, std::move(samples.velocities),
                     "interpretation=vector")};
  if (!samples.normals.blobs.empty()) {
    members.push_back(corner_parameter("N", "normal", 3, std::move(samples.normals), corners));
  }
  add_uv_sets(mesh, corners, archive, members);
  Object shape =
      schema_object(placement.name + "Shape", "AbcGeom_PolyMesh_v1", ".geom", std::move(members));

  Samples no_bounds;
  add_bounds({}, archive, no_bounds);
  std::set<std::string> taken;
  for (const auto& [material, own] : faces_by_material(mesh, faces)) {
    shape.children.push_back(
        schema_object(object_name(material, taken), "AbcGeom_FaceSet_v1", ".faceset",
                      {box_property(".selfBnds", no_bounds), integers(".faces", own)}));
  }
  Object transform = schema_object(placement.name, "AbcGeom_Xform_v3", ".xform", {});
  if (!placement.is_visible) {
    transform.properties.push_back({"visible", "", PropertyKind::kScalar, NumberType::kInt8, 1,
                                    archive.constant(Bytes(1, '\0'))});
  }
  transform.children.push_back(std::move(shape));
  return transform;
}

Object top_object(std::vector<Object> children, Samples bounds) {
  return {.properties = {box_property(".childBnds", std::move(bounds))},
          .children = std::move(children)};
}

}  // namespace clothbake::alembic
