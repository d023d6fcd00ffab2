#include "core/decomposition/rotation_fit.h"

#include <glm/matrix.hpp>

namespace clothbake {
namespace {

double trace_of(const glm::dmat3& m) { return m[0][0] + m[1][1] + m[2][2]; }

/// Returns the slope of the trace of Rᵀ m against a small rotation R about each axis.
DVec3 torque_of(const glm::dmat3& m) {
  return {m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]};
}

}  // namespace

Rotation best_rotation(const glm::dmat3& covariance) {
  const double size = length(covariance[0]) + length(covariance[1]) + length(covariance[2]);
  if (!std::isnormal(size)) return kNoRotation;
  // The small bias decides for no turn where the points leave it open, as those on a line do.
  const glm::dmat3 m = covariance / size + glm::dmat3(1e-6);
  const DVec3 torque = torque_of(m);
  Matrix power(m + glm::transpose(m) - glm::dmat3(trace_of(m) - 1));
  power[3] = DVec4(torque, trace_of(m) + 1);
  for (int i = 0; i < 3; ++i) power[i][3] = torque[i];
  // Its eigenvalues are not negative, so squaring it again and again leaves only the largest.
  for (int i = 0; i < 26; ++i) {
    power = power * power;
    power *= 1 / (power[0][0] + power[1][1] + power[2][2] + power[3][3]);
  }
  int longest = 3;
  for (int i = 0; i < 3; ++i) longest = power[i][i] > power[longest][longest] ? i : longest;
  return to_rotation(power[longest]);
}

Rotation better_rotation(const glm::dmat3& covariance, const Rotation& guess) {
  const glm::dmat3 m = glm::transpose(glm::mat3_cast(guess)) * covariance;
  const glm::dmat3 hessian = glm::dmat3(1.0001 * trace_of(m)) - (m + glm::transpose(m)) / 2.0;
  const bool is_convex = hessian[0][0] > 0 && glm::determinant(glm::dmat2(hessian)) > 0 &&
                         glm::determinant(hessian) > 0;
  const DVec3 step = is_convex ? glm::inverse(hessian) * torque_of(m) : DVec3(1);
  if (!(glm::dot(step, step) < 1)) return best_rotation(covariance);
  return glm::normalize(guess * Rotation(1, step / 2.0));
}

}  // namespace clothbake
