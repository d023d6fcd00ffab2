// A frame as one row of vectors, which is how frames are spooled, packed and compared.
#pragma once

#include <span>
#include <vector>

#include "core/skin/skinner.h"

namespace clothbake {

enum class Quantity { kPosition, kNormal, kTangent };

/// A run of a row: one quantity of one primitive's vertices.
struct Segment {
  std::size_t mesh = 0;  ///< Its place among the layout's meshes.
  std::size_t primitive = 0;
  Quantity quantity = Quantity::kPosition;
  Index first_vertex = 0;  ///< In the mesh.
  std::size_t first = 0;   ///< In the row.
  std::size_t count = 0;
};

using Row = std::vector<Vec3>;

/// Mesh after mesh, and in each, primitive after primitive.
struct Layout {
  std::vector<Index> nodes;
  std::vector<Segment> segments;
  std::size_t width = 0;
};

/// Adds a segment at the row's end, unless it is empty.
void add_segment(Layout& layout, Segment segment);

Layout layout_of(const Scene& scene, std::span<const Index> nodes, Detail detail);

/// Those of the mesh at `place`.
std::span<const Segment> segments_of(const Layout& layout, std::size_t place);

inline bool is_direction(const Segment& segment) { return segment.quantity != Quantity::kPosition; }

template <class Vectors>
auto part_of(Vectors& row, const Segment& segment) {
  return std::span(row).subspan(segment.first, segment.count);
}

/// Puts a mesh's shape into its `segments` of `row`. `order`, unless it is empty, lists the mesh's
/// vertices as the row is to have them, and keeps each within its primitive.
void gather(std::span<const Segment> segments, const Shape& shape, std::span<const Index> order,
            std::span<Vec3> row);

}  // namespace clothbake
