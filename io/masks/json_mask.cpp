#include "io/masks/json_mask.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "core/scene/listing.h"
#include "io/files/json.h"

namespace clothbake {
namespace {

constexpr int kMaskVersion = 1;

const Json& list_at(const Json& holder, const char* key) {
  const Json& list = member(holder, key);
  if (!list.is_array()) {
    fail(Fault::kInput, "the list {} is missing; it is not a mask that clothbake wrote",
         in_quotes(key));
  }
  return list;
}

void read_mask_mesh(const Json& mesh, VertexTable& table) {
  const Json& name = member(mesh, "node");
  if (!name.is_string()) fail(Fault::kInput, "each of the meshes needs a \"node\", with its name");
  std::vector<TableRow>& rows = table.rows[name.get<std::string>()];
  Index primitive = 0;
  for (const Json& each : list_at(mesh, "primitives")) {
    Index vertex = 0;
    for (const Json& value : list_at(each, "values")) {
      if (!value.is_number() && value != "inf" && value != "-inf") {
        fail(Fault::kInput, "value {} of primitive {} of {} must be a number", vertex, primitive,
             in_quotes(name.get<std::string>()));
      }
      const float infinity = value == "inf" ? kInfinity : -kInfinity;
      rows.push_back(
          {primitive, vertex++, value.is_number() ? to_float(value.get<double>()) : infinity});
    }
    ++primitive;
  }
}

}  // namespace

// The JSON is streamed, with each float in its shortest exact form.
void write_json_mask(const Scene& scene, std::span<const MeshValues> meshes, OutputFile& file) {
  file.write(fmt::format("{{\n\"version\": {},\n\"meshes\": [", kMaskVersion));
  for (const MeshValues& mesh : meshes) {
    file.write(fmt::format("{}\n  {{\"node\": {}, \"primitives\": [",
                           &mesh == meshes.data() ? "" : ",",
                           Json(scene.nodes[mesh.node].name).dump()));
    const char* before_primitive = "";
    const std::vector<float> values = to_listed(mesh_of(scene, mesh.node), mesh.values);
    for (const Primitive& primitive : listed_primitives(mesh_of(scene, mesh.node))) {
      file.write(fmt::format("{}\n    {{\"values\": [", std::exchange(before_primitive, ",")));
      const char* before_value = "";
      for (const float value : vertices_of(values, primitive)) {
        file.write(std::exchange(before_value, ","));
        file.write(std::isinf(value) ? fmt::format("\"{}\"", value) : fmt::format("{}", value));
      }
      file.write("]}");
    }
    file.write("]}");
  }
  file.write("]\n}\n");
}

VertexTable parse_json_mask(std::string_view text, const std::string& file) {
  return within(file, [&] {
    const Json json = parse_json(text);
    if (const Json& version = member(json, "version");
        version.is_number() && version > kMaskVersion) {
      fail(Fault::kInput, "this clothbake reads masks up to version {}; use a newer one",
           kMaskVersion);
    }
    VertexTable table{.file = file};
    for (const Json& mesh : list_at(json, "meshes")) read_mask_mesh(mesh, table);
    return table;
  });
}

}  // namespace clothbake
