#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace clothbake {

using Report = nlohmann::ordered_json;

/// An inspection's JSON, laid out for reading.
std::string inspection_text(const Report& report);

}  // namespace clothbake
