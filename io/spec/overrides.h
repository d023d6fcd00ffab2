#pragma once

#include <span>
#include <string>

#include "io/spec/setting.h"

namespace clothbake {

/// A value from the command line, which wins over the spec's.
struct Override {
  std::string path;  ///< Keys joined by dots. After `cloth.` may come the name of one cloth.
  Setting setting;
};

/// Reads the `KEY=VALUE` of `--set`.
Override parse_override(const std::string& assignment);

/// `root` with each of the changes made, in order.
Setting overridden(Setting root, std::span<const Override> changes);

}  // namespace clothbake
