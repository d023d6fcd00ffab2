#include "core/decomposition/garment_points.h"

#include <glm/matrix.hpp>
#include <numeric>

#include "core/base/cancellation.h"
#include "core/skin/bind_shape.h"
#include "core/skin/skinner.h"

namespace clothbake {
namespace {

constexpr float kLeastMove = 3e-5F;         ///< As a share of the mesh's size.
constexpr float kRoundingOfPlaces = 2e-6F;  ///< As a share of the distance from the origin.
/// Vertices this near, as a share of the garment's size, get the same weights if they stay as near.
/// That covers seams, and the two faces of thin cloth.
constexpr float kTogether = 2.5e-3F;
constexpr std::size_t kFramesForSeams = 12;

/// Returns those of the mesh's `vertices` that leave the skin in any frame.
std::vector<Index> moving_vertices(const Scene& scene, Index node, std::vector<Index> vertices,
                                   std::span<const BakedClip> clips) {
  const Skinner skinner(scene, node, mesh_of(scene, node));
  std::vector<bool> moves(vertex_count(mesh_of(scene, node)), false);
  Shape skinned;
  for (const BakedClip& clip : clips) {
    for (std::size_t frame = 0; frame < clip.times.size(); ++frame) {
      throw_if_cancelled();
      skinner.run(skinner.posture(pose_at(scene, clip.clip, clip.times[frame])), Detail::kPositions,
                  skinned);
      const std::vector<Vec3> baked = clip.positions(frame, node);
      const Bounds bounds = bounds_of(baked);
      const float least = kLeastMove * diagonal(bounds) + kRoundingOfPlaces * length(bounds.max);
      for (const Index each : vertices) {
        if (squared_length(baked[each] - skinned.positions[each]) > least * least) {
          moves[each] = true;
        }
      }
    }
  }
  std::erase_if(vertices, [&](Index each) { return !moves[each]; });
  return vertices;
}

}  // namespace

GarmentPoints::GarmentPoints(const Scene& scene, const GarmentVertices& garment,
                             std::span<const BakedClip> clips)
    : scene_(scene) {
  for (const auto& [node, free] : garment.free) {
    for (const Index vertex : moving_vertices(scene, node, free, clips)) {
      vertices_.push_back({node, vertex, static_cast<Index>(vertices_.size())});
    }
  }
  if (vertices_.empty()) return;
  choose_anchor();
  leaders_ = vertices_;
  add_points();
  merge_points(spread_frames(clips, kFramesForSeams));
  add_points();
  find_neighbours();
}

void GarmentPoints::choose_anchor() {
  std::map<Index, double> totals;
  for (const auto& [node, vertex, point] : vertices_) {
    const Skin& skin = scene_.skins[scene_.nodes[node].skin];
    for (const auto& [entry, weight] : influences_of(mesh_of(scene_, node), vertex)) {
      if (weight > 0) totals[skin.joints[entry]] += weight;
    }
    to_rest_.try_emplace(node);
  }
  const Index anchor =
      std::ranges::max_element(totals, {}, [](const auto& each) { return each.second; })->first;
  given_ = {{anchor}};
  for (auto& [node, matrix] : to_rest_) {
    const Skin& skin = scene_.skins[scene_.nodes[node].skin];
    const auto entry =
        static_cast<std::size_t>(std::ranges::find(skin.joints, anchor) - skin.joints.begin());
    matrix = entry < skin.joints.size()
                 ? skin.inverse_bind_matrices[entry]
                 : glm::inverse(bind_pose(scene_)[anchor]) * bind_placement(scene_, node);
  }
}

void GarmentPoints::add_points() {
  rest_ = {};
  for (const auto& [node, vertex, point] : leaders_) {
    const Mesh& mesh = mesh_of(scene_, node);
    const Skin& skin = scene_.skins[scene_.nodes[node].skin];
    rest_.places.emplace_back(transform_point(to_rest(node), mesh.shape.positions[vertex]));
    PointWeights& own = rest_.weights.emplace_back();
    float sum = 0.0F;
    std::size_t used = 0;
    for (const auto& [entry, weight] : heaviest_first(influences_of(mesh, vertex))) {
      if (weight <= 0 || used == own.size()) break;
      const auto bone = static_cast<Index>(
          std::ranges::find(given_, skin.joints[entry], &GivenBone::node) - given_.begin());
      if (bone == given_.size()) {
        given_.push_back(
            {skin.joints[entry], skin.inverse_bind_matrices[entry] * glm::inverse(to_rest(node))});
      }
      own[used++] = {bone, weight};
      sum += weight;
    }
    for (Influence& each : own) each.weight /= sum;
  }
  rest_.given_bones = given_.size();
}

void GarmentPoints::merge_points(std::span<const ExampleFrame> frames) {
  const std::vector<Vec3>& places = rest_.places;
  const float reach = kTogether * diagonal(bounds_of(places));
  const auto depth = [&](Index point) { return glm::dot(places[point], Vec3(0.48F, 0.64F, 0.6F)); };
  std::vector<Index> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, depth);
  std::vector<Index> leaders;
  std::vector<Index> leader_of(places.size());
  for (const Index point : order) {
    const auto stays_with_it = [&](Index other) {
      return glm::distance(places[point], places[other]) <= reach &&
             std::ranges::all_of(frames, [&](const ExampleFrame& frame) {
               return glm::distance(frame.points[point], frame.points[other]) <= 2 * reach;
             });
    };
    const auto found =
        std::find_if(std::ranges::lower_bound(leaders, depth(point) - reach, {}, depth),
                     leaders.end(), stays_with_it);
    leader_of[point] = found == leaders.end() ? leaders.emplace_back(point) : *found;
  }
  std::ranges::sort(leaders);
  for (Vertex& each : vertices_) {
    each.point = static_cast<Index>(std::ranges::lower_bound(leaders, leader_of[each.point]) -
                                    leaders.begin());
  }
  leaders_.clear();
  for (const Index each : leaders) leaders_.push_back(vertices_[each]);
}

void GarmentPoints::find_neighbours() {
  rest_.neighbours.resize(leaders_.size());
  for (const auto& [node, matrix] : to_rest_) {
    const Mesh& mesh = mesh_of(scene_, node);
    std::vector<Index> point_of(vertex_count(mesh), kNoIndex);
    for (const Vertex& each : vertices_) {
      if (each.node == node) point_of[each.vertex] = each.point;
    }
    for (const Triangle& triangle : mesh.triangles) {
      for (std::size_t i = 0; i < 3; ++i) {
        const Index a = point_of[triangle[i]];
        const Index b = point_of[triangle[(i + 1) % 3]];
        if (a == kNoIndex || b == kNoIndex || a == b) continue;
        rest_.neighbours[a].push_back(b);
        rest_.neighbours[b].push_back(a);
      }
    }
  }
  for (Index point = 0; point < leaders_.size(); ++point) {
    std::vector<Index>& own = rest_.neighbours[point];
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    if (own.empty()) own.push_back(point);
  }
}

ExampleFrame GarmentPoints::skinned_frame(const Pose& pose) const {
  const Matrix& anchor = pose.world[given_.front().node];
  const bool is_flat = !std::isnormal(glm::determinant(anchor));
  const Matrix from_world = glm::inverse(is_flat ? Matrix(1.0) : anchor);
  ExampleFrame frame;
  for (const auto& [node, inverse_bind] : given_) {
    frame.bones.emplace_back(is_flat ? Matrix(1.0) : from_world * pose.world[node] * inverse_bind);
  }
  frame.points.reserve(leaders_.size());
  for (std::size_t point = 0; point < leaders_.size(); ++point) {
    frame.points.emplace_back(
        skinned_point(rest_.places[point], rest_.weights[point], frame.bones));
  }
  return frame;
}

ExampleFrame GarmentPoints::baked_frame(const BakedClip& clip, std::size_t frame) const {
  const Pose pose = pose_at(scene_, clip.clip, clip.times[frame]);
  ExampleFrame result = skinned_frame(pose);
  const Matrix& anchor = pose.world[given_.front().node];
  if (!std::isnormal(glm::determinant(anchor))) return result;
  const Matrix from_world = glm::inverse(anchor);
  std::vector<Vec3> baked;
  Index current = kNoIndex;
  for (const auto& [node, vertex, point] : leaders_) {
    if (std::exchange(current, node) != node) baked = clip.positions(frame, node);
    const std::vector<Shape>& targets = mesh_of(scene_, node).morph_targets;
    Vec3 morph(0);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!targets[i].positions.empty()) {
        morph += targets[i].positions[vertex] * pose.morph_weights[node][i];
      }
    }
    DVec3 place = transform_point(from_world, baked[vertex]);
    if (morph != Vec3(0)) {
      const Vec3 morphed = rest_.places[point] + Vec3(to_rest(node) * DVec4(morph, 0));
      place -=
          skinned_point(morphed, rest_.weights[point], result.bones) - DVec3(result.points[point]);
    }
    result.points[point] = place;
  }
  return result;
}

std::vector<ExampleFrame> GarmentPoints::spread_frames(std::span<const BakedClip> clips,
                                                       std::size_t count) const {
  std::vector<std::pair<const BakedClip*, std::size_t>> all;
  for (const BakedClip& clip : clips) {
    for (std::size_t frame = 0; frame < clip.times.size(); ++frame) all.emplace_back(&clip, frame);
  }
  std::vector<ExampleFrame> frames(std::min(count, all.size()));
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < frames.size(); ++i) {
    // The step within each stretch varies, so that it cannot keep time with a cycle.
    const std::size_t first = i * all.size() / frames.size();
    const std::size_t length = (i + 1) * all.size() / frames.size() - first;
    const auto [clip, frame] = all[first + (i * i / 3 + i) % length];
    frames[i] = baked_frame(*clip, frame);
  }
  return frames;
}

}  // namespace clothbake
