// Carries a mesh's own morph targets of colours and UVs into a glTF that has no skin. What they do
// to positions and normals is in the baked frames already.
#pragma once

#include "io/gltf/write/write_morphs.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// The morph targets of one node that change attributes, and that have weight in a baked frame.
class AttributeMorphs {
 public:
  AttributeMorphs(const ExportContext& context, Index node);

  [[nodiscard]] std::size_t size() const { return targets_.size(); }

  /// Returns the names of the attributes that they change.
  [[nodiscard]] std::vector<std::string> attributes() const;

  /// Appends the targets to `mesh`, whose vertices are in `order`, as in `StillParts`.
  void add_to(Json& mesh, std::span<const Index> order, OffsetWriter& offsets, Assembler& out);

  /// Returns their weights in the first frame.
  [[nodiscard]] std::span<const float> first_weights() const { return weights_.front(); }

  /// Returns a key for each frame that `keys` span, which are those of a take. It has the weights
  /// of `keys`, and these targets' from the index `first` on.
  [[nodiscard]] std::vector<WeightKey> with_weights(std::span<const WeightKey> keys,
                                                    std::span<const FrameRef> frame_refs,
                                                    Index first) const;

 private:
  /// Appends `own` to a primitive's `targets`, and gives them all the same attributes.
  void append_evenly(const Json& own, std::size_t vertices, Json& targets,
                     OffsetWriter& offsets) const;
  Json write_target(std::size_t primitive, Index target, std::span<const Index> order,
                    Assembler& out);

  const ExportContext& context_;
  const Mesh& mesh_;
  const tinygltf::Mesh& source_;
  std::vector<Index> targets_;
  std::vector<std::vector<float>> weights_;    ///< For each written frame, those of `targets_`.
  Json written_;                               ///< For each primitive, the JSON of `targets_`.
  std::map<std::size_t, std::size_t> widths_;  ///< The channels of each accessor in `written_`.
};

/// Warns of the morphs of colours and UVs that the output cannot play.
void warn_of_attribute_morphs(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake::gltf
