#include "core/pack/layout.h"

#include <algorithm>

namespace clothbake {

void add_segment(Layout& layout, Segment segment) {
  if (segment.count == 0) return;
  segment.first = layout.width;
  layout.width += segment.count;
  layout.segments.push_back(segment);
}

Layout layout_of(const Scene& scene, std::span<const Index> nodes, Detail detail) {
  Layout layout{.nodes = {nodes.begin(), nodes.end()}};
  for (std::size_t mesh = 0; mesh < nodes.size(); ++mesh) {
    const std::vector<Primitive>& primitives = mesh_of(scene, nodes[mesh]).primitives;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      const Primitive& primitive = primitives[i];
      const auto add = [&](Quantity quantity) {
        add_segment(layout, {mesh, i, quantity, primitive.first_vertex, 0, primitive.vertex_count});
      };
      add(Quantity::kPosition);
      if (detail == Detail::kShading && primitive.has_normals) add(Quantity::kNormal);
      if (detail == Detail::kShading && primitive.has_tangents) add(Quantity::kTangent);
    }
  }
  return layout;
}

std::span<const Segment> segments_of(const Layout& layout, std::size_t place) {
  return {std::ranges::lower_bound(layout.segments, place, {}, &Segment::mesh),
          std::ranges::upper_bound(layout.segments, place, {}, &Segment::mesh)};
}

void gather(std::span<const Segment> segments, const Shape& shape, std::span<const Index> order,
            std::span<Vec3> row) {
  const std::array lists{&shape.positions, &shape.normals, &shape.tangents};
  for (const Segment& segment : segments) {
    const std::vector<Vec3>& list = *lists[static_cast<std::size_t>(segment.quantity)];
    if (order.empty()) {
      std::copy_n(&list[segment.first_vertex], segment.count, &row[segment.first]);
      continue;
    }
    for (std::size_t i = 0; i < segment.count; ++i) {
      row[segment.first + i] = list[order[segment.first_vertex + i]];
    }
  }
}

}  // namespace clothbake
