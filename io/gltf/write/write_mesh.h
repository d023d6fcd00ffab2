// Writes a baked mesh to glTF, apart from its morph targets: the indices and attributes that are
// the same in every frame, and the base shape.
#pragma once

#include "core/pack/layout.h"
#include "io/gltf/write/assembler.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// Writes the primitive's range of an attribute as floats, converting sRGB colours to linear, and
/// returns the accessor. `order` gives the mesh vertex at each written position; empty keeps the
/// mesh's order.
std::size_t add_painted(const Attribute& attribute, const Primitive& primitive,
                        std::span<const Index> order, Assembler& out);

/// Writes tangents with their signs, which are negated if `mirrored`, and returns the accessor.
std::size_t add_tangents(std::span<const Vec3> directions, std::span<const float> signs,
                         bool mirrored, Assembler& out);

/// Removes from `attributes`, the JSON of a primitive or a morph target, the attributes of `mesh`
/// that have one of `names`. Renumbers the remaining COLOR_n to leave no gap.
void drop_attributes(const Mesh& mesh, std::span<const std::string> names, Json& attributes);

/// The parts of a node's mesh that do not change between frames. They are written once, and shared
/// by every copy of the mesh.
class StillParts {
 public:
  /// Writes the indices, and the attributes that deformation leaves alone. If `out` compresses, the
  /// vertices are reordered to compress better.
  StillParts(const ExportContext& context, Index node, bool mirrored, Assembler& out);

  /// Returns the mesh vertex at each written position; empty if the order is unchanged.
  [[nodiscard]] std::span<const Index> order() const { return order_; }

  /// Writes the `segments` of `row` as the shape, with positions divided by `unit` unless that is
  /// 0, and returns the glTF mesh. A primitive with no vertices is null; see `drop_empty`.
  Json with_shape(std::span<const Segment> segments, std::span<const Vec3> row, float unit,
                  Assembler& out) const;

 private:
  bool mirrored_;
  std::vector<Index> order_;
  std::vector<float> tangent_signs_;
  Json json_;
};

/// Removes the primitives of a glTF mesh that have no positions.
void drop_empty(Json& mesh);

}  // namespace clothbake::gltf
