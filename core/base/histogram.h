// A fixed-size histogram, for statistics over more values than fit in memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace clothbake {

/// Accumulates the mean and the quantiles of a stream of values. Quantiles are accurate to 0.1 %
/// for values from 0 to 256.
class Histogram {
 public:
  void add(float value) {
    sum_ += value;
    ++count_;
    ++bins_[bin_of(value > kLeast ? std::min(value, kMost) : kLeast) - bin_of(kLeast)];
  }

  [[nodiscard]] double mean() const {
    return count_ == 0 ? 0.0 : sum_ / static_cast<double>(count_);
  }

  /// Returns the value that `share` (0 to 1) of the added values lie below.
  [[nodiscard]] double quantile(double share) const {
    std::uint32_t bin = 0;
    for (std::size_t below = bins_[0];
         static_cast<double>(below) < share * static_cast<double>(count_);) {
      below += bins_[++bin];
    }
    return bin == 0 ? 0.0 : std::bit_cast<float>((bin + bin_of(kLeast)) << kDroppedBits);
  }

 private:
  static constexpr float kLeast = 0x1p-24F;
  static constexpr float kMost = 256.0F;
  static constexpr unsigned kDroppedBits = 13;

  /// Returns the float's leading bits, which serve as a logarithmic bin because positive floats
  /// sort as their bit patterns do.
  static std::uint32_t bin_of(float value) {
    return std::bit_cast<std::uint32_t>(value) >> kDroppedBits;
  }

  std::vector<std::size_t> bins_ = std::vector<std::size_t>(bin_of(kMost) - bin_of(kLeast) + 1);
  double sum_ = 0.0;
  std::size_t count_ = 0;
};

}  // namespace clothbake
