// Builds the parts of a bake's JSON report, and evaluates the spec's checks against it.
// data/report.schema.json describes the whole report.
#pragma once

#include "core/analysis/cloth_metrics.h"
#include "core/bake/baker.h"
#include "io/files/fingerprint.h"
#include "io/files/json.h"
#include "io/sinks/export_context.h"
#include "io/spec/check_thresholds.h"

namespace clothbake {

constexpr int kReportVersion = 1;

/// Returns the members that every report has: version, kind and program. `kind` is "bake" or
/// "batch".
Json report_header(const char* kind);

/// Returns a file's path, size and hash. The last two are null if the fingerprint has no hash.
Json file_json(const Path& path, const Fingerprint& fingerprint);

/// Returns one take's entry in the report. `measures` has an entry for each of the baker's
/// garments.
Json clip_json(const Baker& baker, const Take& take, std::span<const ClothMetrics> measures,
               const PackingErrors& errors);

/// Compares the report's clips and outputs with the thresholds, and adds "checks" and "passed".
void add_checks(const Checks& checks, Json& report);

/// Returns the end of a message that says where in `mesh` a figure is worst, or "" if it is
/// nowhere.
std::string worst_place(const Json& figure, const std::string& mesh);

/// Formats a value for people: a share as a percentage, metres as millimetres, bytes as they are.
std::string figure_text(double value, Unit unit);

Json bone_fit_json(const BoneFit& fit);

}  // namespace clothbake
