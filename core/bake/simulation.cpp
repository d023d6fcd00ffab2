#include "core/bake/simulation.h"

#include "core/bake/fades.h"
#include "core/base/cancellation.h"
#include "core/base/noise.h"

namespace clothbake {
namespace {

constexpr double kNoiseValuesPerSecond = 3.0;
constexpr double kStandstill = 1000.0;  ///< 1/s: damping that stops the cloth within a step.

/// 1/s: the damping under which the garment comes to rest soonest. It is two thirds of
/// critical for the slowest swing of a hanging chain, at 1.2 sqrt(g / length).
double settling_damping(const Fabric& fabric) { return 1.6 * std::sqrt(kGravity / fabric.length); }

}  // namespace

Simulation::Simulation(const Scene& scene, const Garment& garment, const BakeSettings& settings)
    : scene_(scene), garment_(garment), settings_(settings) {}

void Simulation::preroll(const Moment& first, const Moment& next) {
  if (cloth_weight(garment_.settings, first.time) == 0) return;
  const double seconds = settings_.timing.preroll;
  const std::size_t steps = steps_in(seconds);
  solver_.emplace(garment_.fabric, targets(first.pose, steps == 0 ? 1.0 : 0.0));
  origin_velocity_ = DVec3(0.0);

  const DVec3 root_velocity =
      (root_position(next.pose) - root_position(first.pose)) / (next.time - first.time);
  for (std::size_t step = 1; step <= steps; ++step) {
    throw_if_cancelled();
    const double progress = static_cast<double>(step) / static_cast<double>(steps);
    solver_->step(seconds / static_cast<double>(steps),
                  targets(first.pose, smoothstep(2 * progress)),
                  {.acceleration = acceleration((progress - 1) * seconds, root_velocity),
                   .calm = step < steps ? settling_damping(garment_.fabric) : kStandstill});
  }
}

bool Simulation::is_active(double from, double to) const {
  return cloth_weight(garment_.settings, from) > 0 || cloth_weight(garment_.settings, to) > 0;
}

void Simulation::step(const Moment& from, const Moment& to) {
  if (!is_active(from.time, to.time)) return;
  if (cloth_weight(garment_.settings, from.time) == 0) {
    solver_.emplace(garment_.fabric, targets(from.pose, 1.0));
    root_velocity_ = origin_velocity_ = std::nullopt;
  }
  const double seconds = to.time - from.time;
  const auto from_root = [&](const Pose& pose) {
    return origin(palette_of(scene_, garment_.node, pose)) - root_position(pose);
  };
  const DVec3 root_velocity = (root_position(to.pose) - root_position(from.pose)) / seconds;
  const DVec3 origin_velocity = (from_root(to.pose) - from_root(from.pose)) / seconds;
  const DVec3 root_kick = root_velocity_.value_or(root_velocity) - root_velocity;
  const DVec3 origin_kick = origin_velocity_.value_or(origin_velocity) - origin_velocity;
  root_velocity_ = root_velocity;
  origin_velocity_ = origin_velocity;
  solver_->step(seconds, targets(to.pose, 1.0),
                {.kick = origin_kick + root_kick * garment_.settings.world_acceleration_scale,
                 .acceleration = acceleration(to.time, root_velocity),
                 .drift = -origin_velocity});
}

void Simulation::deform(double time, Shape& shape) const {
  const auto weight = static_cast<float>(cloth_weight(garment_.settings, time));
  if (weight == 0 || !solver_) return;
  std::vector<Vec3> offsets = solver_->offsets(weight);
  const auto units_per_metre = static_cast<float>(1 / settings_.metres_per_unit);
  for (const auto& [vertex, particle] : garment_.bindings) {
    if (offsets[particle] != Vec3(0)) {
      shape.positions[vertex] += offsets[particle] * units_per_metre;
    }
  }
  if (shape.normals.empty()) return;
  for (std::size_t particle = 0; particle < offsets.size(); ++particle) {
    offsets[particle] += skin_.positions[particle];
  }
  garment_.shading.follow(skin_.positions, offsets, shape);
}

DVec3 Simulation::root_position(const Pose& pose) const {
  if (garment_.root == kNoIndex) return DVec3(0.0);
  return DVec3(pose.world[garment_.root][3]) * settings_.metres_per_unit;
}

DVec3 Simulation::origin(const Palette& palette) const {
  return transform_point(palette[garment_.main_entry], garment_.centre) * settings_.metres_per_unit;
}

DVec3 Simulation::acceleration(double time, const DVec3& root_velocity) const {
  const ClothSettings& cloth = garment_.settings;
  const std::uint64_t seed = derive_seed(settings_.seed, cloth.name);
  DVec3 sum = cloth.external_acceleration;
  if (cloth.use_gravity) sum.y -= kGravity;
  for (int axis = 0; axis < 3; ++axis) {
    sum[axis] += cloth.random_acceleration[axis] *
                 smooth_noise(seed + static_cast<unsigned>(axis), time * kNoiseValuesPerSecond);
  }
  const double friction = cloth.world_velocity_scale * air_friction(cloth.fabric.material);
  return sum - (root_velocity + cloth.travel) * friction;
}

SkinTargets Simulation::targets(const Pose& pose, double arrived) {
  Posture posture = garment_.skinner.posture(pose);
  Matrix to_solver = uniform_scale(settings_.metres_per_unit);
  to_solver[3] = DVec4(-origin(posture.palette), 1.0);
  const Matrix rigid = posture.palette[garment_.main_entry];
  const auto ease = [&](Matrix& matrix) {
    matrix = to_solver * (matrix + (rigid - matrix) * (1 - arrived));
  };
  std::ranges::for_each(posture.palette, ease);
  ease(posture.undeformed);
  for (float& weight : posture.morph_weights) weight *= static_cast<float>(arrived);
  garment_.skinner.run(std::move(posture), Detail::kShading, skin_);
  return {skin_.positions, skin_.normals};
}

}  // namespace clothbake
