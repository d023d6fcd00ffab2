#include "core/analysis/look_metrics.h"

#include <numbers>

#include "core/base/statistics.h"
#include "core/geometry/crossings.h"

namespace clothbake {
namespace {

/// Crossings cost the most, so they are counted in a few frames and for a sample of the triangles.
constexpr std::size_t kCrossingFrames = 8;
constexpr std::size_t kMostCrossingTriangles = 4'000;
/// The skin must wander by this share of the character's height for swinging to be expected.
constexpr float kLeastBodyMotion = 0.01F;
constexpr float kLimbGirth = 0.24F;  ///< As a share of the character's height.

/// Returns the cosine and the sine of the angle at which two triangles are folded along an edge.
glm::vec2 fold_at(std::span<const Vec3> points, const std::array<Index, 4>& edge) {
  const auto& [a, b, c, d] = edge;
  const Vec3 left = unit_or(area_vector(points, {a, b, c}), Vec3(0));
  const Vec3 right = unit_or(area_vector(points, {b, a, d}), left);
  return {glm::dot(left, right),
          glm::dot(glm::cross(left, right), unit_or(points[b] - points[a], Vec3(0)))};
}

}  // namespace

void LookMeter::Tally::add(double value, std::size_t frame, Index vertex) {
  sum += value;
  ++count;
  if (value > worst.value) worst = {value, frame, vertex};
}

void LookMeter::Wander::add(const DVec3& value) {
  sum += value;
  squares += glm::dot(value, value);
}

float LookMeter::Wander::deviation(std::size_t count) const {
  const auto frames = static_cast<double>(count);
  return static_cast<float>(
      std::sqrt(std::max(squares - glm::dot(sum, sum) / frames, 0.0) / frames));
}

LookMeter::LookMeter(LookModel& model, const Take& take)
    : model_(model),
      take_(take),
      frame_count_(written_frames(take)),
      triangle_stride_(model.bind.triangles.size() / kMostCrossingTriangles + 1),
      tree_(model.bind.points, model.bind.triangles),
      plain_(model.vertices.size()),
      cloth_(model.vertices.size()),
      offsets_(model.vertices.size()),
      motions_(model.vertices.size()) {}

void LookMeter::write(const Frame& frame) {
  const auto mesh = std::ranges::find(frame.meshes, model_.node, &BakedMesh::node);
  if (mesh == frame.meshes.end()) return;
  Shape skin;
  model_.skinner.run(model_.skinner.posture(*frame.pose), Detail::kPositions, skin);
  for (std::size_t i = 0; i < plain_.size(); ++i) {
    plain_[i] = skin.positions[model_.vertices[i]];
    cloth_[i] = mesh->shape.positions[model_.vertices[i]];
    offsets_[i].add(cloth_[i] - plain_[i]);
    motions_[i].add(plain_[i]);
    const double offset = glm::distance(cloth_[i], plain_[i]) * model_.metres_per_unit;
    if (offset > offset_.value) offset_ = {offset, frame_, model_.vertices[i]};
  }
  distortion_ = measure_stretch() + measure_creases();
  if (frame_ == 0 || frame_ * (kCrossingFrames - 1) / (frame_count_ - 1) >
                         (frame_ - 1) * (kCrossingFrames - 1) / (frame_count_ - 1)) {
    measure_crossings(frame);
  }
  ++frame_;
}

double LookMeter::measure_stretch() {
  double sum = 0.0;
  std::pair<float, Index> worst{0.0F, kNoIndex};
  for (const auto& [a, b, c, d] : model_.edges) {
    const float bind = glm::distance(model_.bind.points[a], model_.bind.points[b]);
    const float gain =
        glm::distance(cloth_[a], cloth_[b]) - std::max(glm::distance(plain_[a], plain_[b]), bind);
    const float stretch = std::max(gain, 0.0F) / std::max({bind, model_.usual_edge, 1e-20F});
    stretches_.add(stretch);
    sum += stretch;
    if (stretch > worst.first) worst = {stretch, model_.vertices[a]};
  }
  const double mean = sum / static_cast<double>(model_.edges.size());
  stretch_.add(mean, frame_, worst.second);
  return mean;
}

double LookMeter::measure_creases() {
  constexpr float kCreaseCosine = std::numbers::sqrt2_v<float> / 2;
  double creased = 0.0;
  double total = 0.0;
  std::pair<float, Index> worst{kCreaseCosine, kNoIndex};
  for (const std::array<Index, 4>& edge : model_.edges) {
    const auto& [a, b, c, d] = edge;
    if (d == kNoIndex) continue;
    const float weight = area(model_.bind.points, {a, b, c}) + area(model_.bind.points, {a, b, d});
    total += weight;
    const glm::vec2 fold = fold_at(cloth_, edge);
    const float from_skin = glm::dot(fold, fold_at(plain_, edge));
    if (from_skin >= kCreaseCosine || glm::dot(fold, fold) < 0.5F) continue;
    const float cosine = std::max(from_skin, glm::dot(fold, fold_at(model_.bind.points, edge)));
    if (cosine < kCreaseCosine) creased += weight;
    if (cosine < worst.first) worst = {cosine, model_.vertices[a]};
  }
  const double share = total > 0 ? creased / total : 0.0;
  creased_.add(share, frame_, worst.second);
  return share;
}

void LookMeter::measure_crossings(const Frame& frame) {
  const std::vector<Triangle>& triangles = model_.bind.triangles;
  const auto mark = [&](std::span<const Vec3> points, const TriangleTree& tree,
                        std::span<const Vec3> others, std::vector<bool>& crosses) {
    for (std::size_t i = 0; i < triangles.size(); i += triangle_stride_) {
      crosses[i] = crosses[i] || crosses_any(triangles[i], points, tree, others);
    }
  };
  // There the triangles are tested by their vertices, so that those with a corner in common are
  // left out.
  const auto mark_in_own_mesh = [&](const LookObstacle::Posed& mesh, std::vector<bool>& crosses) {
    for (std::size_t i = 0; i < triangles.size(); i += triangle_stride_) {
      Triangle own = triangles[i];
      for (Index& corner : own) corner = model_.vertices[corner];
      crosses[i] = crosses[i] || crosses_any(own, mesh.points, mesh.tree, mesh.points);
    }
  };
  std::vector<bool> plain(triangles.size(), false);
  std::vector<bool> cloth = plain;
  tree_.refit(plain_);
  mark(plain_, tree_, plain_, plain);
  tree_.refit(cloth_);
  mark(cloth_, tree_, cloth_, cloth);
  add_crossings(plain, cloth, self_crossing_);

  plain.assign(triangles.size(), false);
  cloth = plain;
  const Bounds plain_bounds = bounds_of(plain_);
  const Bounds cloth_bounds = bounds_of(cloth_);
  for (const std::shared_ptr<LookObstacle>& obstacle : model_.obstacles) {
    obstacle->pose(take_, frame);
    const LookObstacle::Posed& skinned = obstacle->plain();
    const LookObstacle::Posed& drawn = obstacle->drawn();
    if (obstacle->node() == model_.node) {
      mark_in_own_mesh(skinned, plain);
      mark_in_own_mesh(drawn, cloth);
      continue;
    }
    if (overlap(plain_bounds, skinned.bounds)) mark(plain_, skinned.tree, skinned.points, plain);
    if (overlap(cloth_bounds, drawn.bounds)) mark(cloth_, drawn.tree, drawn.points, cloth);
  }
  add_crossings(plain, cloth, body_crossing_);
}

void LookMeter::add_crossings(const std::vector<bool>& plain, const std::vector<bool>& cloth,
                              Tally& tally) {
  double added = 0.0;
  double total = 0.0;
  std::pair<float, Index> largest{0.0F, kNoIndex};
  for (std::size_t i = 0; i < plain.size(); i += triangle_stride_) {
    const Triangle& triangle = model_.bind.triangles[i];
    const float own = area(model_.bind.points, triangle);
    total += own;
    if (plain[i] == cloth[i]) continue;
    added += cloth[i] ? own : -own;
    if (cloth[i] && own > largest.first) largest = {own, model_.vertices[triangle[0]]};
  }
  tally.add(total > 0 ? added / total : 0.0, frame_, largest.second);
}

std::optional<LookMetrics> LookMeter::result() const {
  if (frame_ == 0) return std::nullopt;
  const auto figure_of = [](const Tally& tally) {
    return LookFigure{std::max(tally.sum / tally.count, 0.0), tally.worst.frame,
                      tally.worst.vertex};
  };
  const auto loosest_tenth = [&](const std::vector<Wander>& wanders) {
    std::vector<float> deviations(wanders.size());
    std::ranges::transform(wanders, deviations.begin(),
                           [&](const Wander& each) { return each.deviation(frame_); });
    return quantile(deviations, 0.9) / std::max(model_.character_height, 1e-20F);
  };
  LookMetrics metrics{.offset = offset_};
  metrics.stretch_mean = metrics.stretch_p99 = figure_of(stretch_);
  metrics.stretch_p99.value = stretches_.quantile(0.99);
  metrics.creased = figure_of(creased_);
  metrics.body_crossing = figure_of(body_crossing_);
  metrics.self_crossing = figure_of(self_crossing_);
  metrics.swing.value = loosest_tenth(offsets_);
  float total = 0.0F;
  for (const Triangle& triangle : model_.bind.triangles) {
    total += area(model_.bind.points, triangle);
  }
  metrics.one_limb =
      kLimbGirth * model_.character_height * model_.usual_edge / std::max(total, 1e-20F);
  metrics.body_moves = loosest_tenth(motions_) > kLeastBodyMotion;
  return metrics;
}

}  // namespace clothbake
