// Works out the tangents of an FBX curve's keys. A file stores slopes only for keys whose tangents
// were set by hand; the others have settings from which each program derives them anew.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace clothbake::fbx {

// The flags of a key, which also describe the span that follows it.
constexpr std::int64_t kHeld = 0x2;
constexpr std::int64_t kCurved = 0x8;
constexpr std::int64_t kHoldsNext = 0x100;

/// A key's flags and its four numbers, as the file has them.
struct KeyAttributes {
  std::int64_t flags = 0;
  std::array<float, 4> data{};
};

struct Tangent {
  double slope = 0.0;       ///< Value units per second.
  double weight = 1.0 / 3;  ///< The share of the span that its handle covers.
};

struct KeyTangents {
  Tangent in;
  Tangent out;
};

/// Returns the tangents of each key. The three lists must be equally long.
std::vector<KeyTangents> find_tangents(std::span<const double> times,
                                       std::span<const double> values,
                                       std::span<const KeyAttributes> attributes);

}  // namespace clothbake::fbx
