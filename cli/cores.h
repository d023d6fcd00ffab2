#pragma once

#include <optional>
#include <string>

namespace clothbake {

/// The cores' worth of time, rounded up, in a control group's "QUOTA PERIOD"; none if unlimited.
std::optional<int> cores_in_quota(const std::string& text);

/// The number of threads that can really run at once. A CI container often sees all of its host's
/// cores, but is given the time of a few.
int usable_cores();

}  // namespace clothbake
