// Weight maps as the user describes them. A map is one number for each vertex of a mesh. Lengths
// are metres in the bind shape.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/image.h"
#include "core/maps/vertex_table.h"
#include "core/scene/scene.h"

namespace clothbake {

struct MapSpec;
using MapPointer = std::shared_ptr<const MapSpec>;

/// What a file holds, fetched only if it is needed.
template <class Content>
struct Linked {
  std::string name;
  std::function<const Content&()> get;
};

/// The same value everywhere.
struct ConstantSource {
  float value = 0.0F;
};

/// Another map, by its name.
struct NamedSource {
  std::string name;
};

/// The sum of a vertex's skin weights over some bones.
struct BoneSource {
  std::vector<std::string> names;
  std::size_t expand_leaf = 999;  ///< Each brings its descendants to this depth,
  std::size_t expand_root = 0;    ///< and its ancestors to this height.
};

/// The numbers that the user has in mind. Colours are painted in sRGB, and an FBX stores them so;
/// a glTF stores them linear.
enum class ColorSpace { kLinear, kSrgb, kAsStored };

/// A painted attribute or colour set.
struct AttributeSource {
  std::string name;  ///< Empty: the one that a mask file holds.
  std::size_t channel = 0;
  ColorSpace color_space = ColorSpace::kAsStored;
};

struct TextureSource {
  Linked<Image> image;
  std::size_t uv = 0;
  std::size_t channel = 0;
};

struct TableSource {
  Linked<VertexTable> table;
};

struct VertexSource {
  std::vector<Index> vertices;
  std::optional<std::size_t> primitive;  ///< Unset: they are counted through the whole mesh.
};

/// 1 within `radius` of a box, which for a sphere is a point. Beyond, it falls linearly to 0.
struct ShapeSource {
  Bounds box;
  float radius = 0.0F;
  float falloff = 0.0F;
};

struct MaterialSource {
  std::vector<std::string> names;
};

struct GradientSource {
  Vec3 from;
  Vec3 to;
};

/// 1 where the garment is fastened to the character.
struct AttachedSource {};

/// The distance along the surface from where `from` is at least 0.5, scaled to 0..1.
struct DistanceSource {
  MapPointer from;
};

enum class Combination { kSum, kProduct, kMin, kMax };

struct CombinedSource {
  Combination combination = Combination::kSum;
  std::vector<MapSpec> maps;  ///< At least one.
};

using MapSource =
    std::variant<ConstantSource, NamedSource, BoneSource, AttributeSource, TextureSource,
                 TableSource, VertexSource, ShapeSource, MaterialSource, GradientSource,
                 AttachedSource, DistanceSource, CombinedSource>;

/// A source, where to take it from, and the changes to it in the order that they are made.
struct MapSpec {
  MapSource source;
  std::optional<Linked<Scene>> model;  ///< Unset: the character itself.
  std::string mesh;                    ///< Empty: the mesh itself, or another of its levels.
  std::optional<Vec3> facing;
  bool invert = false;
  float grow = 0.0F;  ///< Below 0 it shrinks.
  float smooth = 0.0F;
  std::optional<std::array<float, 2>> range;  ///< What 0 and 1 become.
  std::string place;                          ///< Where the user wrote it, for messages.
};

inline MapSpec constant_map(float value) { return {.source = ConstantSource{value}}; }

using NamedMaps = std::map<std::string, MapSpec>;
using WeightMap = std::vector<float>;

/// from + share × (to - from), in which 0 × infinity is 0.
inline float blend(float from, float to, float share) {
  if (share == 0 || from == to) return from;
  if (share == 1) return to;
  return std::isinf(from) ? from * (1 - share) : from + share * (to - from);
}

inline bool is_all_zero(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return value == 0; });
}

/// A map on one mesh node.
struct MeshValues {
  Index node = 0;
  WeightMap values;
};

}  // namespace clothbake
