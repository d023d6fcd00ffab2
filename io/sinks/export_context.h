// The export context: everything that a file sink is told about the output that it is to write.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "core/base/worst.h"
#include "core/decomposition/cloth_frames.h"
#include "core/frames/takes.h"
#include "core/settings/picture_settings.h"
#include "io/files/extensions.h"
#include "io/model/character.h"
#include "io/sinks/compression_options.h"
#include "io/sinks/point_list.h"

namespace clothbake {

/// The largest position error that verifying found in any output, in metres, for each take and mesh
/// node. Vertices are numbered as the input file lists them (core/scene/listing.h).
using PackingErrors = std::map<std::pair<const Take*, Index>, Worst>;

/// How closely a garment's cloth bones play one take, as read back from the file. Lengths are
/// metres, and the means are over the vertices that may move.
struct BoneFit {
  std::size_t bones = 0;
  double rms_error = 0.0;
  double max_error = 0.0;
  double rms_offset = 0.0;  ///< Of the simulated cloth from the skin.
};

/// For each take, and each garment by its place in the bake.
using BoneFits = std::map<std::pair<const Take*, std::size_t>, BoneFit>;

/// Describes what one output file is to hold. All that it refers to must outlive the sink.
struct ExportContext {
  const Path& path;
  const Character& source;  ///< The character as it was read. The takes' clips belong to its scene.
  const Scene& scene;       ///< The scene as it is baked, in which meshes may be subdivided.
  /// The mesh nodes to write.
  std::span<const Index> nodes;
  std::span<const Index> cloth_nodes;  ///< The mesh nodes that show a garment.
  std::span<const Take> takes;
  const CompressionOptions& packing;
  /// The attributes to leave out, as exact names and not patterns.
  std::span<const std::string> dropped_attributes;
  Space space = Space::kWorld;  ///< The space of a point cache's positions.
  double metres_per_unit = 1.0;
  PackingErrors* errors = nullptr;  ///< Receives the errors that verifying finds. May be null.
  PictureSettings picture;
  /// Returns how badly the cloth is stretched and creased in the frame that is being written. It is
  /// needed only for a picture of the worst frame.
  std::function<double()> distortion;
  std::span<const GarmentVertices> garments;
  BoneFits* bone_fits = nullptr;  ///< Receives the errors of cloth bones. May be null.
};

/// Returns whether the export needs only positions, or normals and tangents too.
inline Detail detail_of(const ExportContext& context) {
  return context.packing.has_normals ? Detail::kShading : Detail::kPositions;
}

/// Returns whether a glTF output keeps the skeleton, as a VRM always does.
inline bool keeps_skin(const ExportContext& context) {
  return context.packing.keeps_skin || context.packing.cloth_bones > 0 ||
         has_extension(context.path, {".vrm"});
}

inline bool shows_cloth(const ExportContext& context, Index node) {
  return std::ranges::count(context.cloth_nodes, node) > 0;
}

/// Returns the number of frames written, over all takes.
inline std::size_t written_frames(const ExportContext& context) {
  std::size_t count = 0;
  for (const Take& take : context.takes) count += written_frames(take);
  return count;
}

/// Returns the position tolerance in the scene's units; 0 for lossless output.
inline double tolerance_of(const ExportContext& context) {
  return context.packing.tolerance.value_or(0.0) / context.metres_per_unit;
}

}  // namespace clothbake
