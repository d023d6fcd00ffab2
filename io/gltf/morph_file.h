#pragma once

#include "core/pack/reel.h"
#include "io/gltf/builder.h"
#include "io/gltf/replay.h"
#include "io/gltf/write_mesh.h"
#include "io/gltf/write_morphs.h"

namespace clothbake::gltf {

/// A glTF with no skin, in the making: copies of the meshes, one after another in time, each with
/// its own morph targets. Where there are several, a stepped scale shows each in its turn.
class MorphFile {
 public:
  MorphFile(const SinkRequest& request, Warnings& warnings);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<Cue>& cues() const { return cues_; }

  /// Puts the frame into `row` as the file is to have it. The first frame must come first.
  void gather_frame(const Frame& frame, Row& row);

  /// Writes the layout's mesh at `place` once and for all, with no targets. Comes before any copy.
  void add_still_mesh(std::size_t place, std::span<const Vec3> row);

  /// A `unit` above 0 becomes the scale of the meshes' nodes.
  void begin_copy(std::span<const Vec3> base, float unit);
  void add_target(const Target& target);
  void end_copy(std::span<const WeightKey> keys);

  std::vector<OutputFile> finish();

  /// Where the finished file has the layout's meshes and the takes.
  [[nodiscard]] Cast cast() const;

 private:
  using Nodes = std::map<Index, std::size_t>;  ///< The file's node for each of the scene's.

  /// From when a take shows a copy.
  struct Showing {
    std::size_t copy;
    float time;
  };

  std::size_t add_node(std::size_t place, Json mesh, float unit);
  void write_tree();
  void write_showings(std::span<const Showing> showings, std::span<const std::size_t> groups,
                      Json& animation);

  SinkRequest request_;
  Layout layout_;
  std::vector<Cue> cues_;
  Builder builder_;
  OffsetWriter offsets_;
  std::vector<StillParts> parts_;  ///< For each of the layout's meshes.
  Nodes still_nodes_;
  std::vector<Nodes> copies_;
  std::vector<Json> animations_;  ///< For each take, as is the next.
  std::vector<std::vector<Showing>> showings_;

  // Of the copy that is being written.
  std::map<std::size_t, Json> meshes_;  ///< By place.
  Json target_names_;
  float unit_ = 0.0F;
};

}  // namespace clothbake::gltf
