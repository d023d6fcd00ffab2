// Parses the command line, and gives help or an error if it is wrong.
#pragma once

#include <span>

#include "cli/log.h"

namespace clothbake {

/// Runs the command that `words` give. The first word is the program.
void run_command(std::span<char*> words, Log& log);

}  // namespace clothbake
