#pragma once

#include <CLI/CLI.hpp>

#include "cli/batch.h"
#include "cli/diff.h"
#include "cli/init.h"
#include "cli/inspect.h"
#include "cli/mask.h"
#include "cli/merge.h"
#include "cli/preview.h"

namespace clothbake {

struct AllArguments {
  JobArguments bake;
  InitArguments init;
  InspectArguments inspect;
  MaskArguments mask;
  PreviewArguments preview;
  DiffArguments diff;
  BatchArguments batch;
  MergeArguments merge;
};

/// Declares each command with its options. Parsing fills `arguments`, and runs the command.
void add_commands(CLI::App& app, AllArguments& arguments);

}  // namespace clothbake
