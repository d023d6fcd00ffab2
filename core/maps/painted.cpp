#include "core/maps/painted.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/faces.h"

namespace clothbake {
namespace {

/// Finds the attribute, which must have `channel`, and warns of primitives that lack it.
const Attribute& checked_attribute(const Scene& scene, Index node, const std::string& name,
                                   std::size_t channel, Warnings& warnings) {
  const Attribute& attribute = *find_attribute(mesh_of(scene, node), name);
  if (channel >= attribute.channels) {
    fail(Fault::kUsage, "attribute {} has only {} channel(s); choose one of those", in_quotes(name),
         attribute.channels);
  }
  for (std::size_t primitive = 0; primitive < attribute.in_primitive.size(); ++primitive) {
    if (attribute.in_primitive[primitive]) continue;
    warnings.add("primitive {} of mesh {} has no attribute {}, which counts as 0 there", primitive,
                 in_quotes(scene.nodes[node].name), in_quotes(name));
  }
  return attribute;
}

}  // namespace

std::string attribute_name(const Scene& scene, const AttributeSource& source) {
  std::vector<std::string> names = attribute_names(scene);
  const std::string wanted = source.name.empty() ? kMaskAttribute : source.name;
  if (has_attribute(scene, wanted)) {
    return source.name.empty() ? kMaskAttribute : source.name;
  }
  if (!source.name.empty()) {
    fail(Fault::kUsage, "no mesh has an attribute named {}; {}", in_quotes(wanted),
         suggestion(wanted, names));
  }
  std::erase_if(names, [](const std::string& name) { return name.starts_with("TEXCOORD_"); });
  if (names.size() != 1) {
    fail(Fault::kUsage, "say with `attribute` which of the file's attributes to read; {}",
         suggestion(wanted, names));
  }
  return names.front();
}

WeightMap attribute_values(const Scene& scene, Index node, const AttributeSource& source,
                           Warnings& warnings) {
  const std::string name = attribute_name(scene, source);
  const Attribute& attribute = checked_attribute(scene, node, name, source.channel, warnings);
  WeightMap values;
  for (std::size_t i = source.channel; i < attribute.values.size(); i += attribute.channels) {
    const float value = attribute.values[i];
    if (std::isnan(value)) {
      fail(Fault::kInput, "attribute {} is not a number at vertex {} of mesh {}; paint it again",
           in_quotes(name), values.size(), in_quotes(scene.nodes[node].name));
    }
    // glTF has no infinity, and a mask file holds the largest float in its place.
    const bool is_largest = std::abs(value) == std::numeric_limits<float>::max();
    if (source.color_space == (attribute.is_srgb ? ColorSpace::kLinear : ColorSpace::kSrgb)) {
      values.push_back(attribute.is_srgb ? from_srgb(value) : to_srgb(value));
    } else {
      values.push_back(value * (is_largest ? 2.0F : 1.0F));
    }
  }
  return values;
}

WeightMap texture_values(const Scene& scene, Index node, const TextureSource& source,
                         Warnings& warnings) {
  const std::string name = uv_name(source.uv);
  const Attribute& uvs = checked_attribute(scene, node, name, 1, warnings);
  const Image& image = source.image.get();
  const Mesh& mesh = mesh_of(scene, node);
  const std::vector<Vec2> own = transformed_uvs(
      mesh, source.uv, source.is_the_models ? UvTransforms::kAll : UvTransforms::kDequantising);
  // A vertex on the border of a tile belongs to the side that its triangles are on.
  std::vector<Vec2> places = own;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec2 tile = glm::floor((own[a] + own[b] + own[c]) / 3.0F);
    for (const Index vertex : {a, b, c}) {
      const Vec2 in_tile = own[vertex] - tile;
      const Vec2 clamped = glm::clamp(in_tile, 0.0F, 1.0F);
      places[vertex] =
          glm::mix(in_tile, clamped, glm::lessThan(glm::abs(in_tile - clamped), Vec2(kUvSlop)));
    }
  }
  WeightMap values(vertex_count(mesh), 0.0F);
  for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
    if (!uvs.in_primitive[index]) continue;
    std::ranges::transform(
        vertices_of(places, mesh.primitives[index]),
        vertices_of(values, mesh.primitives[index]).begin(),
        [&](const Vec2& place) { return sample(image, place)[static_cast<int>(source.channel)]; });
  }
  return values;
}

}  // namespace clothbake
