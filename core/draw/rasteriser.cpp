#include "core/draw/rasteriser.h"

#include <algorithm>

#include "core/geometry/surface.h"

namespace clothbake {
namespace {

constexpr int kSamples = 3;  ///< Along each side of a pixel.

/// What is nearest at one sample.
struct Fragment {
  float depth = -kInfinity;
  Vec3 weights{0};
  const Solid* solid = nullptr;
  const Triangle* triangle = nullptr;
};

class Fragments {
 public:
  explicit Fragments(const Rectangle& cell)
      : size_(cell.width * kSamples, cell.height * kSamples), fragments_(index(0, size_.y)) {}

  [[nodiscard]] const Fragment& at(int x, int y) const {
    return fragments_[index(std::clamp(x, 0, size_.x - 1), std::clamp(y, 0, size_.y - 1))];
  }

  /// Rasterises one triangle, whose `corners` are in sample coordinates.
  void add(const Solid& solid, const Triangle& triangle, const std::array<Vec3, 3>& corners) {
    const auto& [a, b, c] = corners;
    const auto side = [](const Vec3& from, const Vec3& to, const Vec2& point) {
      return (from.x - point.x) * (to.y - point.y) - (from.y - point.y) * (to.x - point.x);
    };
    const float area = side(a, b, c);
    if (!std::isnormal(area)) return;
    const glm::ivec2 first(glm::clamp(Vec2(glm::min(a, glm::min(b, c))), Vec2(0), Vec2(size_)));
    const glm::ivec2 end(
        glm::clamp(Vec2(glm::max(a, glm::max(b, c))) + 0.5F, Vec2(0), Vec2(size_)));
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const Vec2 point = Vec2(x, y) + 0.5F;
        const Vec3 weights = Vec3(side(b, c, point), side(c, a, point), side(a, b, point)) / area;
        if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
        const float depth = glm::dot(weights, Vec3(a.z, b.z, c.z));
        Fragment& nearest = fragments_[index(x, y)];
        if (depth <= nearest.depth ||
            (solid.has_holes && solid.colour(triangle, weights).a < 0.5F)) {
          continue;
        }
        nearest = {depth, weights, &solid, &triangle};
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(std::int64_t{y} * size_.x + x);
  }

  glm::ivec2 size_;
  std::vector<Fragment> fragments_;
};

/// Returns a sample's screen-space ambient occlusion factor, where 1 is unoccluded. Darkening what
/// lies behind its surroundings shows folds and separates the cloth from the body.
float openness(const Fragments& fragments, int x, int y) {
  const float depth = fragments.at(x, y).depth;
  float hidden = 0.0F;
  for (const glm::ivec2 step : {glm::ivec2(4, 1), {-2, 7}, {7, 8}, {-11, 8}, {17, 4}, {-4, 20}}) {
    const float around =
        (fragments.at(x + step.x, y + step.y).depth + fragments.at(x - step.x, y - step.y).depth) /
        2;
    hidden += std::clamp((around - depth) / glm::length(Vec2(step)), 0.0F, 1.0F);
  }
  return 1 - hidden / 12;
}

/// The light at a fragment: a warm key from the upper left, a cool sky, and a rim.
Vec3 light_at(const Fragment& fragment, const Camera& camera) {
  const Shape& shape = *fragment.solid->shape;
  const Vec3 face =
      unit_or(area_vector(shape.positions, *fragment.triangle), {0, 1, 0}) * camera.axes;
  const Vec3 front = face.z < 0 ? -face : face;
  Vec3 normal = front;
  if (!shape.normals.empty()) {
    const Vec3 blend = blend_corners(*fragment.triangle, fragment.weights,
                                     [&](Index vertex) { return shape.normals[vertex]; });
    normal = unit_or(blend * camera.axes, front);
    if (glm::dot(normal, front) < 0) normal = -normal;
  }
  const float key = std::max(glm::dot(normal, Vec3(-0.5F, 0.55F, 0.67F)), 0.0F);
  const float rim = std::max(glm::dot(normal, Vec3(0.9F, 0.3F, -0.3F)), 0.0F);
  const Vec3 sky =
      glm::mix(Vec3(0.24F, 0.21F, 0.19F), Vec3(0.38F, 0.41F, 0.47F), normal.y / 2 + 0.5F);
  return sky + Vec3(0.8F, 0.76F, 0.68F) * key + Vec3(0.2F, 0.23F, 0.28F) * rim;
}

}  // namespace

void draw_solids(Picture& picture, const Camera& camera, std::span<const Solid> solids,
                 const Lighting& lighting) {
  const Rectangle& cell = camera.cell;
  Fragments fragments(cell);
  for (const Solid& solid : solids) {
    const auto corner = [&](Index vertex) {
      return (project(camera, solid.shape->positions[vertex]) - Vec3(cell.left, cell.top, 0)) *
             float{kSamples};
    };
    for (const Triangle& each : solid.triangles) {
      fragments.add(solid, each, {corner(each[0]), corner(each[1]), corner(each[2])});
    }
  }

  const auto sample_at = [&](int x, int y) {
    const Fragment& fragment = fragments.at(x, y);
    if (fragment.solid == nullptr) return Vec4(0);
    const Vec3 light = glm::mix(Vec3(1), light_at(fragment, camera) * openness(fragments, x, y),
                                lighting.strength);
    const Vec3 lit = Vec3(fragment.solid->colour(*fragment.triangle, fragment.weights)) * light;
    return glm::any(glm::isnan(lit)) ? Vec4(0) : Vec4(glm::clamp(lit, 0.0F, 1.0F), 1);
  };
#pragma omp parallel for schedule(dynamic, 8)
  for (int y = 0; y < cell.height; ++y) {
    for (int x = 0; x < cell.width; ++x) {
      Vec4 sum(0);
      for (int i = 0; i < kSamples * kSamples; ++i) {
        sum += sample_at(x * kSamples + i % kSamples, y * kSamples + i / kSamples);
      }
      if (sum.a == 0) continue;
      tint(picture, cell.left + x, cell.top + y,
           {to_srgb(sum.r / sum.a), to_srgb(sum.g / sum.a), to_srgb(sum.b / sum.a)},
           lighting.opacity * sum.a / (kSamples * kSamples));
    }
  }
}

}  // namespace clothbake
