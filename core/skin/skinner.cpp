#include "core/skin/skinner.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/processor.h"
#include "core/scene/bones.h"
#include "core/scene/stored_worlds.h"

namespace clothbake {
namespace {

constexpr std::size_t kBlocksPerThread = 1024;

Affine to_affine(const Matrix& matrix) {
  return {Vec3(matrix[0]), Vec3(matrix[1]), Vec3(matrix[2]), Vec3(matrix[3])};
}

std::vector<VectorBlock> to_blocks(std::span<const Vec3> vectors) {
  std::vector<VectorBlock> blocks(blocks_for(vectors.size()));
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    set_lane(blocks[i / kBlockSize], i % kBlockSize, vectors[i]);
  }
  return blocks;
}

BlockShape to_blocks(const Shape& shape) {
  return {to_blocks(shape.positions), to_blocks(shape.normals), to_blocks(shape.tangents)};
}

void add_block_weights(const Mesh& mesh, std::size_t palette_size, std::size_t first_vertex,
                       SkinLayout& layout) {
  std::vector<Index>& entries = layout.entries;
  const auto start = static_cast<std::ptrdiff_t>(entries.size());
  const std::size_t lanes = std::min(kBlockSize, vertex_count(mesh) - first_vertex);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for_each_influence(mesh, palette_size, first_vertex + lane, [&](Index entry, float) {
      if (std::find(entries.begin() + start, entries.end(), entry) == entries.end()) {
        entries.push_back(entry);
      }
    });
  }
  // In a fixed order, the copies of a vertex on either side of a seam get the same bits.
  std::sort(entries.begin() + start, entries.end());
  layout.weights.resize(entries.size());
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for_each_influence(mesh, palette_size, first_vertex + lane, [&](Index entry, float weight) {
      const auto place = std::find(entries.begin() + start, entries.end(), entry) - entries.begin();
      layout.weights[static_cast<std::size_t>(place)][lane] += weight;
    });
  }
  layout.entry_starts.push_back(static_cast<Index>(entries.size()));
}

}  // namespace

Skinner::Skinner(const Scene& scene, Index node, const Mesh& mesh) : scene_(&scene), node_(node) {
  const std::size_t palette_size = palette_nodes(scene, node).size();
  layout_.vertex_count = vertex_count(mesh);
  layout_.shape = to_blocks(mesh.shape);
  for (const Shape& target : mesh.morph_targets) layout_.morph_targets.push_back(to_blocks(target));
  layout_.entry_starts.push_back(0);
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); vertex += kBlockSize) {
    add_block_weights(mesh, palette_size, vertex, layout_);
  }
  if (scene.nodes[node].method == SkinMethod::kDualQuaternion && palette_size > 1) {
    pivots_ = pivots_of(scene, node);
    linear_weights_ = mesh.linear_weights;
  }
  if (mesh.rest_weights.empty()) return;

  layout_.rest_weights.resize(blocks_for(vertex_count(mesh)));
  for (std::size_t i = 0; i < vertex_count(mesh); ++i) {
    layout_.rest_weights[i / kBlockSize][i % kBlockSize] = mesh.rest_weights[i];
  }
  undeformed_ = scene.nodes[node].placement;
  const Index above = node_above_skeleton(scene, node);
  if (above == kNoIndex) return;
  const Matrix stored = StoredWorlds(scene).of(above);
  if (glm::determinant(stored) == 0) return;
  carrier_ = above;
  undeformed_ = glm::inverse(stored) * undeformed_;
}

Posture Skinner::posture(const Pose& pose) const {
  return {palette_of(*scene_, node_, pose),
          carrier_ == kNoIndex ? undeformed_ : pose.world[carrier_] * undeformed_,
          pose.morph_weights[node_]};
}

void Skinner::run(Posture posture, Detail detail, Shape& result) const {
  if (linear_weights_.empty()) return run_with(pivots_, std::move(posture), detail, result);
  Shape linear;
  run_with({}, posture, detail, linear);
  run_with(pivots_, std::move(posture), detail, result);
  for (const auto list : {&Shape::positions, &Shape::normals, &Shape::tangents}) {
    for (std::size_t vertex = 0; vertex < (result.*list).size(); ++vertex) {
      Vec3& own = (result.*list)[vertex];
      const Vec3 blend = glm::mix(own, (linear.*list)[vertex], linear_weights_[vertex]);
      own = list == &Shape::positions ? blend : unit_or(blend, own);
    }
  }
}

void Skinner::run_with(std::span<const Pivot> pivots, Posture posture, Detail detail,
                       Shape& result) const {
  const auto shading_size = [&](const std::vector<VectorBlock>& list) {
    return detail == Detail::kShading && !list.empty() ? layout_.vertex_count : 0;
  };
  result.positions.resize(layout_.vertex_count);
  result.normals.resize(shading_size(layout_.shape[1]));
  result.tangents.resize(shading_size(layout_.shape[2]));

  std::vector<DualQuaternion> motions;
  if (!pivots.empty()) motions = split_off_motions(pivots, posture.palette);
  std::vector<Affine> matrices(posture.palette.size());
  std::ranges::transform(posture.palette, matrices.begin(), to_affine);
  const SkinJob job{.layout = layout_,
                    .palette = matrices,
                    .motions = motions,
                    .undeformed = to_affine(posture.undeformed),
                    .morph_weights = posture.morph_weights,
                    .inverse_transpose = matrices.size() == 1,
                    .output = {result.positions, result.normals, result.tangents}};
  const std::size_t blocks = blocks_for(layout_.vertex_count);
  const auto shares = static_cast<std::size_t>(threads_for(blocks, kBlocksPerThread));
#pragma omp parallel for if (shares > 1)
  for (std::size_t share = 0; share < shares; ++share) {
    skin_blocks(job, blocks * share / shares, blocks * (share + 1) / shares);
  }
}

}  // namespace clothbake
