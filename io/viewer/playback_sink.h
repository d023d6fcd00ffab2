// Records the frames of a bake for the page to play.
#pragma once

#include <map>

#include "core/frames/frame_sink.h"
#include "io/viewer/packet.h"

namespace clothbake {

/// Holds one mesh's vertices in each recorded frame.
struct MeshFrames {
  std::vector<Vec3> positions;
  std::vector<std::int8_t> normals;  ///< Empty if the mesh has none.
};

class PlaybackSink : public FrameSink {
 public:
  /// Exact positions are the bake's own. Rounded ones have 14 bits each, and compress well.
  enum class Precision { kExact, kRounded };

  /// Records `nodes`, and the plain skinning of the `cloth_nodes` too. Of a take that would need
  /// more than `most_bytes`, it keeps evenly spread frames. `scene` must outlive the sink.
  PlaybackSink(const Scene& scene, std::span<const Index> nodes, std::span<const Index> cloth_nodes,
               std::size_t most_bytes);

  [[nodiscard]] Detail detail() const override { return Detail::kShading; }
  [[nodiscard]] bool reads(Index node) const override { return meshes_.contains(node); }
  void begin_take(const Take& take) override;
  void write(const Frame& frame) override;

  /// Returns the take that was last written.
  Json take_json(Precision precision, PacketWriter& packet) const;

 private:
  struct RecordedMesh {
    MeshFrames baked;
    std::optional<Skinner> skinner;  ///< Only a mesh with cloth has one.
    MeshFrames skinned;
  };

  const Scene& scene_;
  std::map<Index, RecordedMesh> meshes_;
  std::size_t most_frames_;
  std::string name_;
  double fps_ = 0.0;
  std::size_t stride_ = 1;
  std::size_t written_ = 0;
  std::vector<std::vector<Capsule>> capsules_;  ///< For each recorded frame.
};

}  // namespace clothbake
