#include "core/cloth/batch_layout.h"

#include <algorithm>

#include "core/base/processor.h"
#include "core/cloth/batches.h"

namespace clothbake {
namespace {

void set_quad(Batch& batch, std::size_t place, const Quad& quad,
              const QuadConstraints<float>& constraints, Index spare_slot) {
  const std::size_t lane = place / 2;
  Corners& corners = batch.corners[place % 2];
  QuadConstraints<FloatBlock>& block = batch.constraints[place % 2];
  for (std::size_t corner = 0; corner < quad.size(); ++corner) {
    corners[corner][lane] = 4 * (quad[corner] == kNoIndex ? spare_slot : quad[corner]);
  }
  for (std::size_t edge = 0; edge < kQuadEdges.size(); ++edge) {
    block.rest_squared[edge][lane] = constraints.rest_squared[edge];
    block.yields[edge][lane] = constraints.yields[edge];
  }
  block.left[lane] = constraints.left;
  block.right[lane] = constraints.right;
  block.shift[lane] = constraints.shift;
  block.cosine[lane] = constraints.cosine;
  block.sine[lane] = constraints.sine;
}

}  // namespace

std::vector<std::vector<Batch>> batch_cover(const Partition& partition, std::span<const Quad> cover,
                                            std::span<const float> inverse_masses,
                                            const ConstraintsOf& constraints_of) {
  std::vector<std::vector<Quad>> quads_at(band_count(partition));
  for (const Quad& quad : cover) {
    const auto corners = std::span(quad).first(is_lone_triangle(quad) ? 3 : 4);
    if (std::ranges::all_of(corners, [&](Index slot) { return inverse_masses[slot] == 0; })) {
      continue;
    }
    quads_at[band_of(partition, std::ranges::min(corners))].push_back(quad);
  }

  std::vector<std::vector<Batch>> batches(quads_at.size());
#pragma omp parallel for if (threads_for(quads_at.size(), 2) > 1)
  for (std::size_t band = 0; band < quads_at.size(); ++band) {
    const Index spare_slot = partition.band_starts[band + 1] - 1;
    const std::vector<std::vector<Index>> groups = make_batches(quads_at[band]);
    batches[band].reserve(groups.size());
    for (const std::vector<Index>& members : groups) {
      Batch& batch = batches[band].emplace_back();
      for (std::size_t lane = 0; lane < members.size(); ++lane) {
        const Quad& quad = quads_at[band][members[lane]];
        set_quad(batch, lane, quad, constraints_of(quad), spare_slot);
      }
      for (std::size_t lane = members.size(); lane < kBatchSize; ++lane) {
        set_quad(batch, lane, {kNoIndex, kNoIndex, kNoIndex, kNoIndex}, kIdleConstraints,
                 spare_slot);
      }
    }
  }
  return batches;
}

void renew_constraints(const Partition& partition, const ConstraintsOf& constraints_of,
                       Batch& batch) {
  for (std::size_t place = 0; place < kBatchSize; ++place) {
    Quad quad;
    for (std::size_t corner = 0; corner < quad.size(); ++corner) {
      quad[corner] = batch.corners[place % 2][corner][place / 2] / 4;
    }
    const Index last = quad[3];
    if (quad[0] == quad[1]) return;
    if (partition.point_at[last] == kNoIndex) quad[3] = kNoIndex;
    set_quad(batch, place, quad, constraints_of(quad), last);
  }
}

Surface in_slot_order(const Surface& sheet, const Partition& partition) {
  Surface slots;
  for (const Index point : partition.point_at) {
    slots.points.push_back(sheet.points[point == kNoIndex ? 0 : point]);
  }
  for (const auto& [a, b, c] : sheet.triangles) {
    slots.triangles.push_back({partition.slot_of[a], partition.slot_of[b], partition.slot_of[c]});
  }
  return slots;
}

}  // namespace clothbake
