#pragma once

#include <cstdint>
#include <string_view>

namespace clothbake {

/// Rises from 0 to 1 with no slope at either end, as `x` goes from 0 to 1.
double smoothstep(double x);

/// A seed of its own for the thing called `name`.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view name);

/// A smooth curve within -1..1 that takes a new random value at each whole `x`.
double smooth_noise(std::uint64_t seed, double x);

/// The same in time, at about `rate` values a second. It repeats after `period` seconds, unless
/// that is 0.
double noise_in_time(std::uint64_t seed, double seconds, double rate, double period);

}  // namespace clothbake
