#pragma once

#include "io/files/json.h"

namespace clothbake {

/// A batch's report as JUnit XML: a suite for each job, with a case for the bake and one for each
/// check.
std::string junit_xml(const Json& batch);

}  // namespace clothbake
