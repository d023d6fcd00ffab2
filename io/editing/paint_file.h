// The paint file is the mask file in which the editor keeps a spec's painted maps. It is a GLB of
// the meshes' bind shapes with an attribute for each map, so the maps carry over to a mesh that is
// exported again.
#pragma once

#include <set>

#include "core/settings/bake_settings.h"
#include "io/editing/draft.h"
#include "io/files/output.h"
#include "io/spec/spec_text.h"

namespace clothbake {

/// Returns the name of the spec's paint file, which lies beside it.
std::string paint_name(const Path& spec);

/// Returns the name that the paint file has for a moment while it is being replaced.
std::string interim_paint_name(const Path& spec);

/// Identifies a map of a spec that reads an attribute of a paint file.
struct PaintUse {
  KeyPath path;
  std::string file;  ///< As the spec names it.
  std::string attribute;
};

/// Returns the maps of `tree` that read a paint file. If there are several such files, it takes the
/// one called `preferred`, or else the first.
std::vector<PaintUse> paint_uses(const Setting& tree, const std::string& preferred);

/// Returns `text` with `name` in place of its paint file's name, which `paint_uses` chooses.
std::string with_paint_name(std::string text, const std::string& preferred,
                            const std::string& name);

/// Holds what a paint file is made from.
struct PaintContent {
  const Scene& scene;
  std::vector<PaintLayer> layers;
  /// Each of these nodes gets every attribute, with 0 where it has no layer.
  std::vector<Index> nodes;
};

/// Returns those of the layers that have one of `attributes`, for the painted meshes and those of
/// the cloths.
PaintContent paint_content(const Scene& scene, const BakeSettings& settings,
                           std::span<const PaintLayer> layers,
                           const std::set<std::string>& attributes);

OutputFile write_paint_file(const Path& path, const PaintContent& content);

/// Returns the scene that reading that file would give.
Scene paint_scene(const Path& path, const PaintContent& content);

/// Returns the layers of `file`, carried over to the meshes of `scene`. Warns of paint on a mesh
/// that the scene lacks.
std::vector<PaintLayer> read_paint(const Linked<Scene>& file, const Scene& scene,
                                   const BakeSettings& settings, Warnings& warnings);

/// Returns whether there is a file at `path` that `write_paint_file` wrote.
bool is_paint_file(const Path& path);

}  // namespace clothbake
