// The parts of a baked mesh that are the same in every frame, and its base shape.
#pragma once

#include "core/pack/layout.h"
#include "io/gltf/assembler.h"
#include "io/sink_request.h"

namespace clothbake::gltf {

/// The primitive's share of an attribute, as floats. Returns its accessor. `order` is as for
/// `gather`.
std::size_t add_painted(const Attribute& attribute, const Primitive& primitive,
                        std::span<const Index> order, Assembler& out);

/// Adds tangents with their signs, which are turned over if `mirrored`.
std::size_t add_tangents(std::span<const Vec3> directions, std::span<const float> signs,
                         bool mirrored, Assembler& out);

/// Removes the attributes of `mesh` that have one of `names` from a primitive's or a target's list
/// of them, and closes the gaps among its colours.
void drop_attributes(const Mesh& mesh, std::span<const std::string> names, Json& attributes);

/// A mesh node's mesh as it is drawn, but without its shape.
class StillParts {
 public:
  /// Writes the indices, and the attributes that deformation leaves alone. If `out` compresses, the
  /// vertices get an order that suits that.
  StillParts(const SinkRequest& request, Index node, bool mirrored, Assembler& out);

  /// As for `gather`.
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
