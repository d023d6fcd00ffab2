// Turns a garment's moving vertices into the points and frames of a skinning decomposition. They
// are in the space of the anchor, the bone with the most weight on them, so that travel does not
// matter.
#pragma once

#include "core/decomposition/cloth_frames.h"
#include "core/decomposition/examples.h"
#include "core/scene/pose.h"

namespace clothbake {

class GarmentPoints {
 public:
  /// A bone of the character that has weight on the garment.
  struct GivenBone {
    Index node = 0;
    Matrix inverse_bind{1.0};  ///< From the points' rest space to its own.
  };

  struct Vertex {
    Index node = 0;
    Index vertex = 0;
    Index point = 0;  ///< Vertices that stay together, as at a seam, share one.
  };

  /// The garment's meshes must have full skins. `scene` must outlive this object.
  GarmentPoints(const Scene& scene, const GarmentVertices& garment,
                std::span<const BakedClip> clips);

  [[nodiscard]] const RestPoints& rest() const { return rest_; }
  [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }

  /// The first is the anchor.
  [[nodiscard]] std::span<const GivenBone> given_bones() const { return given_; }

  /// Returns the matrix from the space of a mesh's vertices to that of the points at rest.
  [[nodiscard]] const Matrix& to_rest(Index node) const { return to_rest_.at(node); }

  /// Returns the points as the skin alone moves them in `pose`.
  [[nodiscard]] ExampleFrame skinned_frame(const Pose& pose) const;

  /// Returns them as they are baked, less what the meshes' own morph targets add.
  [[nodiscard]] ExampleFrame baked_frame(const BakedClip& clip, std::size_t frame) const;

  /// Returns at most `count` baked frames, evenly spread over `clips`.
  [[nodiscard]] std::vector<ExampleFrame> spread_frames(std::span<const BakedClip> clips,
                                                        std::size_t count) const;

 private:
  void choose_anchor();
  void add_points();
  void merge_points(std::span<const ExampleFrame> frames);
  void find_neighbours();

  const Scene& scene_;
  std::vector<Vertex> vertices_;  ///< By node.
  std::vector<Vertex> leaders_;   ///< For each point, the vertex that stands for it; by node.
  std::vector<GivenBone> given_;
  std::map<Index, Matrix> to_rest_;
  RestPoints rest_;
};

}  // namespace clothbake
