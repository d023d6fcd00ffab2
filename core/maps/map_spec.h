// Weight maps as the user describes them. A map is one number for each vertex of a mesh.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace clothbake {

struct MapSpec;
using MapPointer = std::shared_ptr<const MapSpec>;

/// The same value everywhere.
struct ConstantSource {
  float value = 0.0F;
};

/// Another map, by its name.
struct NamedSource {
  std::string name;
};

/// The numbers that the user has in mind. Colours in glTF are linear, but are painted in sRGB.
enum class ColorSpace { kLinear, kSrgb };

/// A painted attribute or colour set.
struct AttributeSource {
  std::string name;
  std::size_t channel = 0;
  ColorSpace color_space = ColorSpace::kLinear;
};

/// 1 where the garment is fastened to the character.
struct AttachedSource {};

/// The distance along the surface from where `from` is at least 0.5, scaled to 0..1.
struct DistanceSource {
  MapPointer from;
};

using MapSource =
    std::variant<ConstantSource, NamedSource, AttributeSource, AttachedSource, DistanceSource>;

struct MapSpec {
  MapSource source;
  bool invert = false;
  std::optional<std::array<float, 2>> range;  ///< What 0 and 1 become.
  std::string place;                          ///< Where the user wrote it, for messages.
};

inline MapSpec constant_map(float value) {
  MapSpec map;
  map.source = ConstantSource{value};
  return map;
}

using NamedMaps = std::map<std::string, MapSpec>;

}  // namespace clothbake
