// Lays out a frame's positions, normals and tangents as one flat row of vectors, which is the form
// in which frames are spooled, compressed and compared.
#pragma once

#include <span>
#include <vector>

#include "core/skin/skinner.h"

namespace clothbake {

enum class Quantity { kPosition, kNormal, kTangent };

/// A contiguous range of a row, which holds one quantity for one primitive's vertices.
struct Segment {
  std::size_t mesh = 0;  ///< An index into `Layout::nodes`.
  std::size_t primitive = 0;
  Quantity quantity = Quantity::kPosition;
  Index first_vertex = 0;  ///< The index of its first vertex in the mesh.
  std::size_t first = 0;   ///< The index of its first vector in the row.
  std::size_t count = 0;
};

/// All the vectors of one frame.
using Row = std::vector<Vec3>;

/// The segments of a row, ordered by mesh and then by primitive.
struct Layout {
  std::vector<Index> nodes;
  std::vector<Segment> segments;
  std::size_t width = 0;  ///< The number of vectors in a row.
};

/// Appends `segment` at the row's end and sets its `first`. An empty segment is ignored.
void add_segment(Layout& layout, Segment segment);

/// Returns the layout for the meshes at `nodes`, with normals and tangents if `detail` asks for
/// them.
Layout layout_of(const Scene& scene, std::span<const Index> nodes, Detail detail);

/// Returns the segments of the mesh at index `place` of `layout.nodes`.
std::span<const Segment> segments_of(const Layout& layout, std::size_t place);

/// Returns whether the segment holds directions, which are normals or tangents.
inline bool is_direction(const Segment& segment) { return segment.quantity != Quantity::kPosition; }

/// Returns the range of `row` that `segment` covers.
template <class Vectors>
auto part_of(Vectors& row, const Segment& segment) {
  return std::span(row).subspan(segment.first, segment.count);
}

/// Copies a mesh's `shape` into its `segments` of `row`. `order`, unless it is empty, lists the
/// mesh's vertices in the order that the row is to have, and keeps each within its primitive.
void gather(std::span<const Segment> segments, const Shape& shape, std::span<const Index> order,
            std::span<Vec3> row);

}  // namespace clothbake
