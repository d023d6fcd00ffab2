// The values that a bake would use, for looking at and writing out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "core/base/warnings.h"

namespace clothbake {

/// A named map, a coefficient of the cloths, or `rest`, over the meshes that have it.
struct Survey {
  std::string name;
  /// A value is NaN where it does not apply: a coefficient's, outside the garments.
  std::vector<MeshValues> meshes;
  std::vector<Index> users;          ///< The nodes whose cloth or skin is steered by it.
  std::vector<const MapSpec*> maps;  ///< What it is made from; they belong to the settings.
};

/// All that can be surveyed: the maps, and then the coefficients and `rest` if any mesh has them.
std::vector<std::string> survey_names(const BakeSettings& settings);

/// Surveys the meshes that `settings.nodes` chooses. An unknown name is a usage error.
Survey survey(const Scene& scene, const BakeSettings& settings, const std::string& name,
              Warnings& warnings);

struct Summary {
  std::size_t count = 0;
  double min = 0.0;
  double mean = 0.0;
  double max = 0.0;
};

/// Over the values that apply and, if there is a `selection`, for which that is at least 0.5.
Summary summarise(std::span<const float> values, std::span<const float> selection = {});

}  // namespace clothbake
