// Lays out frames as Alembic and USD hold them: each mesh's points in the order of its file and in
// the output's units, and a normal for each render vertex.
#pragma once

#include "core/pack/layout.h"
#include "io/sinks/export_context.h"

namespace clothbake {

/// Returns `context` with the `metres_per_unit` that `--output-units` asks for.
ExportContext in_output_units(ExportContext context);

/// Returns whether the file hides `node`, or it is a LOD of which the export has a finer one.
bool is_invisible(const ExportContext& context, Index node);

/// Returns the mesh's UV set as pairs of numbers, as its material transforms it and with V upward.
/// The list is empty if there is no such set.
std::vector<float> upward_uvs(const Mesh& mesh, std::size_t set);

class SurfaceRows {
 public:
  explicit SurfaceRows(const ExportContext& context);

  /// Each mesh has a segment of points and then, if it has normals, one of those.
  [[nodiscard]] const Layout& layout() const { return layout_; }

  void gather(const Frame& frame, Row& row);

  /// Returns whether the mesh at `place` was mirrored in the first frame, which reverses its faces.
  [[nodiscard]] bool is_mirrored(std::size_t place) const { return mirrored_[place]; }

 private:
  const Scene& scene_;
  PointList points_;
  Layout layout_;
  float scale_;
  std::vector<bool> mirrored_;
};

}  // namespace clothbake
