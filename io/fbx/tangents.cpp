// Autodesk does not document these rules. They are those that the ufbx project has measured on Maya
// and MotionBuilder.
#include "io/fbx/tangents.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace clothbake::fbx {
namespace {

constexpr std::int64_t kIsTcb = 0x200;
constexpr std::int64_t kIsByHand = 0x400;
constexpr std::int64_t kIsFlatBesideEqual = 0x1000;
constexpr std::int64_t kIgnoresSpacing = 0x2000;
constexpr std::int64_t kNeverOvershoots = 0x4000;
constexpr std::int64_t kHasOutWeight = 0x100'0000;
constexpr std::int64_t kHasNextInWeight = 0x200'0000;

/// The straight line from a key to one of its neighbours.
struct Chord {
  double seconds = 0.0;
  double slope = 0.0;
};

/// A key's chords. It lacks one at an end of the curve, and towards a key at the same time.
struct Chords {
  std::optional<Chord> before;
  std::optional<Chord> after;
};

/// Returns what a `bias` of over 500 % adds to a slope, in the direction of `sign`.
double excess_of(double bias, double sign) {
  const double excess = std::max(std::abs(bias) / 100 - 5, 0.0);
  return std::copysign(40 * excess * excess, sign);
}

double inner_slope(const Chord& before, const Chord& after, const KeyTangents& handles,
                   std::int64_t flags, double bias) {
  if ((flags & kIsFlatBesideEqual) != 0 && (before.slope == 0 || after.slope == 0)) return 0;
  double slope =
      std::lerp(after.slope, before.slope, before.seconds / (before.seconds + after.seconds));
  if ((flags & kIgnoresSpacing) == 0) {
    // The mean of that secant and of the parabola through the three keys is the chords' plain mean.
    slope = (before.slope + after.slope) / 2;
    const double pull = (bias > 0 ? after.slope : before.slope) - slope;
    slope += pull * std::abs(bias) / 100 + excess_of(bias, std::abs(pull) > 1e-5 ? pull : bias);
  }
  if ((flags & kNeverOvershoots) == 0) return slope;
  const double sign = slope < 0 ? -1 : 1;
  const auto limit = [&](const Chord& chord, const Tangent& handle) {
    return handle.weight > 0 ? std::max(sign * chord.slope / handle.weight, 0.0) : 0.0;
  };
  return sign * std::min({sign * slope, limit(before, handles.in), limit(after, handles.out)});
}

double end_slope(const Chord& chord, std::int64_t flags, double bias) {
  if ((flags & kNeverOvershoots) != 0 || ((flags & kIsFlatBesideEqual) != 0 && chord.slope == 0)) {
    return 0;
  }
  return chord.slope + ((flags & kIgnoresSpacing) == 0 ? excess_of(bias, bias) : 0);
}

/// For an automatic key, the stored slopes are biases in per cent, of which the first is negated.
void set_automatic(const Chords& chords, std::int64_t flags, KeyTangents& key) {
  const auto& [before, after] = chords;
  const std::array biases{-key.in.slope, key.out.slope};
  if (before && after) {
    key.in.slope = inner_slope(*before, *after, key, flags, biases[0]);
    key.out.slope = inner_slope(*before, *after, key, flags, biases[1]);
  } else {
    const Chord only = before.value_or(after.value_or(Chord()));
    key.in.slope = key.out.slope = end_slope(only, flags, biases[before ? 0 : 1]);
  }
}

/// After Kochanek and Bartels (1984).
void set_tension_continuity_bias(const Chords& chords, const KeyAttributes& stored,
                                 KeyTangents& key) {
  const auto [tension, continuity, bias, unused] = stored.data;
  const double scale = (1.0 - tension) * (chords.before && chords.after ? 0.5 : 1);
  const double behind = scale * (1.0 + bias) * chords.before.value_or(Chord()).slope;
  const double ahead = scale * (1.0 - bias) * chords.after.value_or(Chord()).slope;
  key.in.slope = behind + ahead + continuity * (ahead - behind);
  key.out.slope = behind + ahead - continuity * (ahead - behind);
}

/// Returns the tangents at the two ends of the span after a key, as they are stored.
std::array<Tangent, 2> stored_span(const KeyAttributes& stored, const std::optional<Chord>& chord) {
  if ((stored.flags & kHeld) != 0) return {};
  if ((stored.flags & kCurved) == 0) {
    const Tangent straight{chord.value_or(Chord()).slope};
    return {straight, straight};
  }
  // Two weights, in ten-thousandths, share the bits of the third number.
  const auto weights = std::bit_cast<std::uint32_t>(stored.data[2]);
  std::array ends{Tangent{stored.data[0]}, Tangent{stored.data[1]}};
  if ((stored.flags & kHasOutWeight) != 0) {
    ends[0].weight = std::min((weights & 0xFFFFU) / 1e4, 1.0);
  }
  if ((stored.flags & kHasNextInWeight) != 0) {
    ends[1].weight = std::min((weights >> 16U) / 1e4, 1.0);
  }
  if ((stored.flags & kIsTcb) != 0) ends[1] = {};
  return ends;
}

}  // namespace

std::vector<KeyTangents> find_tangents(std::span<const double> times,
                                       std::span<const double> values,
                                       std::span<const KeyAttributes> attributes) {
  std::vector<KeyTangents> keys(times.size());
  Chords chords;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    chords = {chords.after, std::nullopt};
    if (i + 1 < keys.size() && times[i + 1] > times[i]) {
      const double seconds = times[i + 1] - times[i];
      chords.after = {seconds, (values[i + 1] - values[i]) / seconds};
    }
    const auto [out, next_in] = stored_span(attributes[i], chords.after);
    keys[i].out = out;
    if (i + 1 < keys.size()) keys[i + 1].in = next_in;
    const std::int64_t flags = attributes[i].flags;
    if ((flags & (kHeld | kCurved)) != kCurved) continue;
    if ((flags & kIsTcb) != 0) {
      set_tension_continuity_bias(chords, attributes[i], keys[i]);
    } else if ((flags & kIsByHand) == 0) {
      set_automatic(chords, flags, keys[i]);
    }
  }
  return keys;
}

}  // namespace clothbake::fbx
