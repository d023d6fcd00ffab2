#include "io/gltf/write/add_attribute.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "io/gltf/write/builder.h"
#include "io/gltf/write/copy_document.h"

namespace clothbake::gltf {
namespace {

std::optional<unsigned> colour_set(std::string_view name) {
  constexpr std::string_view kPrefix = "COLOR_";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  const std::optional<unsigned> set = parse_number<unsigned>(name.substr(kPrefix.size()));
  return set && name == fmt::format("{}{}", kPrefix, *set) ? set : std::nullopt;
}

/// Adds an accessor for the values, clamped: glTF allows no infinity, and colours only from 0 to 1.
std::size_t add_values(std::span<const float> values, bool as_colour, Builder& builder) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  std::vector<float> numbers;
  for (const float value : values) {
    numbers.insert(
        numbers.end(), as_colour ? 3 : 1,
        as_colour ? std::clamp(value, 0.0F, 1.0F) : std::clamp(value, -kLargest, kLargest));
  }
  return builder.add_floats(numbers, as_colour ? 3 : 1);
}

void add_to_mesh(const Scene& scene, const MeshValues& map, const std::string& name, Json& mesh,
                 Builder& builder, Warnings& warnings) {
  const std::string node = in_quotes(scene.nodes[map.node].name);
  const std::optional<unsigned> set = colour_set(name);
  if (const auto [low, high] = std::ranges::minmax(map.values); set && (low < 0 || high > 1)) {
    warnings.add(
        "a colour holds 0 to 1, but the map runs from {:g} to {:g} on {}; it is cut off there", low,
        high, node);
  }
  const std::vector<Primitive>& primitives = mesh_of(scene, map.node).primitives;
  for (std::size_t index = 0; index < primitives.size(); ++index) {
    if (primitives[index].vertex_count == 0) continue;
    Json& attributes = mesh["primitives"][index]["attributes"];
    if (set && *set > 0 && !attributes.contains(fmt::format("COLOR_{}", *set - 1))) {
      fail(Fault::kUsage,
           "mesh {} has no COLOR_{}, and glTF allows no gap before {}; use a lower number", node,
           *set - 1, name);
    }
    if (attributes.contains(name)) {
      warnings.add("the map takes the place of the attribute {} of {}", in_quotes(name), node);
    }
    attributes[name] =
        add_values(vertices_of(map.values, primitives[index]), set.has_value(), builder);
  }
}

}  // namespace

void check_attribute_name(const std::string& name) {
  const bool is_plain =
      std::ranges::all_of(name, [](char each) { return each >= ' ' && each <= '~'; });
  if (is_plain && (name.starts_with('_') || colour_set(name))) return;
  fail(Fault::kUsage,
       "--attribute {}: glTF takes COLOR_0 and the like, or an ASCII name that starts with _, such "
       "as _PIN",
       in_quotes(name));
}

std::vector<OutputFile> write_with_attribute(const Path& path, const Character& character,
                                             std::span<const MeshValues> meshes,
                                             const std::string& name, Warnings& warnings) {
  const Document& source = *character.document;
  Builder builder(path);
  copy_document(source, Images::kLinked, builder, warnings);
  std::map<Index, const WeightMap*> written;
  for (const MeshValues& map : meshes) {
    const Index index = character.scene.nodes[map.node].mesh;
    const auto [earlier, is_first] = written.emplace(index, &map.values);
    if (!is_first && *earlier->second == map.values) continue;
    Json mesh = source.json["meshes"][index];
    add_to_mesh(character.scene, map, name, mesh, builder, warnings);
    // Nodes that share a mesh but differ in the map each need their own.
    if (is_first) {
      builder.json()["meshes"][index] = mesh;
    } else {
      const std::size_t copy = builder.add("meshes", mesh);
      builder.json()["nodes"][map.node]["mesh"] = copy;
    }
  }
  return builder.finish();
}

}  // namespace clothbake::gltf
