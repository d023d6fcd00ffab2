// The parts of a bake's report. data/report.schema.json describes the whole.
#pragma once

#include "core/bake/baker.h"
#include "core/bake/gauge.h"
#include "io/checks.h"
#include "io/files/fingerprint.h"
#include "io/files/json.h"
#include "io/sink_request.h"

namespace clothbake {

constexpr int kReportVersion = 1;

/// What every report begins with. `kind` is "bake" or "batch".
Json report_header(const char* kind);

Json file_json(const Path& path, const Fingerprint& fingerprint);

/// `measures` has an entry for each of the baker's garments.
Json clip_json(const Baker& baker, const Take& take, std::span<const Measures> measures,
               const PackingErrors& errors);

/// Holds the report's clips and outputs against the limits, and adds "checks" and "passed".
void add_checks(const Checks& checks, Json& report);

/// A figure for people to read.
std::string figure_text(double value, Unit unit);

}  // namespace clothbake
