#include "core/analysis/cloth_metrics.h"

#include <utility>

#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

constexpr double kEndSeconds = 0.5;

}  // namespace

ClothMeter::ClothMeter(const Garment& garment, std::size_t place, const Take& take)
    : garment_(garment), place_(place), times_(std::span(take.times).subspan(take.first_written)) {
  const Fabric& fabric = garment.fabric;
  const std::vector<Index>& point_at = fabric.partition.point_at;
  for (const auto& [a, b, left, right] : find_edges(fabric.rest)) {
    const float length = glm::distance(fabric.rest.points[a], fabric.rest.points[b]);
    const bool is_free = fabric.inverse_masses[a] + fabric.inverse_masses[b] > 0;
    if (length > 0) edges_.push_back({point_at[a], point_at[b], length, is_free});
  }
}

void ClothMeter::write(const Frame& frame) {
  const ClothState& cloth = frame.cloths[place_];
  if (!cloth.offsets.empty()) {
    measure_stretch(cloth);
    measure_points(cloth);
    measure_jitter(cloth);
  }
  if (frame_++ == 0) first_ = cloth.offsets;
  before_last_ = std::exchange(last_, cloth.offsets);
}

void ClothMeter::measure_stretch(const ClothState& cloth) {
  const std::vector<Vec3> points = added(cloth.skin.positions, cloth.offsets);
  for (const auto& [from, to, bind_length, is_free] : edges_) {
    const float length =
        cloth.rest.empty() ? bind_length : glm::distance(cloth.rest[from], cloth.rest[to]);
    if (length == 0) continue;
    const float stretch = std::max(glm::distance(points[from], points[to]) / length - 1, 0.0F);
    stretches_.add(stretch);
    if (is_free) include(worst_.stretch, stretch, frame_, garment_.vertices[from]);
  }
}

void ClothMeter::measure_points(const ClothState& cloth) {
  for (std::size_t i = 0; i < cloth.offsets.size(); ++i) {
    const LimitBlock& limits = garment_.limits[i / kBlockSize];
    const double radius = limits.sphere_radius[i % kBlockSize];
    const DVec3 centre = -glm::normalize(DVec3(cloth.skin.normals[i])) *
                         (radius + limits.sphere_distance[i % kBlockSize]);
    const auto in_sphere =
        static_cast<float>(radius - glm::distance(DVec3(cloth.offsets[i]), centre));
    const Index vertex = garment_.vertices[i];
    include(worst_.penetration, in_sphere, frame_, vertex);
    if (!cloth.penetrations.empty()) {
      include(worst_.penetration, cloth.penetrations[i], frame_, vertex);
    }
    const float offset = glm::length(cloth.offsets[i]) * cloth.scale;
    include(worst_.offset, offset, frame_, vertex);
    offsets_ = {offsets_.sum + offset, offsets_.count + 1};
  }
}

void ClothMeter::measure_jitter(const ClothState& cloth) {
  if (last_.empty() || before_last_.empty()) return;
  // A clip's last frame may come sooner than the others.
  const auto step = static_cast<float>((times_[frame_] - times_[frame_ - 1]) /
                                       (times_[frame_ - 1] - times_[frame_ - 2]));
  double sum = 0.0;
  for (std::size_t i = 0; i < last_.size(); ++i) {
    const float jitter =
        glm::length(cloth.offsets[i] - last_[i] - (last_[i] - before_last_[i]) * step);
    include(worst_.jitter, jitter, frame_ - 1, garment_.vertices[i]);
    sum += double{jitter} * jitter;
  }
  const auto add_to = [&](Mean& mean) {
    mean = {mean.sum + sum, mean.count + static_cast<double>(last_.size())};
  };
  add_to(squared_jitter_);
  if (times_.back() - times_[frame_ - 2] < kEndSeconds + 1e-6) add_to(squared_end_jitter_);
}

ClothMetrics ClothMeter::result(const Turn& turn) const {
  const auto value_of = [](const Mean& mean) { return mean.sum / std::max(mean.count, 1.0); };
  ClothMetrics measures = worst_;
  measures.mean_stretch = stretches_.mean();
  measures.stretch_p99 = stretches_.quantile(0.99);
  measures.rms_jitter = std::sqrt(value_of(squared_jitter_));
  measures.end_jitter = std::sqrt(value_of(squared_end_jitter_));
  measures.mean_offset = value_of(offsets_);
  for (std::size_t i = 0; i < garment_.vertices.size(); ++i) {
    const Vec3 gap =
        (first_.empty() ? Vec3(0) : first_[i]) - (last_.empty() ? Vec3(0) : turn * last_[i]);
    include(measures.seam, glm::length(gap), times_.size() - 1, garment_.vertices[i]);
  }
  return measures;
}

}  // namespace clothbake
