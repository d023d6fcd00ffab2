#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/bake/frame_sink.h"
#include "io/gltf/builder.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Adds the primitive's share of `shape`, a shape of `mesh`, and returns it as glTF attributes.
Json add_shape(const Mesh& mesh, const Primitive& primitive, const Shape& shape, bool mirrored,
               Assembler& out);

/// The same for one attribute, as floats. Returns its accessor.
std::size_t add_painted(const Attribute& attribute, const Primitive& primitive, Assembler& out);

/// One mesh node's mesh: its first frame as the base, and a morph target for each frame.
class MorphMesh {
 public:
  /// Writes the base, with the attributes and materials that `mesh` has in `source`.
  MorphMesh(const Document& source, const Scene& scene, const BakedMesh& first, Builder& builder);

  void add_target(const Shape& shape, Builder& builder);

  /// Hands over the glTF mesh.
  Json take() { return std::move(json_); }

 private:
  std::size_t add_offsets(std::span<const Vec3> from, std::span<const Vec3> to, bool with_bounds,
                          Builder& builder);

  Shape base_;
  std::vector<Primitive> primitives_;  ///< Those that have vertices.
  Json json_;
  std::map<std::size_t, std::size_t> zeros_;  ///< By its length, an accessor of no offsets.
  std::vector<Vec3> offsets_;
};

}  // namespace clothbake::gltf
