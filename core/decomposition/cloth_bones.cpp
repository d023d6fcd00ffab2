#include "core/decomposition/cloth_bones.h"

#include <fmt/format.h>

#include <glm/matrix.hpp>

#include "core/base/cancellation.h"
#include "core/decomposition/bone_keys.h"
#include "core/decomposition/decompose.h"
#include "core/decomposition/full_skin.h"
#include "core/scene/tree.h"

namespace clothbake {
namespace {

/// The weights are fitted to about this many places, though all frames get keys.
constexpr std::size_t kExamplePlaces = 1'200'000;
constexpr std::size_t kFewestExamples = 64;
constexpr std::size_t kMostExamples = 1024;
/// For so many baked frames, one of the other clips' is fitted too, so that the weights suit those.
constexpr std::size_t kBakedToEachOther = 12;

/// Returns whether a node can have `matrix` as its transform, and still be turned freely.
bool is_similarity(const Matrix& matrix) {
  const glm::dmat3 square = glm::transpose(glm::dmat3(matrix)) * glm::dmat3(matrix);
  return std::isnormal(square[0][0]) && is_close(Matrix(square), uniform_scale(square[0][0]), 1e-4);
}

/// Returns for each new bone the given one that had the most weight on its points.
std::vector<Index> choose_parents(const GarmentPoints& points, const Decomposition& decomposition) {
  const RestPoints& rest = points.rest();
  std::vector shares(decomposition.bones, std::vector(rest.given_bones, 0.0));
  for (std::size_t point = 0; point < rest.places.size(); ++point) {
    for (const auto& [bone, weight] : decomposition.weights[point]) {
      for (const auto& [given, before] : rest.weights[point]) {
        shares[bone][given] += weight * before;
      }
    }
  }
  std::vector<Index> parents;
  for (const std::vector<double>& own : std::span(shares).subspan(rest.given_bones)) {
    const auto best = static_cast<Index>(std::ranges::max_element(own) - own.begin());
    parents.push_back(is_similarity(points.given_bones()[best].inverse_bind) ? best : 0);
  }
  return parents;
}

std::string free_bone_name(const Scene& scene, const std::string& garment) {
  for (int number = 0;; ++number) {
    std::string name = fmt::format("{}_cloth_{:02}", garment, number);
    if (std::ranges::count(scene.nodes, name, &Node::name) == 0) return name;
  }
}

/// Gives the mesh room for at least four influences on each vertex.
void widen_influences(Mesh& mesh) {
  const std::size_t width = std::max(mesh.influences_per_vertex, PointWeights().size());
  std::vector<Influence> wider(vertex_count(mesh) * width);
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    std::ranges::copy(influences_of(mesh, vertex), &wider[vertex * width]);
  }
  mesh.influences = std::move(wider);
  mesh.influences_per_vertex = width;
}

/// `bones` has the given bones and then the new ones.
void set_weights(const GarmentPoints& points, const Decomposition& decomposition,
                 std::span<const GarmentPoints::GivenBone> bones, Scene& result) {
  Index current = kNoIndex;
  std::vector<Index> entries;
  for (const auto& [node, vertex, point] : points.vertices()) {
    Mesh& mesh = result.meshes[result.nodes[node].mesh];
    if (std::exchange(current, node) != node) {
      widen_influences(mesh);
      entries.clear();
      for (const auto& [joint, inverse_bind] : bones) {
        entries.push_back(entry_of_joint(joint, inverse_bind * points.to_rest(node),
                                         result.skins[result.nodes[node].skin]));
      }
    }
    const auto own = std::span(mesh.influences)
                         .subspan(vertex * mesh.influences_per_vertex, mesh.influences_per_vertex);
    std::ranges::fill(own, Influence());
    std::ranges::transform(decomposition.weights[point], own.begin(), [&](const Influence& each) {
      return Influence{entries[each.joint], each.weight};
    });
  }
}

}  // namespace

ClothBones::ClothBones(const Scene& scene, const GarmentVertices& garment,
                       std::span<const BakedClip> clips, std::span<const Clip* const> others)
    : scene_(scene),
      garment_(garment),
      clips_(clips),
      others_(others),
      points_(scene, garment, clips) {
  const std::size_t points = points_.rest().places.size();
  if (points == 0) return;
  examples_ = points_.spread_frames(
      clips, std::clamp(kExamplePlaces / points, kFewestExamples, kMostExamples));
  const std::size_t count = others.empty() ? 0 : examples_.size() / kBakedToEachOther + 2;
  for (std::size_t i = 0; i < count; ++i) {
    constexpr double kGoldenStep = 0.618034;  // It spreads any number of times evenly.
    const Clip* clip = others[i * others.size() / count];
    const double share = std::fmod(0.3 + kGoldenStep * static_cast<double>(i), 1.0);
    examples_.push_back(points_.skinned_frame(pose_at(scene, clip, share * clip->duration)));
  }
}

Decomposition ClothBones::fit(std::size_t count) const {
  return examples_.empty() ? Decomposition() : decompose_skinning(points_.rest(), examples_, count);
}

double ClothBones::largest_error(const Decomposition& decomposition) const {
  if (examples_.empty()) return 0;
  const RestPoints& rest = points_.rest();
  const BoneSolver solver(rest, decomposition);
  double largest = 0.0;
  for (const BakedClip& clip : clips_) {
    throw_if_cancelled();
#pragma omp parallel for schedule(dynamic) reduction(max : largest)
    for (std::size_t index = 0; index < clip.times.size(); ++index) {
      ExampleFrame frame = points_.baked_frame(clip, index);
      solver.solve(kSweepsForAKey, frame);
      const Matrix to_world =
          pose_at(scene_, clip.clip, clip.times[index]).world[points_.given_bones()[0].node];
      for (std::size_t i = 0; i < rest.places.size(); ++i) {
        const DVec3 miss = skinned_point(rest.places[i], decomposition.weights[i], frame.bones) -
                           DVec3(frame.points[i]);
        largest = std::max(largest, glm::length(to_world * DVec4(miss, 0)));
      }
    }
  }
  return largest;
}

void ClothBones::add_to(const Decomposition& decomposition, Scene& result,
                        BoneTracks& tracks) const {
  if (examples_.empty()) return;
  const BoneSolver solver(points_.rest(), decomposition);
  std::vector bones(points_.given_bones().begin(), points_.given_bones().end());
  std::vector<NewBone> added;
  for (const Index parent : choose_parents(points_, decomposition)) {
    Matrix centring(1.0);
    centring[3] = DVec4(solver.centre(bones.size()), 1);
    const Transform rest = decompose(bones[parent].inverse_bind * centring);
    const Index node = add_node(result, {.name = free_bone_name(result, garment_.name),
                                         .parent = bones[parent].node,
                                         .transform = rest});
    bones.push_back({node, glm::inverse(centring)});
    added.push_back({node, parent, centring, rest});
  }
  set_weights(points_, decomposition, bones, result);
  const BoneKeyer keyer(scene_, points_, decomposition, solver, added);
  for (const BakedClip& clip : clips_) keyer.key_baked_clip(clip, tracks[clip.clip]);
  for (const Clip* clip : others_) keyer.key_other_clip(*clip, tracks[clip]);
}

FewestBones fewest_bones(const ClothBones& bones, double tolerance, std::size_t allowed,
                         std::size_t most) {
  const auto suffices = [&](std::size_t count) {
    return bones.largest_error(bones.fit(count)) <= tolerance;
  };
  const double error = bones.largest_error(bones.fit(allowed));
  std::size_t too_few = 0;
  std::size_t enough = allowed;
  for (bool is_enough = error <= tolerance; !is_enough; is_enough = suffices(enough)) {
    if (enough >= most) return {std::nullopt, error};
    too_few = enough;
    enough = std::min(2 * enough, most);
  }
  while (enough > too_few + 1) {
    const std::size_t middle = (too_few + enough) / 2;
    (suffices(middle) ? enough : too_few) = middle;
  }
  return {enough, error};
}

}  // namespace clothbake
