// Seeded one-dimensional value noise, which gives the same values on every machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace clothbake {

/// Returns the cubic ease from 0 to 1, with zero slope at both ends. `x` is clamped to 0..1.
double smoothstep(double x);

/// Returns an independent seed for the thing called `name`.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view name);

/// Returns smooth value noise in -1..1, which has a new random value at each integer `x`.
double smooth_noise(std::uint64_t seed, double x);

/// Returns smooth value noise in -1..1 over time, with about `rate` random values a second. It
/// repeats every `period` seconds, or never if `period` is 0.
double noise_in_time(std::uint64_t seed, double seconds, double rate, double period);

}  // namespace clothbake
