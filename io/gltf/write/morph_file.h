// Lays out the nodes, meshes and animations of a glTF that plays a bake with morph targets and no
// skin. The sink in morph_sequence.cpp decides which targets go in.
#pragma once

#include "core/pack/frame_sequence.h"
#include "core/pack/travel.h"
#include "io/gltf/write/attribute_morphs.h"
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

  /// Copies the frame into `row`, in the file's vertex order. A character that goes far has its
  /// travel taken off. Each frame must be passed once, in order.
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

  /// Returns whether all clips show the same copy of the meshes throughout, and so can be blended.
  [[nodiscard]] bool clips_can_blend() const { return copies_.size() < 2; }

  /// Returns the most morph targets that any copy has.
  [[nodiscard]] std::size_t most_targets() const { return most_targets_; }

  /// Returns whether the layout's mesh at index `place` has morphs of colours or UVs to play.
  [[nodiscard]] bool has_own_targets(std::size_t place) const {
    return attribute_morphs_[place].size() > 0;
  }
  /// Returns the most such morph targets that any mesh has. They come on top of the frames'.
  [[nodiscard]] std::size_t most_own_targets() const;

  /// Returns the extensions that the source uses and the finished file does not.
  [[nodiscard]] std::vector<std::string> lost_extensions() const;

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
  std::size_t add_weight_sampler(std::size_t take, std::span<const WeightKey> keys,
                                 std::size_t width);
  void write_travels();
  void write_tree();
  void write_showings(std::size_t take, std::span<const std::size_t> groups);

  ExportContext context_;
  Layout layout_;
  std::vector<FrameRef> frame_refs_;
  std::vector<Travel> travels_;
  std::vector<const Travel*> travel_of_;  ///< For each of the layout's meshes; it may be null.
  std::size_t frames_ = 0;                ///< The number that have been gathered.
  std::size_t most_targets_ = 0;
  Builder builder_;
  OffsetWriter offsets_;
  std::vector<StillParts> parts_;                  ///< For each of the layout's meshes.
  std::vector<AttributeMorphs> attribute_morphs_;  ///< For each of the layout's meshes.
  Json declared_;                                  ///< The extensions that the finished file uses.
  Nodes still_nodes_;
  std::vector<Nodes> copies_;
  std::vector<Json> animations_;  ///< One for each take.
  /// For each take, the copies that it shows, in order.
  std::vector<std::vector<Showing>> showings_;

  // The state of the copy that is being written.
  std::map<std::size_t, Json> meshes_;  ///< Keyed by the mesh's index in the layout.
  Json target_names_;
  std::set<std::string> taken_names_;
  float unit_ = 0.0F;
};

}  // namespace clothbake::gltf
