#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace clothbake {

/// The man page, in roff, from the commands' own help.
std::string manual_page(const CLI::App& app);

}  // namespace clothbake
