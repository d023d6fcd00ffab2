// A draft is a spec while it is being edited: its text, and the maps that were painted for it.
#pragma once

#include "core/scene/scene.h"
#include "io/viewer/packet.h"

namespace clothbake {

/// Holds what was painted on one mesh node for one attribute of the paint file.
struct PaintLayer {
  std::string attribute;
  Index node = 0;
  /// A named map has one. A coefficient has two: how much of each vertex is painted, and with what.
  std::size_t channels = 1;
  std::vector<float> values;  ///< `channels` for each vertex.
};

struct Draft {
  std::string text;
  std::vector<PaintLayer> layers;
};

Json draft_json(const Draft& draft, PacketWriter& packet);

/// Returns the packet's "draft". Layers that do not fit `scene` are a usage error.
Draft read_draft(const PacketReader& packet, const Scene& scene);

/// Returns the node that `number` gives, which must be one of the scene's mesh nodes.
Index read_mesh_node(const Json& number, const Scene& scene);

}  // namespace clothbake
