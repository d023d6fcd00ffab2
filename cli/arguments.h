#pragma once

#include <span>

namespace clothbake {

/// Parses the command line, whose first word is the program, and runs the command.
void run_command(std::span<char*> words);

}  // namespace clothbake
