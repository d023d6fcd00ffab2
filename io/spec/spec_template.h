// Writes what the automatic set-up in core/autosetup has found as a short spec.
#pragma once

#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// Which garments to set up.
struct GarmentChoice {
  std::vector<std::string> names;  ///< The values of `--cloth`.
  bool finds_more = false;         ///< Whether to add all that hangs loose, as `--auto` does.
  std::vector<Index> left_out;     ///< Mesh nodes that are cloth already.
  bool lists_capsules = false;     ///< Whether to write the fitted capsules out, for editing.
  std::vector<Index> added;        ///< Mesh nodes from the files of `--garment`.
};

/// Returns the text of a commented spec for those garments. `init` writes this text, and `bake`
/// runs it for `--cloth` and `--auto`.
std::string spec_template(const Scene& scene, const GarmentChoice& choice, double metres_per_unit,
                          Warnings& warnings);

/// Returns such a spec for the part of a mesh node where `region` is 1, which the spec is to have
/// as the map called `map`. All of that part hangs loose from where it is attached.
std::string spec_template(const Scene& scene, const MeshValues& region, const std::string& map,
                          double metres_per_unit, Warnings& warnings);

}  // namespace clothbake
