#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace clothbake::portable {
namespace {

/// x + x r/3 + x r^2/5 + ...: atanh(x) for r = x^2, and atan(x) for r = -x^2. For |x| < 0.42.
double odd_series(double x, double ratio) {
  double sum = 0.0;
  for (int k = 20; k >= 0; --k) sum = sum * ratio + 1.0 / (2 * k + 1);
  return x * sum;
}

double log(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  const double x = (mantissa - 1.0) / (mantissa + 1.0);
  return 2.0 * odd_series(x, x * x) + exponent * std::numbers::ln2;
}

double exp(double value) {
  const double bounded = std::clamp(value, -1000.0, 1000.0);
  const double doublings = std::round(bounded / std::numbers::ln2);
  const double rest = bounded - doublings * std::numbers::ln2;
  double sum = 1.0;
  for (int k = 16; k >= 1; --k) sum = 1.0 + sum * rest / k;
  return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace

double sin(double angle) {
  double sum = 1.0;
  for (int k = 28; k >= 2; k -= 2) sum = 1.0 - sum * angle * angle / (k * (k + 1));
  return angle * sum;
}

double atan(double ratio) {
  const double of_half = ratio / (1.0 + std::sqrt(1.0 + ratio * ratio));
  return 2.0 * odd_series(of_half, -of_half * of_half);
}

double pow(double base, double exponent) {
  if (exponent == 0.0 || base == 1.0) return 1.0;
  return base > 0.0 ? exp(exponent * log(base)) : 0.0;
}

}  // namespace clothbake::portable
