#include <draco/compression/decode.h>

#include "core/base/names.h"
#include "core/base/vectors.h"
#include "io/gltf/components.h"
#include "io/gltf/compression.h"
#include "io/gltf/constants.h"

namespace clothbake::gltf {
namespace {

void fill_accessor(std::size_t index, std::size_t count, Bytes bytes, Json view,
                   Document& document) {
  Json& accessor = document.json["accessors"][index];
  accessor["count"] = count;
  accessor["bufferView"] = document.views.size();
  accessor.erase("byteOffset");
  document.json["bufferViews"].push_back(std::move(view));
  document.views.emplace_back();
  give_own_buffer(document.views.size() - 1, std::move(bytes), document);
}

void fill_indices(const draco::Mesh& mesh, std::size_t accessor, Document& document) {
  std::vector<Index> indices;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  }
  Json& json = document.json["accessors"][accessor];
  json.update(describe(kUnsignedInt, "SCALAR", indices.size()));
  json.erase("min");
  json.erase("max");
  fill_accessor(accessor, indices.size(), Bytes(bytes_of(indices)), {{"target", kIndexData}},
                document);
}

void fill_attribute(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                    std::size_t accessor, Document& document) {
  Json& json = document.json["accessors"][accessor];
  const bool has_bounds = json.erase("min") + json.erase("max") > 0;
  const std::size_t channels = attribute.num_components();
  if (channels < 1 || channels > 4 || json["type"] != vector_type(channels)) {
    fail(Fault::kInput, "accessors[{}] does not fit its Draco data; compress it again", accessor);
  }
  with_component(json["componentType"], [&]<class Number>(Number) {
    const std::size_t stride = (channels * sizeof(Number) + 3) / 4 * 4;
    std::vector<Number> numbers(mesh.num_points() * stride / sizeof(Number));
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      attribute.ConvertValue(attribute.mapped_index(point),
                             &numbers[point.value() * stride / sizeof(Number)]);
    }
    // Recompute the bounds, since those in the file are padded for the compression's error.
    for (std::size_t axis = 0; has_bounds && !numbers.empty() && axis < channels; ++axis) {
      Number least = numbers[axis];
      Number most = least;
      for (std::size_t i = axis; i < numbers.size(); i += stride / sizeof(Number)) {
        least = std::min(least, numbers[i]);
        most = std::max(most, numbers[i]);
      }
      json["min"].push_back(least);
      json["max"].push_back(most);
    }
    fill_accessor(accessor, mesh.num_points(), Bytes(bytes_of(numbers)),
                  {{"byteStride", stride}, {"target", kVertexData}}, document);
  });
}

void decode_primitive(Json& primitive, Document& document, Budget& budget) {
  const Json extension = take_extension(primitive, kDraco);
  if (extension.is_null()) return;
  const ByteView packed = document.views[extension["bufferView"]];
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    fail(Fault::kInput, "its Draco data is damaged ({}); compress it again",
         decoded.status().error_msg());
  }
  const draco::Mesh& mesh = *decoded.value();
  budget.spend(mesh.num_faces(), sizeof(Triangle));
  budget.spend(mesh.num_points(), extension["attributes"].size() * sizeof(Vec4));

  if (!primitive.contains("indices")) {
    primitive["indices"] = document.json["accessors"].size();
    document.json["accessors"].push_back(Json::object());
  }
  primitive.erase("mode");  // Strips come out as triangles.
  fill_indices(mesh, primitive["indices"], document);
  for (const auto& each : extension["attributes"].items()) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(each.value());
    if (attribute == nullptr) {
      fail(Fault::kInput, "its Draco data has no {}; compress it again", in_quotes(each.key()));
    }
    if (!primitive["attributes"].contains(each.key())) continue;
    fill_attribute(mesh, *attribute, primitive["attributes"][each.key()], document);
  }
}

}  // namespace

void decode_draco(Document& document, Budget& budget) {
  for (std::size_t mesh = 0; mesh < member(document.json, "meshes").size(); ++mesh) {
    for (Json& primitive : document.json["meshes"][mesh]["primitives"]) {
      within(fmt::format("meshes[{}]", mesh),
             [&] { decode_primitive(primitive, document, budget); });
    }
  }
}

}  // namespace clothbake::gltf
