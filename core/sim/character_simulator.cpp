#include "core/sim/character_simulator.h"

#include <algorithm>

#include "core/base/cancellation.h"
#include "core/sim/floor.h"

namespace clothbake {
namespace {

/// Returns the capsules of all garments, without duplicates.
std::vector<Capsule> capsules_in(const CharacterSimulator& simulator) {
  std::vector<Capsule> all;
  for (const GarmentSimulator& simulation : simulator.simulations()) {
    for (const Capsule& own : simulation.capsules()) {
      const auto is_same = [&](const Capsule& other) {
        return other.from_radius == own.from_radius &&
               glm::distance(other.from, own.from) + glm::distance(other.to, own.to) <
                   own.from_radius / 100;
      };
      if (std::ranges::none_of(all, is_same)) all.push_back(own);
    }
  }
  return all;
}

float largest_change(std::span<const Vec3> before, std::span<const Vec3> after) {
  float largest = 0.0F;
  for (std::size_t i = 0; i < after.size(); ++i) {
    largest = std::max(largest, glm::distance(before[i], after[i]));
  }
  return largest;
}

/// Returns whether to stop waiting for a garment that has made these `moves`, each the furthest of
/// any particle between two looks, as a share of its length. Cloth that is pinched between
/// triangles never comes to rest, so the wait for that also ends once it has stopped slowing down.
bool has_settled(const Garment& garment, const std::vector<double>& moves) {
  constexpr double kRestingShare = 0.003;
  constexpr double kLeastSlowing = 0.7;
  constexpr std::size_t kLooksToSlow = 4;
  const std::size_t count = moves.size();
  return moves.back() <= kRestingShare ||
         (has_triangle_contact(garment) && count > kLooksToSlow &&
          moves.back() > kLeastSlowing * moves[count - 1 - kLooksToSlow]);
}

/// Takes the step that `begin` opens for each garment.
template <class Begin>
void step_all(std::span<GarmentSimulator> simulations, const Begin& begin) {
  throw_if_cancelled();
  std::vector<Solver*> solvers;
  for (GarmentSimulator& each : simulations) solvers.push_back(begin(each));
  finish_steps(solvers);
}

}  // namespace

CharacterSimulator::CharacterSimulator(const Scene& scene, std::span<const Garment> garments,
                                       const BakeSettings& settings, const Take& take)
    : scene_(scene), settings_(settings), take_(take), now_(moment_at(take.times.front())) {
  const double period = take.loops ? take.times.back() - take.times.front() : 0.0;
  for (const Garment& garment : garments) {
    GarmentSimulator& simulation = simulations_.emplace_back(scene, garment, settings, period);
    const std::optional<double> floor = find_floor(scene, garment, take, settings.metres_per_unit);
    if (floor) simulation.add_floor(*floor);
  }
  preroll();
}

void CharacterSimulator::preroll() {
  const Moment next = moment_at(now_.time + 1 / kStepsPerSecond);
  const std::size_t steps = simulations_.empty() ? 0 : steps_in(settings_.timing.preroll);
  for (std::size_t step = 0; step <= steps; ++step) {
    step_all(simulations_, [&](GarmentSimulator& each) {
      return each.begin_preroll(now_, next, step, steps, simulations_);
    });
  }
  if (steps > 0 && settings_.timing.settles && !settings_.wind) wait_for_rest(next);
}

void CharacterSimulator::wait_for_rest(const Moment& next) {
  constexpr std::size_t kStepsBetweenLooks = 30;
  constexpr std::size_t kMostLooks = 16;

  const auto step = [&](bool stops) {
    step_all(simulations_, [&](GarmentSimulator& each) {
      return each.begin_rest(now_, next, stops, simulations_);
    });
  };
  // For each garment and look, the furthest that a particle moved, as a share of the length.
  std::vector<std::vector<double>> moves(simulations_.size());
  bool is_over = false;
  for (std::size_t look = 0; look < kMostLooks && !is_over; ++look) {
    const Offsets before = offsets();
    for (std::size_t i = 0; i < kStepsBetweenLooks; ++i) step(false);
    const Offsets after = offsets();
    is_over = true;
    for (std::size_t i = 0; i < after.size(); ++i) {
      const Garment& garment = simulations_[i].garment();
      moves[i].push_back(largest_change(before[i], after[i]) / garment.fabric.length);
      is_over = is_over && has_settled(garment, moves[i]);
    }
  }
  step(true);
}

void CharacterSimulator::advance(double time) {
  // A capture leaps from its calibration pose into its motion, so the cloth starts anew there.
  if (take_.clip != nullptr && now_.time < take_.clip->motion_start && now_.time < time) {
    now_ = moment_at(std::min(take_.clip->motion_start, time));
    preroll();
  }
  const double start = now_.time;
  const std::size_t steps = steps_in(time - start);
  const auto time_of = [&](std::size_t step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    return step == steps ? time : start + (time - start) * share;
  };
  for (std::size_t step = 0; step < steps; ++step) {
    throw_if_cancelled();
    const auto is_active = [&](const GarmentSimulator& simulation) {
      return simulation.is_active(time_of(step), time_of(step + 1));
    };
    if (std::ranges::none_of(simulations_, is_active)) continue;
    if (now_.time != time_of(step)) now_ = moment_at(time_of(step));
    Moment next = moment_at(time_of(step + 1));
    step_all(simulations_,
             [&](GarmentSimulator& each) { return each.begin_step(now_, next, simulations_); });
    now_ = std::move(next);
  }
  if (now_.time != time) now_ = moment_at(time);
  for (GarmentSimulator& simulation : simulations_) simulation.settle();
}

std::vector<Turn> CharacterSimulator::rewind() {
  const Moment last = std::exchange(now_, moment_at(take_.times.front()));
  std::vector<Turn> turns;
  for (GarmentSimulator& simulation : simulations_) {
    turns.push_back(simulation.cut(last, now_, simulations_));
  }
  for (GarmentSimulator& simulation : simulations_) simulation.settle();
  return turns;
}

Offsets CharacterSimulator::offsets() const {
  Offsets result;
  for (const GarmentSimulator& simulation : simulations_) {
    result.push_back(simulation.offsets(now_.time));
  }
  return result;
}

Snapshot CharacterSimulator::snapshot(Offsets offsets) {
  Snapshot result{now_.time, now_.pose};
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    result.cloths.push_back(simulations_[i].state(now_.time, std::move(offsets[i])));
  }
  if (settings_.draws_colliders) result.capsules = capsules_in(*this);
  return result;
}

std::vector<Jump> CharacterSimulator::take_jumps() {
  std::vector<Jump> most;
  for (GarmentSimulator& simulation : simulations_) {
    std::vector<Jump> own = simulation.take_jumps();
    if (own.size() > most.size()) most = std::move(own);
  }
  return most;
}

}  // namespace clothbake
