#include "core/compare/difference.h"

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/geometry/triangle_tree.h"

namespace clothbake {
namespace {

constexpr std::size_t kTellingFrames = 16;
/// How far to search beyond the best match in the first frame, as a share of the bake's size.
constexpr float kFurthestMatch = 0.01F;

std::vector<Vec3> checked_points(const Playback& playback, std::size_t frame) {
  throw_if_cancelled();
  std::vector<Vec3> points = playback.points(frame);
  if (points.size() != point_count(playback)) {
    fail(Fault::kInput, "frame {} shows other meshes than the first; bake it again", frame);
  }
  return points;
}

float distance_or_infinity(const Vec3& a, const Vec3& b) {
  return std::min(kInfinity, glm::distance(a, b));
}

/// A few frames of one bake.
using Excerpt = std::array<std::vector<Vec3>, kTellingFrames>;

/// Appends, for each point of a part in `wanted`, the one in `among` that stays nearest to it.
void match_part(const Excerpt& wanted, const Excerpt& among, Index first, Index count, float leeway,
                std::vector<Index>& order) {
  std::vector<Triangle> dots(count);
  for (Index i = 0; i < count; ++i) dots[i].fill(first + i);
  const TriangleTree tree(among[0], dots);
  for (Index point = first; point < first + count; ++point) {
    throw_if_cancelled();
    float least = kInfinity;
    float reach = kInfinity;
    Index& nearest = order.emplace_back(point);
    tree.search(wanted[0][point], reach, [&](const Triangle& dot) {
      float most = 0.0F;
      for (std::size_t i = 0; i < kTellingFrames && most < least; ++i) {
        most = std::max(most, distance_or_infinity(wanted[i][point], among[i][dot[0]]));
      }
      if (!(most < least)) return;
      nearest = dot[0];
      least = most;
      // Bakes that drift apart later must not make the search long.
      const float radius =
          std::min(most, glm::distance(wanted[0][point], among[0][nearest]) + leeway);
      reach = std::min(reach, radius * radius);
    });
  }
}

/// Returns for each of `ours` the furthest point of `theirs` that is matched to it either way.
std::vector<Vec3> furthest_matches(std::span<const Vec3> ours, std::span<const Vec3> theirs,
                                   std::span<const Index> forward,
                                   std::span<const Index> backward) {
  std::vector<Vec3> points(ours.size());
  std::ranges::transform(forward, points.begin(), [&](Index point) { return theirs[point]; });
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    const Index own = backward[i];
    if (distance_or_infinity(ours[own], theirs[i]) > distance_or_infinity(ours[own], points[own])) {
      points[own] = theirs[i];
    }
  }
  return points;
}

}  // namespace

Difference difference_between(const Playback& a, const Playback& b) {
  Difference difference{std::vector<Worst>(a.parts.size())};
  for (std::size_t frame = 0; frame < a.frames; ++frame) {
    const std::vector<Vec3> ours = checked_points(a, frame);
    const std::vector<Vec3> theirs = checked_points(b, frame);
    std::size_t point = 0;
    for (std::size_t part = 0; part < a.parts.size(); ++part) {
      for (Index vertex = 0; vertex < a.parts[part].count; ++vertex, ++point) {
        const float distance = distance_or_infinity(ours[point], theirs[point]);
        include(difference.parts[part], distance, frame, vertex);
        difference.mean += distance;
        if (std::isinf(distance)) continue;
        const Vec3 size = glm::abs(ours[point]);
        difference.largest_coordinate =
            std::max({difference.largest_coordinate, size.x, size.y, size.z});
      }
    }
  }
  difference.mean /= static_cast<double>(std::max<std::size_t>(a.frames * point_count(a), 1));
  return difference;
}

std::vector<float> distances_at(const Playback& a, const Playback& b, std::size_t frame) {
  std::vector<float> distances(point_count(a));
  std::ranges::transform(checked_points(a, frame), checked_points(b, frame), distances.begin(),
                         distance_or_infinity);
  return distances;
}

Playback in_order_of(const Playback& model, const Playback& other) {
  if (model.frames == 0) return other;
  Excerpt ours;
  Excerpt theirs;
  for (std::size_t i = 0; i < kTellingFrames; ++i) {
    ours[i] = checked_points(model, i * model.frames / kTellingFrames);
    theirs[i] = checked_points(other, i * model.frames / kTellingFrames);
  }
  const auto is_finite = [](const Vec3& point) { return std::isfinite(squared_length(point)); };
  if (!std::ranges::all_of(ours[0], is_finite) || !std::ranges::all_of(theirs[0], is_finite)) {
    return other;
  }
  const float leeway = kFurthestMatch * diagonal(bounds_of(theirs[0]));
  // Match both ways, or a stray point in `other` would be nobody's match and go unnoticed.
  std::vector<Index> forward;
  std::vector<Index> backward;
  for (const Part& part : model.parts) {
    if (part.count == 0) continue;
    const auto first = static_cast<Index>(forward.size());
    match_part(ours, theirs, first, static_cast<Index>(part.count), leeway, forward);
    match_part(theirs, ours, first, static_cast<Index>(part.count), leeway, backward);
  }
  return {model.frames, model.parts, [model, other, forward, backward](std::size_t frame) {
            return furthest_matches(checked_points(model, frame), checked_points(other, frame),
                                    forward, backward);
          }};
}

}  // namespace clothbake
