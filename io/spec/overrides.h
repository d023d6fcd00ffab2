// Applies values from flags, `--set` and batch jobs to a parsed spec, before it is interpreted.
#pragma once

#include <span>
#include <string>

#include "io/spec/setting.h"

namespace clothbake {

/// A value from the command line or a job list, which replaces the spec's.
struct Override {
  /// Keys joined by dots. `cloth.` may be followed by the name of one cloth; otherwise it means
  /// all.
  std::string path;
  Setting setting;
};

/// Returns whether `key` is one of a cloth whose value may be a table, and so is not a cloth's
/// name.
bool is_cloth_table_key(std::string_view key);

/// Returns the keys of a cloth that leave `key` without effect.
std::vector<std::string> overruling_keys(std::string_view key);

/// Parses the `KEY=VALUE` of `--set`.
Override parse_override(const std::string& assignment);

/// Returns `root` with each of the changes applied, in order.
Setting overridden(Setting root, std::span<const Override> changes);

}  // namespace clothbake
