// A region grows from each side of the cut, ring by ring. Where a cut stops short of the cloth's
// border, the two meet and so close it.
#include "core/collision/cut_regions.h"

#include <algorithm>
#include <numeric>

namespace clothbake {
namespace {

constexpr std::size_t kMostPointsPerCrossing = 64;

}  // namespace

std::size_t edge_index(const ContactScene& scene, const Crossing& crossing) {
  const ContactBody& body = scene.bodies[crossing.bodies[0]];
  const std::vector<Edge>& edges = body.mesh->edges;
  const std::pair key(crossing.ends[0] - body.first_point, crossing.ends[1] - body.first_point);
  const auto found = std::ranges::lower_bound(
      edges, key, {}, [](const Edge& each) { return std::pair(each.a, each.b); });
  return static_cast<std::size_t>(found - edges.begin());
}

struct CutCloths::Growth {
  Index label;
  std::vector<Index> ring;  ///< The points that were added last.
  std::size_t size = 0;
  bool has_pin = false;
};

CutCloths::CutCloths(const ContactScene& scene, std::span<const Crossing> crossings)
    : scene_(scene),
      first_neighbour_(scene.rest.size() + 1, 0),
      labels_(scene.rest.size(), kNoIndex) {
  std::vector<std::vector<bool>> is_cut;
  for (const ContactBody& body : scene.bodies) {
    is_cut.emplace_back(is_collider(body) ? 0 : body.mesh->edges.size(), false);
  }
  for (const Crossing& each : crossings) {
    if (!is_cut[each.bodies[0]].empty()) is_cut[each.bodies[0]][edge_index(scene, each)].flip();
  }
  const auto for_each_link = [&](const auto& visit) {
    for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
      const ContactBody& body = scene.bodies[index];
      for (std::size_t i = 0; i < is_cut[index].size(); ++i) {
        if (is_cut[index][i]) continue;
        const Edge& edge = body.mesh->edges[i];
        visit(body.first_point + edge.a, body.first_point + edge.b);
        visit(body.first_point + edge.b, body.first_point + edge.a);
      }
    }
  };
  for_each_link([&](Index from, Index) { ++first_neighbour_[from]; });
  std::partial_sum(first_neighbour_.begin(), first_neighbour_.end(), first_neighbour_.begin());
  neighbours_.resize(first_neighbour_.back());
  for_each_link([&](Index from, Index to) { neighbours_[--first_neighbour_[from]] = to; });
}

std::optional<CutRegion> CutCloths::region_beside(std::span<const Crossing* const> cut) {
  std::array<Growth, 2> sides{Growth{next_label_}, Growth{next_label_ + 1}};
  next_label_ += 2;
  for (const Crossing* each : cut) {
    const Vec3 edge = scene_.before[each->ends[1]] - scene_.before[each->ends[0]];
    const std::size_t front = glm::dot(area_vector(scene_.before, each->face), edge) > 0 ? 1 : 0;
    claim(each->ends[front], sides[1]);
    claim(each->ends[1 - front], sides[0]);
  }
  std::size_t uncut_edges = 0;
  while (!(sides[0].has_pin && sides[1].has_pin) && uncut_edges <= cut.size() &&
         sides[0].size + sides[1].size < kMostPointsPerCrossing * cut.size()) {
    for (Growth& side : sides) {
      if (side.ring.empty() && !side.has_pin) return CutRegion{side.size, &side == &sides[1]};
    }
    for (Growth& side : sides) grow(side, uncut_edges);
  }
  return std::nullopt;
}

void CutCloths::claim(Index point, Growth& growth) {
  if (labels_[point] / 2 == growth.label / 2) return;
  labels_[point] = growth.label;
  growth.ring.push_back(point);
  ++growth.size;
  growth.has_pin = growth.has_pin || scene_.inverse_masses[point] == 0;
}

// Each edge at which the regions meet is counted from both of its ends.
void CutCloths::grow(Growth& growth, std::size_t& uncut_edges) {
  for (const Index point : std::exchange(growth.ring, {})) {
    for (Index i = first_neighbour_[point]; i < first_neighbour_[point + 1]; ++i) {
      if (labels_[neighbours_[i]] == (growth.label ^ 1U)) ++uncut_edges;
      claim(neighbours_[i], growth);
    }
  }
}

}  // namespace clothbake
