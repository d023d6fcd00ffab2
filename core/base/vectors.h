// The vector, matrix and index types that the whole project uses, with small geometric helpers and
// an axis-aligned bounding box.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <span>

namespace clothbake {

using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Turn = glm::mat3;  ///< A rotation, or another linear transform.
using DVec3 = glm::dvec3;
using DVec4 = glm::dvec4;
using Matrix = glm::dmat4;

using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;

constexpr Index kNoIndex = std::numeric_limits<Index>::max();
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr double kDoubleInfinity = std::numeric_limits<double>::infinity();

inline float squared_length(const Vec3& vector) { return glm::dot(vector, vector); }

inline bool is_zero(std::span<const Vec3> offsets) {
  return std::ranges::all_of(offsets, [](const Vec3& each) { return each == Vec3(0); });
}

/// Returns `vector` normalised, or `fallback` if its length is zero, tiny or not finite.
inline Vec3 unit_or(const Vec3& vector, const Vec3& fallback) {
  const float squared = squared_length(vector);
  return std::isnormal(squared) ? vector / std::sqrt(squared) : fallback;
}

/// Returns an arbitrary unit vector perpendicular to the unit vector `normal`.
inline Vec3 any_tangent(const Vec3& normal) {
  return unit_or(glm::cross(Vec3(0, 1, 0), normal), Vec3(1, 0, 0));
}

inline DVec3 transform_point(const Matrix& matrix, const DVec3& point) {
  return {matrix * DVec4(point, 1.0)};
}

inline Matrix uniform_scale(double factor) { return {glm::dmat3(factor)}; }

/// Returns whether two transforms agree to within `tolerance`, a fraction of the size of `a`.
inline bool is_close(const Matrix& a, const Matrix& b, double tolerance) {
  const double size = glm::length(a[0]) + glm::length(a[1]) + glm::length(a[2]);
  double gap = 0.0;
  for (int axis = 0; axis < 3; ++axis) gap += glm::distance(a[axis], b[axis]);
  return gap <= tolerance * size &&
         glm::distance(a[3], b[3]) <= tolerance * (size + glm::length(DVec3(a[3])));
}

/// An axis-aligned box, empty until a point is added.
struct Bounds {
  Vec3 min{kInfinity};
  Vec3 max{-kInfinity};
};

inline void include(Bounds& bounds, const Vec3& point) {
  bounds.min = glm::min(bounds.min, point);
  bounds.max = glm::max(bounds.max, point);
}

inline void include(Bounds& bounds, const Bounds& other) {
  bounds.min = glm::min(bounds.min, other.min);
  bounds.max = glm::max(bounds.max, other.max);
}

/// Returns `bounds` expanded by `margin` on every side.
inline Bounds grown(const Bounds& bounds, float margin) {
  return {bounds.min - margin, bounds.max + margin};
}

inline bool overlap(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
         b.min.y <= a.max.y && b.min.z <= a.max.z;
}

inline Bounds bounds_of(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3& point : points) include(bounds, point);
  return bounds;
}

inline int longest_axis(const Bounds& bounds) {
  const Vec3 size = bounds.max - bounds.min;
  const int axis = size.y > size.x ? 1 : 0;
  return size.z > size[axis] ? 2 : axis;
}

/// Returns the length of the box's diagonal, or 0 if the box is empty.
inline float diagonal(const Bounds& bounds) {
  return bounds.min.x <= bounds.max.x ? glm::distance(bounds.min, bounds.max) : 0.0F;
}

}  // namespace clothbake
