#include "core/collision/proximity.h"

namespace clothbake {

// Both kinds solve: offset = u × first + v × second + a part along the normal.
Proximity proximity_of(PairKind kind, const PairPoints& points) {
  const bool is_face = kind == PairKind::kVertexFace;
  const Vec3& origin = points[is_face ? 1 : 2];
  const Vec3 offset = points[0] - origin;
  const Vec3 first = points[is_face ? 2 : 0] - points[1];
  const Vec3 second = points[3] - origin;
  const Vec3 normal = glm::cross(first, second);
  const float area_squared = squared_length(normal);
  const float first_squared = squared_length(first);
  const float second_squared = squared_length(second);
  if (!(area_squared > kLeastSquaredSine * first_squared * second_squared + 1e-30F)) return {};
  const float per_area = 1 / std::sqrt(area_squared);
  const Vec3 across = glm::cross(normal, offset) * (per_area * per_area);
  const float u = glm::dot(across, second);
  const float v = -glm::dot(across, first);

  const auto signed_square = [](float share) { return share * std::abs(share); };
  const float beyond =
      is_face ? area_squared *
                    std::max({signed_square(-u) / second_squared, signed_square(-v) / first_squared,
                              signed_square(u + v - 1) / squared_length(first - second)})
              : std::max(signed_square(std::max(-u, u - 1)) * first_squared,
                         signed_square(std::max(-v, v - 1)) * second_squared);
  return {is_face ? Vec4(1, u + v - 1, -u, -v) : Vec4(1 - u, u, v - 1, -v), normal * per_area,
          glm::dot(offset, normal) * per_area, std::copysign(std::sqrt(std::abs(beyond)), beyond)};
}

}  // namespace clothbake
