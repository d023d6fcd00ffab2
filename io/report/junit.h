// Writes the JUnit XML of `--junit`, so that a CI system can show bakes and checks as tests.
#pragma once

#include "io/files/json.h"

namespace clothbake {

/// Returns a batch report as JUnit XML: a suite for each job, with a test case for the bake and one
/// for each check.
std::string junit_xml(const Json& batch);

}  // namespace clothbake
