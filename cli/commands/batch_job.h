// The hidden command by which a batch runs one job in a new copy of this program.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/log.h"

namespace clothbake {

/// Returns the command that starts such a copy, with the verbosity of `log`.
std::vector<std::string> batch_job_command(const Log& log);

/// Runs the job if `words` are that command, and returns whether they are.
bool serve_batch_job(std::span<char*> words, Log& log);

}  // namespace clothbake
