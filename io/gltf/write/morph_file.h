// Lays out the nodes, meshes and animations of a glTF that plays a bake with morph targets and no
// skin. The sink in morph_sequence.cpp decides which targets go in.
#pragma once

#include "core/pack/frame_sequence.h"
#include "io/gltf/write/builder.h"
#include "io/gltf/write/verify.h"
#include "io/gltf/write/write_mesh.h"
#include "io/gltf/write/write_morphs.h"

namespace clothbake::gltf {

/// A glTF with no skin, under construction. The frames are split into chunks, and each chunk gets a
/// copy of the meshes with its own morph targets. Where there are several copies, a stepped scale
/// animation shows each in turn.
class MorphFile {
 public:
  MorphFile(const ExportContext& context, Warnings& warnings);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<FrameRef>& frame_refs() const { return frame_refs_; }

  /// Copies the frame into `row`, in the file's vertex order. The bake's first frame must be passed
  /// first.
  void gather_frame(const Frame& frame, Row& row);

  /// Writes the layout's mesh at index `place` as a static mesh, with no morph targets. Must be
  /// called before any `begin_copy`.
  void add_still_mesh(std::size_t place, std::span<const Vec3> row);

  /// Starts a copy of the moving meshes, with the row `base` as their shape. A `unit` above 0
  /// becomes the scale of their nodes.
  void begin_copy(std::span<const Vec3> base, float unit);
  /// Adds a morph target to the current copy.
  void add_target(const Target& target);
  /// Ends the current copy, and animates its morph weights with `keys`.
  void end_copy(std::span<const WeightKey> keys);

  /// Completes the output and returns its files, closed.
  std::vector<OutputFile> finish();

  /// Returns which nodes and animations of the finished file hold the layout's meshes and the
  /// takes.
  [[nodiscard]] NodeMapping node_mapping() const;

 private:
  using Nodes = std::map<Index, std::size_t>;  ///< Maps scene nodes to the file's nodes.

  /// The time, in seconds, from which a take shows a copy.
  struct Showing {
    std::size_t copy;
    float time;
  };

  std::size_t add_node(std::size_t place, Json mesh, float unit);
  void write_tree();
  void write_showings(std::span<const Showing> showings, std::span<const std::size_t> groups,
                      Json& animation);

  ExportContext context_;
  Layout layout_;
  std::vector<FrameRef> frame_refs_;
  Builder builder_;
  OffsetWriter offsets_;
  std::vector<StillParts> parts_;  ///< For each of the layout's meshes.
  Nodes still_nodes_;
  std::vector<Nodes> copies_;
  std::vector<Json> animations_;  ///< One for each take.
  /// For each take, the copies that it shows, in order.
  std::vector<std::vector<Showing>> showings_;

  // The state of the copy that is being written.
  std::map<std::size_t, Json> meshes_;  ///< Keyed by the mesh's index in the layout.
  Json target_names_;
  float unit_ = 0.0F;
};

}  // namespace clothbake::gltf
