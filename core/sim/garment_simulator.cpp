#include "core/sim/garment_simulator.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/noise.h"
#include "core/base/portable_math.h"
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

/// m/s², sideways in the pre-roll. An evenly modelled gown would otherwise balance as a cone, and
/// fall into folds only after the clip has begun.
constexpr double kNudge = 4.0;

constexpr float kSlightTurn = 0.35F;  ///< Radians. `cut` ignores a smaller rotation.

// Scales of the character against its bind shape.
constexpr double kHiddenScale = 1e-3;    ///< Below this, it is hidden and has no cloth.
constexpr double kScaleRounding = 1e-3;  ///< This near to 1, it is taken as 1.
/// A smaller character's cloth swings as one of this size would, which its substeps can still hold.
constexpr double kSmallestForcedScale = 0.25;

/// The rest shape is renewed once an edge's rest length has changed by this share.
constexpr float kLeastRestChange = 5e-4F;

bool has_other_lengths(const Surface& rest, std::span<const Vec3> points) {
  return std::ranges::any_of(rest.triangles, [&](const Triangle& each) {
    const auto differs = [&](Index a, Index b) {
      const float was = squared_length(rest.points[a] - rest.points[b]);
      return std::abs(squared_length(points[a] - points[b]) - was) > 2 * kLeastRestChange * was;
    };
    return differs(each[0], each[1]) || differs(each[1], each[2]) || differs(each[2], each[0]);
  });
}

/// 1/s: the damping under which the garment comes to rest soonest. It is two thirds of
/// critical for the slowest swing of a hanging chain, at 1.2 sqrt(g / length).
double settling_damping(const Fabric& fabric) { return 1.6 * std::sqrt(kGravity / fabric.length); }

/// Returns how far from the garment's centre its cloth can swing; infinite if nothing holds it.
float reach_of(const Fabric& fabric) {
  if (std::ranges::count(fabric.model->to_pins.source, kNoIndex) > 0) return kInfinity;
  return diagonal(bounds_of(fabric.rest.points)) + static_cast<float>(fabric.length);
}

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
      reach_(reach_of(garment.fabric)),
      obstacles_(garment.collider_rig.obstacles()) {
  for (const Underlayer& layer : garment.underlayers) {
    obstacles_.mesh_colliders.push_back(layer.mesh_collider);
  }
}

void GarmentSimulator::add_floor(double height) {
  floor_ = height;
  obstacles_.planes.push_back({.contact_material = garment_.settings.contact_material});
}

Solver* GarmentSimulator::begin_preroll(const Moment& first, const Moment& next, std::size_t step,
                                        std::size_t steps, Inner inner) {
  const double progress = steps == 0 ? 1.0 : static_cast<double>(step) / static_cast<double>(steps);
  const SkinTargets skin = pose_skin(first, smoothstep(2 * progress), step > 0, inner);
  if (cloth_weight(garment_.settings, first.time) == 0 || size_in(first.pose) == 0) return nullptr;
  if (step == 0 || !solver_) {
    solver_.emplace(garment_.fabric, skin);
    origin_velocity_ = DVec3(0.0);
    return nullptr;
  }
  const double seconds = settings_.timing.preroll;
  Forces forces = forces_before(first, next, first.time + (progress - 1) * seconds);
  forces.calm = step < steps ? settling_damping(garment_.fabric) : kStandstill;
  if (settings_.timing.settles && garment_.settings.collide == Collide::kBody && progress < 0.5) {
    forces.acceleration += DVec3(0.8, 0, 0.6) * (progress < 0.25 ? kNudge : -kNudge);
  }
  return open_step(seconds / static_cast<double>(steps), forces);
}

Solver* GarmentSimulator::begin_rest(const Moment& first, const Moment& next, bool stops,
                                     Inner inner) {
  pose_skin(first, 1.0, true, inner);
  if (!solver_) return nullptr;
  Forces forces = forces_before(first, next, first.time);
  forces.calm = stops ? kStandstill : settling_damping(garment_.fabric) / 2;
  return open_step(1 / kStepsPerSecond, forces);
}

Solver* GarmentSimulator::open_step(double seconds, Forces forces) {
  if (!solver_) return nullptr;
  follow_rest_shape();
  const double scale = std::max(scale_, kSmallestForcedScale);
  for (DVec3* each : {&forces.kick, &forces.acceleration, &forces.drift}) *each /= scale;
  if (forces.air) forces.air->velocity /= static_cast<float>(scale);
  solver_->begin_step({seconds,
                       {skin_.positions, skin_.normals},
                       forces,
                       &obstacles_,
                       {last_origin_, origin_, scale_, is_mirrored_}});
  return &*solver_;
}

void GarmentSimulator::follow_rest_shape() {
  if (!solver_) return;
  const ClothModel& built = *garment_.fabric.model;
  const ClothModel& current = *solver_->fabric().model;
  const bool is_skinned = garment_.settings.rest_shape == RestShape::kSkinned;
  if (!is_skinned && rest_changes_.empty() && &current == &built) return;
  std::vector<Vec3> points = is_skinned ? skin_.positions : built.rest.points;
  if (!rest_changes_.empty()) points = added(points, rest_changes_);
  if (has_other_lengths(current.rest, points)) solver_->set_rest_shape(std::move(points));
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

Solver* GarmentSimulator::begin_step(const Moment& from, const Moment& to, Inner inner) {
  const bool is_hidden = size_in(from.pose) == 0 || size_in(to.pose) == 0;
  if (is_hidden) solver_.reset();
  if (is_hidden || !is_active(from.time, to.time)) {
    pose_skin(to, 1.0, false, inner);  // Another garment may lie on it.
    return nullptr;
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
  const DVec3 start = origin_;
  pose_skin(to, 1.0, !starts, inner);
  last_origin_ = start;
  if (has_jumped) skip_jumps(static_cast<float>(kCuttingSkin * limit * seconds), obstacles_);
  teleport_if_cut(from, to, before, has_jumped, inner);
  return open_step(seconds, forces);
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
  ClothState state{from_world(), skin_, std::move(offsets), {}, static_cast<float>(scale_)};
  const ClothModel& model = *solver_->fabric().model;
  const bool was_reshaped = &model != garment_.fabric.model.get();
  if (settings_.is_measured && was_reshaped) state.rest = model.rest.points;
  state.is_reshaped =
      was_reshaped && has_other_lengths(garment_.fabric.model->rest, model.rest.points);
  state.weight = static_cast<float>(cloth_weight(garment_.settings, time));
  if (settings_.is_measured && !garment_.fabric.collision_samples.empty()) {
    state.penetrations = solver_->penetrations(obstacles_, added(skin_.positions, state.offsets));
  }
  return state;
}

std::vector<Capsule> GarmentSimulator::capsules() const {
  const Matrix to_world = glm::inverse(from_world());
  const auto units = static_cast<float>(to_world[0].x);
  std::vector<Capsule> result;
  for (const auto& [before, now, contact_material] : obstacles_.capsules) {
    result.push_back({transform_point(to_world, now.from), transform_point(to_world, now.to),
                      now.from_radius * units, now.to_radius * units});
  }
  return result;
}

double GarmentSimulator::size_in(const Pose& pose) const {
  const double volume = std::abs(glm::determinant(
      glm::dmat3(main_matrix(pose) * garment_.from_bind) * settings_.metres_per_unit));
  if (volume < kHiddenScale * kHiddenScale * kHiddenScale) return 0;
  const bool is_life_size = std::abs(volume - 1) < 3 * kScaleRounding || !std::isfinite(volume);
  return is_life_size ? 1.0 : portable::pow(volume, 1.0 / 3);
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
  Matrix matrix = uniform_scale(settings_.metres_per_unit / scale_);
  matrix[3] = DVec4(-origin_ / scale_, 1.0);
  return matrix;
}

SkinTargets GarmentSimulator::pose_skin(const Moment& moment, double arrived, bool is_continued,
                                        Inner inner) {
  const RestShape rest_shape = garment_.settings.rest_shape;
  last_origin_ = std::exchange(origin_, origin(moment.pose));
  if (!is_continued) last_origin_ = origin_;
  const double size = size_in(moment.pose);
  scale_ = rest_shape == RestShape::kBind || size == 0 ? 1.0 : size;
  Posture posture = garment_.skinner.posture(moment.pose);
  const Matrix rigid = posture.palette[garment_.main_entry];
  is_mirrored_ = glm::determinant(rigid * garment_.from_bind) < 0;
  const auto ease = [&](Matrix& matrix) { matrix += (rigid - matrix) * (1 - arrived); };
  std::ranges::for_each(posture.palette, ease);
  ease(posture.undeformed);
  transform_posture(from_world(), posture);
  for (float& weight : posture.morph_weights) weight *= static_cast<float>(arrived);
  if (rest_shape == RestShape::kMorphed) {
    rest_changes_ = garment_.rest_shaper.changes(garment_.skinner, posture);
  }
  garment_.skinner.run(std::move(posture), Detail::kShading, skin_);

  garment_.collider_rig.place(
      {moment.pose, from_world(), from_world() * rigid * garment_.from_bind, arrived, reach_},
      is_continued, obstacles_);
  if (floor_) {
    // The plane's point stays fixed in the world, so that friction feels the character's travel.
    move_to(Plane{(DVec3(0, *floor_, 0) - origin_) / scale_}, is_continued,
            obstacles_.planes.back());
  }
  auto mesh_collider = obstacles_.mesh_colliders.end() - std::ssize(garment_.underlayers);
  for (const Underlayer& layer : garment_.underlayers) {
    const GarmentSimulator& under = inner[layer.garment];
    std::vector<Vec3> points;
    if (!under.solver_ || !under.solver_->has_open_step()) {
      points = added(under.skin_.positions, under.offsets(moment.time));
    }
    for (Vec3& point : points) {
      point = (DVec3(point) * under.scale_ + under.origin_ - origin_) / scale_;
    }
    mesh_collider->set_facing(under.is_mirrored_ ? -1.0F : 1.0F);
    (mesh_collider++)->move_to(std::move(points), is_continued);
  }
  return {skin_.positions, skin_.normals};
}

}  // namespace clothbake
