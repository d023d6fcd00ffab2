// Generates the man page.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace clothbake {

/// Returns the man page in roff, made from the commands' own help.
std::string manual_page(const CLI::App& app);

}  // namespace clothbake
