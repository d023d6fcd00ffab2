// Declares the commands. Each fills a request from its flags, and makes one call with it.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/editor/server.h"
#include "cli/log.h"
#include "io/pipeline/run_batch.h"
#include "io/pipeline/run_diff.h"
#include "io/pipeline/run_init.h"
#include "io/pipeline/run_inspect.h"
#include "io/pipeline/run_mask.h"
#include "io/pipeline/run_merge.h"
#include "io/pipeline/run_preview.h"

namespace clothbake {

/// Where parsing puts the values of each command's flags.
struct Requests {
  JobRequest bake;
  InitRequest init;
  EditRequest edit;
  InspectRequest inspect;
  MaskRequest mask;
  PreviewRequest preview;
  DiffRequest diff;
  BatchRequest batch;
  MergeRequest merge;
};

/// Adds each command to `app`. Parsing then fills `requests`, and runs the command.
void add_commands(CLI::App& app, Requests& requests, Log& log);

}  // namespace clothbake
