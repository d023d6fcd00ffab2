// What `clothbake bake` does, as a function: load, plan, set up, bake, verify, check, report and
// commit.
#pragma once

#include <functional>
#include <memory>

#include "core/frames/frame_sink.h"
#include "io/files/json.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

struct BakeOptions {
  bool draws_only = false;      ///< Whether to leave out the spec's caches, checks and reports.
  bool always_reports = false;  ///< Whether to measure the bake though the spec asks for no report.
  bool makes_folders = false;   ///< Whether to create the outputs' folders.
  /// Makes one more sink, which gets every frame. Its argument is the scene that frames are of.
  /// With it, the job needs no output.
  std::function<std::unique_ptr<FrameSink>(const Scene&)> make_sink;
  Path batch_summary;  ///< Stands in for the job's own summary in naming a failed check's picture.
};

struct BakeResult {           // NOLINT(bugprone-exception-escape): destroying JSON may allocate.
  std::vector<Path> outputs;  ///< The caches and pictures, with the files beside them.
  std::vector<Path> report_files;  ///< The files that hold the report in any form.
  std::vector<std::string>
      failed_checks;  ///< A message for each limit of `[check]` that is passed.
  Json report;        ///< Null unless the bake was measured.
};

/// Bakes the job and commits its files. A failed check is no error: the files are still written.
BakeResult run_bake(const JobRequest& request, Diagnostics& diagnostics,
                    const BakeOptions& options = {});

class TakePlan;

/// Bakes into `sink` alone, and returns the "checks" of a report, with those of `--check-look`.
/// Each also has its garment's "node", since meshes may share a name. The plan must have been set
/// up for a job whose settings say that it is measured.
Json check_bake(const TakePlan& plan, const Job& job, FrameSink& sink, Diagnostics& diagnostics);

/// Returns the paths that the bake would write. It reads the character for its clips' names.
std::vector<Path> planned_outputs(const JobRequest& request);

}  // namespace clothbake
