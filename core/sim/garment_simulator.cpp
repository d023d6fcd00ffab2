#include "core/sim/garment_simulator.h"

#include <algorithm>

#include "core/base/noise.h"
#include "core/sim/blend_weight.h"
#include "core/sim/external_forces.h"

namespace clothbake {
namespace {

constexpr double kStandstill = 1000.0;  ///< 1/s: damping that stops the cloth within a step.

/// Seconds. A speed that lasts longer is the character's own, and no jump.
constexpr double kLongestJump = 0.15;

/// Thresholds, as multiples of `teleport_speed`: the angular speed in rad/s that is a cut by
/// itself; the root speed that is a jump even in the first step; and the skin's speed in the
/// solver's frame that makes a jump a cut.
constexpr double kCuttingTurn = 2.0;
constexpr double kJumpFromTheStart = 4.0;
constexpr double kCuttingSkin = 0.3;

constexpr float kSlightTurn = 0.35F;  ///< Radians. `cut` ignores a smaller rotation.

/// 1/s: the damping under which the garment comes to rest soonest. It is two thirds of
/// critical for the slowest swing of a hanging chain, at 1.2 sqrt(g / length).
double settling_damping(const Fabric& fabric) { return 1.6 * std::sqrt(kGravity / fabric.length); }

Turn turn_between(const Matrix& from, const Matrix& to) {
  const auto axes = [](const Matrix& matrix) {
    const Vec3 x = unit_or(matrix[0], {1, 0, 0});
    const Vec3 z = unit_or(glm::cross(x, Vec3(matrix[1])), any_tangent(x));
    return Turn(x, glm::cross(z, x), z);
  };
  return axes(to) * glm::transpose(axes(from));
}

/// Returns the rotation's approximate angle in radians: accurate for small ones, and 2 for 180°.
float angle_of(const Turn& turn) {
  return std::sqrt(std::max(3 - turn[0].x - turn[1].y - turn[2].z, 0.0F));
}

}  // namespace

GarmentSimulator::GarmentSimulator(const Scene& scene, const Garment& garment,
                                   const BakeSettings& settings, double period)
    : scene_(scene),
      garment_(garment),
      settings_(settings),
      period_(period),
      obstacles_(garment.collider_rig.obstacles()) {
  for (const Underlayer& layer : garment.underlayers) {
    obstacles_.mesh_colliders.push_back(layer.mesh_collider);
  }
}

void GarmentSimulator::add_floor(double height) {
  floor_ = height;
  obstacles_.planes.push_back({.contact_material = garment_.settings.contact_material});
}

void GarmentSimulator::preroll(const Moment& first, const Moment& next, std::size_t step,
                               std::size_t steps, Inner inner) {
  const double progress = steps == 0 ? 1.0 : static_cast<double>(step) / static_cast<double>(steps);
  const SkinTargets skin = pose_skin(first, smoothstep(2 * progress), step > 0, inner);
  if (cloth_weight(garment_.settings, first.time) == 0) return;
  if (step == 0 || !solver_) {
    solver_.emplace(garment_.fabric, skin);
    origin_velocity_ = DVec3(0.0);
    return;
  }
  const double seconds = settings_.timing.preroll;
  Forces forces = forces_before(first, next, first.time + (progress - 1) * seconds);
  forces.calm = step < steps ? settling_damping(garment_.fabric) : kStandstill;
  solver_->step(seconds / static_cast<double>(steps), skin, forces, obstacles_);
}

void GarmentSimulator::rest(const Moment& first, const Moment& next, bool stops, Inner inner) {
  const SkinTargets skin = pose_skin(first, 1.0, true, inner);
  if (!solver_) return;
  Forces forces = forces_before(first, next, first.time);
  forces.calm = stops ? kStandstill : settling_damping(garment_.fabric) / 2;
  solver_->step(1 / kStepsPerSecond, skin, forces, obstacles_);
}

Forces GarmentSimulator::forces_before(const Moment& first, const Moment& next, double time) const {
  DVec3 root_velocity =
      (root_position(next.pose) - root_position(first.pose)) / (next.time - first.time);
  if (glm::length(root_velocity) > kJumpFromTheStart * garment_.settings.teleport_speed) {
    root_velocity = {};
  }
  return forces_on(garment_.settings, settings_, time, period_, root_velocity);
}

bool GarmentSimulator::is_active(double from, double to) const {
  return cloth_weight(garment_.settings, from) > 0 || cloth_weight(garment_.settings, to) > 0;
}

void GarmentSimulator::step(const Moment& from, const Moment& to, Inner inner) {
  if (!is_active(from.time, to.time)) {
    pose_skin(to, 1.0, false, inner);  // Another garment may lie on it.
    return;
  }
  const bool starts = cloth_weight(garment_.settings, from.time) == 0 || !solver_;
  if (starts) {
    solver_.emplace(garment_.fabric, pose_skin(from, 1.0, false, inner));
    root_velocity_ = origin_velocity_ = std::nullopt;
  }
  const double seconds = to.time - from.time;
  const double limit = garment_.settings.teleport_speed;
  const auto from_root = [&](const Pose& pose) { return origin(pose) - root_position(pose); };
  DVec3 root_velocity = (root_position(to.pose) - root_position(from.pose)) / seconds;
  DVec3 origin_velocity = (from_root(to.pose) - from_root(from.pose)) / seconds;
  if (!root_velocity_) {
    root_velocity_ =
        glm::length(root_velocity) > kJumpFromTheStart * limit ? DVec3(0.0) : root_velocity;
  }
  if (!origin_velocity_) origin_velocity_ = origin_velocity;

  // During a jump the solver's frame keeps its previous velocity, so the cloth feels no inertia.
  const double surprise =
      glm::length(root_velocity + origin_velocity - *root_velocity_ - *origin_velocity_);
  const bool has_lasted = !jumps_.empty() && jumps_.back().to == from.time &&
                          from.time - jumps_.back().from > kLongestJump;
  const bool has_jumped = surprise > limit && !has_lasted;
  if (has_jumped) {
    note_jump(from, to, surprise * seconds);
    root_velocity = *root_velocity_;
    origin_velocity = *origin_velocity_;
  } else if (surprise > limit) {
    root_velocity_ = root_velocity;
    origin_velocity_ = origin_velocity;
  }
  Forces forces = forces_on(garment_.settings, settings_, to.time, period_, root_velocity);
  forces.kick = *origin_velocity_ - origin_velocity +
                (*root_velocity_ - root_velocity) * garment_.settings.world_acceleration_scale;
  forces.drift = -origin_velocity;
  if (forces.air) forces.air->velocity -= origin_velocity;
  root_velocity_ = root_velocity;
  origin_velocity_ = origin_velocity;

  const std::vector<Vec3> before = has_jumped ? skin_.positions : std::vector<Vec3>();
  const SkinTargets skin = pose_skin(to, 1.0, !starts, inner);
  teleport_if_cut(from, to, before, has_jumped, inner);
  solver_->step(seconds, skin, forces, obstacles_);
}

void GarmentSimulator::teleport_if_cut(const Moment& from, const Moment& to,
                                       std::span<const Vec3> before, bool has_jumped, Inner inner) {
  const double reach = garment_.settings.teleport_speed * (to.time - from.time);
  const Turn turn = turn_between(main_matrix(from.pose), main_matrix(to.pose));
  bool is_cut = angle_of(turn) > kCuttingTurn * reach;
  for (std::size_t i = 0; i < before.size(); ++i) {
    is_cut = is_cut || glm::distance(before[i], skin_.positions[i]) > kCuttingSkin * reach;
  }
  if (!is_cut || !solver_) return;
  if (!has_jumped) note_jump(from, to, 0.0);
  solver_->teleport(pose_skin(to, 1.0, false, inner), turn);
}

void GarmentSimulator::note_jump(const Moment& from, const Moment& to, double distance) {
  if (jumps_.empty() || jumps_.back().to != from.time) jumps_.push_back({from.time});
  jumps_.back().to = to.time;
  jumps_.back().distance += distance;
}

Turn GarmentSimulator::cut(const Moment& from, const Moment& to, Inner inner) {
  Turn turn = turn_between(main_matrix(from.pose), main_matrix(to.pose));
  if (angle_of(turn) < kSlightTurn) turn = Turn(1);
  const SkinTargets skin = pose_skin(to, 1.0, false, inner);
  if (solver_) solver_->teleport(skin, turn);
  for (std::optional<DVec3>* velocity : {&root_velocity_, &origin_velocity_}) {
    if (*velocity) *velocity = glm::dmat3(turn) * **velocity;
  }
  return turn;
}

std::vector<Vec3> GarmentSimulator::offsets(double time) const {
  const auto weight = static_cast<float>(cloth_weight(garment_.settings, time));
  if (weight == 0 || !solver_) return {garment_.fabric.partition.slot_of.size(), Vec3(0)};
  return solver_->offsets(weight);
}

ClothState GarmentSimulator::state(double time, std::vector<Vec3> offsets) {
  if (!solver_ || (cloth_weight(garment_.settings, time) == 0 && is_zero(offsets))) {
    return {};
  }
  ClothState state{from_world(), skin_, std::move(offsets)};
  if (settings_.is_measured && !garment_.fabric.collision_samples.empty()) {
    state.penetrations = solver_->penetrations(obstacles_, added(skin_.positions, state.offsets));
  }
  return state;
}

std::vector<Capsule> GarmentSimulator::capsules() const {
  const auto units = static_cast<float>(1 / settings_.metres_per_unit);
  std::vector<Capsule> result;
  for (const auto& [before, now, contact_material] : obstacles_.capsules) {
    result.push_back({(now.from + Vec3(origin_)) * units, (now.to + Vec3(origin_)) * units,
                      now.from_radius * units, now.to_radius * units});
  }
  return result;
}

DVec3 GarmentSimulator::root_position(const Pose& pose) const {
  if (garment_.root == kNoIndex) return DVec3(0.0);
  return DVec3(pose.world[garment_.root][3]) * settings_.metres_per_unit;
}

Matrix GarmentSimulator::main_matrix(const Pose& pose) const {
  return palette_entry(scene_, garment_.node, pose, garment_.main_entry);
}

DVec3 GarmentSimulator::origin(const Pose& pose) const {
  return transform_point(main_matrix(pose), garment_.centre) * settings_.metres_per_unit;
}

Matrix GarmentSimulator::from_world() const {
  Matrix matrix = uniform_scale(settings_.metres_per_unit);
  matrix[3] = DVec4(-origin_, 1.0);
  return matrix;
}

SkinTargets GarmentSimulator::pose_skin(const Moment& moment, double arrived, bool is_continued,
                                        Inner inner) {
  origin_ = origin(moment.pose);
  Posture posture = garment_.skinner.posture(moment.pose);
  const Matrix rigid = posture.palette[garment_.main_entry];
  const auto ease = [&](Matrix& matrix) { matrix += (rigid - matrix) * (1 - arrived); };
  std::ranges::for_each(posture.palette, ease);
  ease(posture.undeformed);
  transform_posture(from_world(), posture);
  for (float& weight : posture.morph_weights) weight *= static_cast<float>(arrived);
  garment_.skinner.run(std::move(posture), Detail::kShading, skin_);

  garment_.collider_rig.place(
      {moment.pose, from_world(), from_world() * rigid * garment_.from_bind, arrived}, is_continued,
      obstacles_);
  if (floor_) {
    // The plane's point stays fixed in the world, so that friction feels the character's travel.
    move_to(Plane{DVec3(0, *floor_, 0) - origin_}, is_continued, obstacles_.planes.back());
  }
  auto mesh_collider = obstacles_.mesh_colliders.end() - std::ssize(garment_.underlayers);
  for (const Underlayer& layer : garment_.underlayers) {
    const GarmentSimulator& under = inner[layer.garment];
    std::vector<Vec3> points = added(under.skin_.positions, under.offsets(moment.time));
    for (Vec3& point : points) point += Vec3(under.origin_ - origin_);
    (mesh_collider++)->move_to(std::move(points), is_continued);
  }
  return {skin_.positions, skin_.normals};
}

}  // namespace clothbake
