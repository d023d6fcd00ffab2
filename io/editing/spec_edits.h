// Applies the editor's changes to the text of a spec.
#pragma once

#include "io/files/json.h"
#include "io/spec/spec_text.h"

namespace clothbake {

/// Returns `text` after one change. That has a "path", and a "value", or text that was "typed" as
/// for `--set`, or neither to remove the key.
std::string with_change(std::string text, const Json& change);

/// Returns `text` with what it lacks of `automatic`, a spec that the automatic set-up wrote: its
/// cloths, the maps that they use, and its units.
std::string with_set_up(std::string text, const std::string& automatic);

}  // namespace clothbake
