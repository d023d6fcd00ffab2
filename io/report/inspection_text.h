// Formats the output of `clothbake inspect` for a terminal.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace clothbake {

/// JSON that keeps its members in the order in which they were added.
using Report = nlohmann::ordered_json;

/// Returns the JSON that `inspection` builds as aligned tables of text.
std::string inspection_text(const Report& report);

}  // namespace clothbake
