// Defines the typed settings of a bake, as the spec file and the command line give them. Lengths
// are in metres and times in seconds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/cloth/fabric.h"
#include "core/collision/obstacles.h"
#include "core/maps/map_evaluator.h"
#include "core/settings/collider_settings.h"

namespace clothbake {

/// Describes a per-vertex cloth setting: its name in the spec, its default and its valid range.
struct Coefficient {
  std::string_view name;
  float fallback;
  float lowest;
  float highest;
};

/// Indexes `kCoefficients` and any `ForCoefficients` array.
enum CoefficientIndex : std::size_t {
  kMaxDistance,
  kBias,
  kSphereRadius,
  kSphereDistance,
  kRegion,
  kStretching,  ///< `kStretching` to `kFollow` are the channels of a `VertexMaterial`.
  kBending,
  kDamping,
  kFollow
};

constexpr std::array<Coefficient, 9> kCoefficients{{
    {"max_distance", 0.2F, 0.0F, kInfinity},
    {"max_distance_bias", 0.0F, -1.0F, 1.0F},
    {"collision_sphere_radius", 0.5F, 0.0F, kInfinity},
    {"collision_sphere_distance", 0.0F, 0.0F, kInfinity},
    {"region", 1.0F, 0.0F, 1.0F},
    {"stretching_stiffness", 1.0F, 0.0F, 1.0F},
    {"bending_stiffness", 0.2F, 0.0F, 10.0F},
    {"damping", 0.1F, 0.0F, 1.0F},
    {"follow", 0.0F, 0.0F, 1.0F},
}};

/// Holds one value for each of `kCoefficients`.
template <class Value>
using ForCoefficients = std::array<Value, kCoefficients.size()>;

using CoefficientMaps = ForCoefficients<std::optional<MapSpec>>;

/// Paints over the coefficients for which it has a map: new = old + where × (value - old).
struct Stroke {
  MapSpec where = constant_map(1);
  CoefficientMaps coefficients;
};

/// Switches the cloth on or off during a clip.
struct Fade {
  /// The time in the clip at which the fade starts, in seconds.
  double at = 0.0;
  bool enabled = true;
  double over = 0.5;  ///< The fade's duration in seconds; 0 switches at once.
};

/// Selects how the body becomes colliders: not at all, as fitted capsules, or as its own meshes.
enum class Collide { kNone, kCapsules, kBody };

/// Selects where rest lengths and angles come from: the bind shape, that with the frame's morph
/// targets and scale, or the skinned shape.
enum class RestShape { kBind, kMorphed, kSkinned };

/// Holds the settings of one `[[cloth]]` table of the spec.
struct ClothSettings {
  std::string place;  ///< Where the user wrote it, for messages.
  /// Mesh node names or patterns. Each node is a garment of its own.
  std::vector<std::string> meshes;
  std::string name;  ///< The garment's name; empty uses the node's.
  /// The materials whose primitives are cloth; empty selects every primitive.
  std::vector<std::string> materials;
  /// Each coefficient's map. An unset one takes the value in `fabric`, or else its fallback.
  CoefficientMaps coefficients;
  std::vector<Stroke> strokes;
  FabricSettings fabric;
  bool use_gravity = true;
  DVec3 external_acceleration{0.0};       ///< m/s².
  DVec3 random_acceleration{0.0};         ///< m/s²: the amplitude on each axis.
  double world_velocity_scale = 0.5;      ///< Scales the air friction felt when the root moves.
  double world_acceleration_scale = 1.0;  ///< Scales the inertia felt when the root accelerates.
  /// The node whose motion is the character's; empty uses the weighted joints' common ancestor.
  std::string root;
  DVec3 travel{0.0};        ///< The velocity, in m/s, at which an in-place clip is meant to move.
  bool enabled = true;      ///< Whether the cloth is on before the first fade.
  std::vector<Fade> fades;  ///< In order of time.
  Collide collide = Collide::kNone;
  ContactMaterial contact_material;
  /// The simulated mesh's edge length in metres; 0 keeps the render mesh's edges.
  float resolution = 0.0F;
  bool refines = false;  ///< Whether the render mesh is subdivided to `resolution` too.
  std::string proxy;     ///< The name of a mesh node to simulate instead; empty for none.
  /// Whether the limits use reversed normals, for a mesh whose normals face the body.
  bool flips_normals = false;
  /// A sudden change of velocity above this, in m/s, is a teleport, which the cloth does not feel.
  double teleport_speed = 20.0;
  /// Border vertices this near are sewn into one seam. Unset, it goes by the mesh's size.
  std::optional<float> weld;
  /// Whether `meshes` are sewn into one garment, rather than each being a garment of its own.
  bool joins = false;
  std::vector<std::string> trims;  ///< Other mesh nodes, such as buttons, that ride on the cloth.
  /// Whether each panel's normals are turned away from the body, for the limits.
  bool orients_normals = false;
  /// Whether cloth that is inside a collider in the bind pose is eased out. If not, it may stay
  /// that deep inside.
  bool eases_out = true;
  std::optional<float> floor;  ///< The height of a ground plane in the world, in metres.
  bool finds_floor = false;    ///< Whether each take gets one under the character's lowest point.
  /// Whether it collides with the meshes that no bone carries, whatever `collide` says.
  bool meets_scenery = false;
  std::vector<std::string> ignored;  ///< Mesh nodes whose triangles it does not collide with.
  RestShape rest_shape = RestShape::kMorphed;
  /// Whether a dense mesh gets a sheet as fine as the fabric's folds, if `resolution` is 0.
  bool chooses_resolution = true;
};

struct Wind {
  DVec3 velocity{0.0};  ///< m/s.
  double gusts = 0.0;   ///< How much the wind varies, as a fraction of its speed.
  double drag = 1.0;
  double lift = 0.5;
};

/// Returns every map in the cloth's coefficients and strokes. The pointers are into `cloth`.
std::vector<const MapSpec*> maps_of(const ClothSettings& cloth);

/// Holds one `[[skin]]` table, which overrides how meshes are skinned. Unset fields change nothing.
struct SkinSettings {
  std::string place;                ///< Where the user wrote it, for messages.
  std::vector<std::string> meshes;  ///< Mesh node names or patterns.
  std::optional<SkinMethod> method;
  std::optional<Linked<Scene>> profile;  ///< A model with other skin weights for the same meshes.
  std::optional<MapSpec> rest;           ///< A per-vertex blend: 0 is skinned and 1 is undeformed.
};

constexpr double kDefaultFrameRate = 30.0;
constexpr double kFastestFrameRate = 10'000.0;

/// Selects the clips and frames to bake.
struct Timing {
  std::vector<std::string> clips;  ///< Clip names or patterns; empty selects the only clip.
  /// The frame rate; unset uses the rate that the clip's file names, or else `kDefaultFrameRate`.
  std::optional<double> fps;
  double start = 0.0;
  std::optional<double> end;
  std::optional<double> duration;  ///< Seconds; if set, it replaces each clip's own duration.
  /// Seconds simulated before the first frame, in which the cloth eases into the pose and settles.
  double preroll = 1.0;
  /// Whether the cloth must end each take as it began it.
  bool loops = false;
  bool settles = false;  ///< Whether the pre-roll then goes on until the cloth is at rest.
};

struct BakeSettings {
  Timing timing;
  std::vector<std::string> nodes;  ///< Names or patterns of the meshes to write. Empty: all.
  std::uint64_t seed = 0;
  double metres_per_unit = 1.0;
  NamedMaps maps;
  std::vector<SkinSettings> skins;
  std::vector<ClothSettings> cloths;
  std::vector<ColliderSettings> colliders;
  std::optional<Wind> wind;
  bool draws_colliders = false;  ///< Whether frames include the capsule colliders, for pictures.
  bool is_measured = false;      ///< Whether frames include how deep the cloth is in colliders.
};

/// Returns every map in the cloth and skin settings. The pointers are into `settings`.
std::vector<const MapSpec*> maps_of(const BakeSettings& settings);

/// Returns whether the node is the proxy mesh of any cloth.
bool is_proxy(const Scene& scene, std::span<const ClothSettings> cloths, Index node);

/// Returns the mesh nodes to write or inspect. A proxy mesh is included only if `settings.nodes`
/// selects it.
std::vector<Index> chosen_nodes(const Scene& scene, const BakeSettings& settings);

inline MapContext map_context(const Scene& scene, const BakeSettings& settings,
                              Warnings& warnings) {
  return {scene, settings.maps, settings.metres_per_unit, warnings};
}

}  // namespace clothbake
