// Reports how the drawn garments look, checks that against limits, and warns of a bad automatic
// bake.
#pragma once

#include <span>

#include "core/base/warnings.h"
#include "io/files/json.h"
#include "io/spec/check_thresholds.h"

namespace clothbake {

/// Returns the "look" of a garment in a report. `mesh` is the garment's, as it is baked.
Json look_json(const std::optional<LookMetrics>& metrics, const Mesh& mesh);

/// Adds to the report's "checks" those of `kLookChecks` that `limits` names or, if `uses_usual`,
/// that have a usual limit. It updates "passed".
void add_look_checks(const Checks& limits, bool uses_usual, Json& report);

/// Notes each figure but the swing that is past its usual limit, and says where and what to try. It
/// is a warning if the figure is far past.
void warn_of_bad_look(const LookMetrics& metrics, const Garment& garment, const Scene& scene,
                      const Take& take, Warnings& warnings);

}  // namespace clothbake
