// What to bake, as a spec and the command line say it. Lengths are metres and times seconds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake/colliders.h"
#include "core/cloth/fabric.h"
#include "core/cloth/obstacles.h"
#include "core/maps/maps.h"

namespace clothbake {

/// A setting that cloth takes for each vertex.
struct Coefficient {
  std::string_view name;
  float fallback;
  float lowest;
  float highest;
};

enum CoefficientIndex : std::size_t {
  kMaxDistance,
  kBias,
  kSphereRadius,
  kSphereDistance,
  kRegion,
  kStretching,  ///< This and the rest are the channels of a `Weave`.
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
    {"bending_stiffness", 0.2F, 0.0F, 1.0F},
    {"damping", 0.1F, 0.0F, 1.0F},
    {"follow", 0.0F, 0.0F, 1.0F},
}};

/// One of something for each of `kCoefficients`.
template <class Value>
using ForCoefficients = std::array<Value, kCoefficients.size()>;

using CoefficientMaps = ForCoefficients<std::optional<MapSpec>>;

/// Paints the coefficients that it has: new = old + where × (value - old).
struct Stroke {
  MapSpec where = constant_map(1);
  CoefficientMaps coefficients;
};

/// Switches the cloth on or off during a clip.
struct Fade {
  double at = 0.0;
  bool enabled = true;
  double over = 0.5;  ///< 0 switches at once.
};

enum class Collide { kNone, kCapsules, kBody };

struct ClothSettings {
  std::string place;                   ///< Where the user wrote it, for messages.
  std::vector<std::string> meshes;     ///< Names or patterns. Each node is a garment of its own.
  std::string name;                    ///< Empty: the node's.
  std::vector<std::string> materials;  ///< Empty: every primitive.
  CoefficientMaps coefficients;        ///< Unset: the fabric's, or else the fallback.
  std::vector<Stroke> strokes;
  FabricSettings fabric;
  bool use_gravity = true;
  DVec3 external_acceleration{0.0};       ///< m/s².
  DVec3 random_acceleration{0.0};         ///< m/s²: the amplitude on each axis.
  double world_velocity_scale = 0.5;      ///< Of the air friction felt when the root moves.
  double world_acceleration_scale = 1.0;  ///< Of the inertia felt when it accelerates.
  std::string root;                       ///< Empty: above all the joints that carry weight.
  DVec3 travel{0.0};                      ///< m/s that an in-place clip is meant to move at.
  bool enabled = true;                    ///< Before the first fade.
  std::vector<Fade> fades;                ///< In order of time.
  Collide collide = Collide::kNone;
  Touch touch;
  float resolution = 0.0F;       ///< The simulated sheet's edges; 0 leaves them as they are drawn.
  bool refines = false;          ///< Whether the drawn mesh is cut that finely too.
  std::string proxy;             ///< A mesh node to simulate instead; empty for none.
  bool flips_normals = false;    ///< For the limits, in a mesh whose normals face the body.
  double teleport_speed = 20.0;  ///< m/s: a change of velocity that no cloth is made to feel.
};

struct Wind {
  DVec3 velocity{0.0};  ///< m/s.
  double gusts = 0.0;   ///< How much it varies, as a share of its speed.
  double drag = 1.0;
  double lift = 0.5;
};

/// Every map that is written in the cloth's settings.
std::vector<const MapSpec*> maps_of(const ClothSettings& cloth);

/// How some meshes are skinned. What is unset stays as it is.
struct SkinSettings {
  std::string place;                ///< Where the user wrote it, for messages.
  std::vector<std::string> meshes;  ///< Names or patterns.
  std::optional<SkinMethod> method;
  std::optional<Linked<Scene>> profile;  ///< Other skin weights for the same meshes.
  std::optional<MapSpec> rest;           ///< 0 is skinned, 1 undeformed.
};

constexpr double kDefaultFrameRate = 30.0;
constexpr double kFastestFrameRate = 10'000.0;

/// Which frames to bake.
struct Timing {
  std::vector<std::string> clips;  ///< Names or patterns. Empty: the only one.
  std::optional<double> fps;  ///< Unset: the rate that the clip's file names, or else the default.
  double start = 0.0;
  std::optional<double> end;
  std::optional<double> duration;  ///< Stands in for each clip's own.
  double preroll = 1.0;
  bool loops = false;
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
  bool draws_colliders = false;  ///< Whether frames are to have them, for pictures.
  bool is_measured = false;      ///< Whether frames are to say how deep the cloth is in colliders.
};

/// Every map that is written in the cloths and skins.
std::vector<const MapSpec*> maps_of(const BakeSettings& settings);

/// Whether the node is the proxy of any cloth.
bool is_proxy(const Scene& scene, std::span<const ClothSettings> cloths, Index node);

/// The mesh nodes that are to be written or looked at. A proxy is one only if it is named.
std::vector<Index> chosen_nodes(const Scene& scene, const BakeSettings& settings);

inline MapContext map_context(const Scene& scene, const BakeSettings& settings,
                              Warnings& warnings) {
  return {scene, settings.maps, settings.metres_per_unit, warnings};
}

}  // namespace clothbake
