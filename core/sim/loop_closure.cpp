#include "core/sim/loop_closure.h"

#include <algorithm>

#include "core/base/noise.h"

namespace clothbake {
namespace {

constexpr float kRepeated = 1e-4F;  ///< Metres of drift up to which a cycle counts as repeating.
constexpr double kLongestWarmUp = 5.0;  ///< Seconds.
constexpr double kLongestFade = 0.6;
constexpr int kRoundsOfLimits = 32;

/// Returns `to` minus `from`, after rotating each garment's `from` by its entry in `turns`.
Offsets differences(const Offsets& from, std::span<const Turn> turns, Offsets to) {
  for (std::size_t garment = 0; garment < to.size(); ++garment) {
    for (std::size_t i = 0; i < to[garment].size(); ++i) {
      to[garment][i] -= turns[garment] * from[garment][i];
    }
  }
  return to;
}

float longest(const Offsets& offsets) {
  float most = 0.0F;
  for (const std::vector<Vec3>& own : offsets) {
    for (const Vec3& each : own) most = std::max(most, glm::length(each));
  }
  return most;
}

}  // namespace

LoopClosure::LoopClosure(CharacterSimulator& simulator, const Take& take) : take_(take) {
  const double period = take.times.back() - take.times.front();
  Offsets last;
  Offsets last_normals;
  do {
    earlier_.emplace(simulator);
    const Offsets before = simulator.offsets();
    for (const double time : take.times) simulator.advance(time);
    last = simulator.offsets();
    last_normals.clear();
    for (const GarmentSimulator& simulation : simulator.simulations()) {
      last_normals.push_back(simulation.skin().normals);
    }
    seam_.turns = simulator.rewind();
    simulator.take_jumps();
    seam_.drift = longest(differences(last, seam_.turns, before));
  } while (static_cast<double>(++seam_.cycles) * period < kLongestWarmUp &&
           seam_.drift > kRepeated);

  // Where the clip itself does not quite close, the limits at its two ends differ.
  first_ = simulator.offsets();
  for (std::size_t i = 0; i < first_.size(); ++i) {
    const GarmentSimulator& simulation = simulator.simulations()[i];
    for (Vec3& normal : last_normals[i]) normal = seam_.turns[i] * normal;
    for (int round = 0; round < kRoundsOfLimits; ++round) {
      confine_offsets(simulation.garment().limits, last_normals[i], first_[i]);
      confine_offsets(simulation.garment().limits, simulation.skin().normals, first_[i]);
    }
  }
  first_change_ = differences(simulator.offsets(), std::vector(first_.size(), Turn(1)), first_);
  last_change_ = differences(last, seam_.turns, first_);
}

Offsets LoopClosure::offsets(const CharacterSimulator& simulator) {
  if (!earlier_) return simulator.offsets();
  const double time = simulator.now().time;
  const double fade = std::min(kLongestFade, 0.75 * (take_.times.back() - take_.times.front()));
  const auto begins = static_cast<float>(1 - smoothstep((time - take_.times.front()) / fade));
  const auto ends = static_cast<float>(1 - smoothstep((take_.times.back() - time) / fade));
  earlier_->advance(time);
  const Offsets before = earlier_->offsets();
  Offsets result = simulator.offsets();
  for (std::size_t garment = 0; garment < result.size(); ++garment) {
    for (std::size_t i = 0; i < result[garment].size(); ++i) {
      const Vec3 closed = before[garment][i] + last_change_[garment][i] * seam_.turns[garment];
      result[garment][i] =
          glm::mix(result[garment][i] + first_change_[garment][i] * begins, closed, ends);
    }
    const GarmentSimulator& simulation = simulator.simulations()[garment];
    confine_offsets(simulation.garment().limits, simulation.skin().normals, result[garment]);
  }
  seam_.error = longest(differences(result, seam_.turns, first_));
  return result;
}

}  // namespace clothbake
