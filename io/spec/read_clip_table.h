// Reads the `[[clip]]` tables of a spec, each of which changes the settings for some clips.
#pragma once

#include "io/spec/overrides.h"

namespace clothbake {

struct ClipTable {
  std::string place;
  std::vector<std::string> names;  ///< Of clips, or patterns.
  std::vector<Override> overrides;
};

ClipTable read_clip_table(const Setting& table);

}  // namespace clothbake
