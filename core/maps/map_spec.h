// Weight maps as the user describes them, before `MapEvaluator` computes them. A weight map is one
// number for each vertex of a mesh. Lengths and positions are metres in the bind shape.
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

/// A reference to an external file, whose content is loaded only when `get` is called.
template <class Content>
struct Linked {
  std::string name;
  std::function<const Content&()> get;
};

/// A map with the same value everywhere.
struct ConstantSource {
  float value = 0.0F;
};

/// A reference to one of the `NamedMaps`.
struct NamedSource {
  std::string name;
};

/// A bone mask: the sum of each vertex's skin weights over some bones.
struct BoneSource {
  std::vector<std::string> names;
  std::size_t expand_leaf = 999;  ///< Levels of descendants that each named bone brings.
  std::size_t expand_root = 0;    ///< Levels of ancestors that each named bone brings.
};

/// The colour space in which to read an attribute's values. Colours are painted in sRGB, and an FBX
/// stores them so; a glTF stores them linear.
enum class ColorSpace { kLinear, kSrgb, kAsStored };

/// A map read from one channel of a painted vertex attribute or colour set.
struct AttributeSource {
  std::string name;  ///< Empty selects the attribute that a mask file holds.
  std::size_t channel = 0;
  ColorSpace color_space = ColorSpace::kAsStored;
};

/// A map sampled from one channel of an image.
struct TextureSource {
  Linked<Image> image;
  std::size_t uv = 0;  ///< The index of the UV set.
  std::size_t channel = 0;
  /// Whether the image is one of the model's, and so lies on the mesh as its material places it.
  bool is_the_models = false;
};

/// A map read from a file that lists values by vertex.
struct TableSource {
  Linked<VertexTable> table;
};

/// A map that is 1 at the listed vertices, in the file's numbering, and 0 elsewhere.
struct VertexSource {
  std::vector<Index> vertices;
  /// The primitive that `vertices` index into. If unset, they count through the whole mesh.
  std::optional<std::size_t> primitive;
};

/// A map that is 1 within `radius` of `box`, and falls linearly to 0 over `falloff` beyond that. A
/// sphere has a single point as its box.
struct ShapeSource {
  Bounds box;
  float radius = 0.0F;
  float falloff = 0.0F;
};

/// A map that is 1 on the primitives whose materials match any of the names or patterns.
struct MaterialSource {
  std::vector<std::string> names;
};

/// A linear ramp from 0 at `from` to 1 at `to`, clamped beyond them.
struct GradientSource {
  Vec3 from;
  Vec3 to;
};

/// A map that is 1 where the garment is attached to the character; see pin_detection.h.
struct AttachedSource {};

/// A map of the geodesic distance from where `from` is at least 0.5, normalised to 0..1.
struct DistanceSource {
  MapPointer from;
};

/// What the automatic set-up would let swing. core/autosetup provides the function.
struct LooseSource {
  /// Returns each vertex's distance along the cloth from where it is held, in metres.
  std::function<std::vector<float>(const Scene&, Index node, double metres_per_unit)> distances;
  bool gives_distance = false;  ///< If false, the map is 1 wherever that distance is above 0.
};

/// 1 on the connected piece that is nearest to a place, and 0 on the others.
struct PieceSource {
  Vec3 at{0};
  bool ends_at_uv_seams = false;  ///< Whether the piece is a UV island.
  std::size_t uv = 0;             ///< The UV set of that island.
};

enum class Combination { kSum, kProduct, kMin, kMax };

/// A map that combines other maps vertex by vertex.
struct CombinedSource {
  Combination combination = Combination::kSum;
  std::vector<MapSpec> maps;  ///< At least one.
};

using MapSource =
    std::variant<ConstantSource, NamedSource, BoneSource, AttributeSource, TextureSource,
                 TableSource, VertexSource, ShapeSource, MaterialSource, GradientSource,
                 AttachedSource, DistanceSource, CombinedSource, LooseSource, PieceSource>;

/// A weight map's full description: its source, the mesh to read that on, and the modifiers from
/// `facing` to `range`, which apply in the order of the fields.
struct MapSpec {
  MapSource source;
  std::optional<Linked<Scene>> model;  ///< The file to read the source on; if unset, the character.
  /// The mesh to read the source on. Empty means the target mesh itself, or another of its LODs.
  std::string mesh;
  /// If set, the map is 0 where the surface does not face this direction.
  std::optional<Vec3> facing;
  bool invert = false;  ///< Whether each value becomes 1 minus itself.
  float grow = 0.0F;    ///< The dilation radius in metres; a negative one erodes.
  float smooth = 0.0F;  ///< The smoothing radius in metres; 0 for none.
  std::optional<std::array<float, 2>> range;  ///< The values that 0 and 1 are remapped to.
  std::string place;                          ///< Where the user wrote it, for messages.
  /// If set, values from this up become 1 and the rest 0, after `invert` and before `grow`.
  std::optional<float> threshold;
};

inline MapSpec constant_map(float value) { return {.source = ConstantSource{value}}; }

using NamedMaps = std::map<std::string, MapSpec>;
/// One value for each vertex of a mesh.
using WeightMap = std::vector<float>;

/// Returns from + share × (to - from), taking 0 × infinity as 0.
inline float blend(float from, float to, float share) {
  if (share == 0 || from == to) return from;
  if (share == 1) return to;
  return std::isinf(from) ? from * (1 - share) : from + share * (to - from);
}

inline bool is_all_zero(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return value == 0; });
}

/// A weight map together with the mesh node that it belongs to.
struct MeshValues {
  Index node = 0;
  WeightMap values;
};

}  // namespace clothbake
