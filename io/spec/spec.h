#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "io/cache/points.h"
#include "io/checks.h"
#include "io/files/bytes.h"
#include "io/packing.h"
#include "io/spec/links.h"
#include "io/spec/setting.h"

namespace clothbake {

constexpr int kSpecVersion = 1;

/// Where to write about a bake. An empty path is for none, and "-" is standard output.
struct Paperwork {
  Path report;
  Path junit;
  Path summary;
  Path depfile;
};

/// Those that are to be files.
std::vector<Path> files_of(const Paperwork& paperwork);

/// All that a spec and its overrides say.
struct Spec {
  BakeSettings settings;
  std::vector<Path> outputs;
  std::vector<Path> previews;
  Paperwork paperwork;
  Checks checks;
  Links links;
  std::optional<int> threads;
  std::optional<std::string> simd;
  std::vector<Path> clip_files;  ///< Those of `anim`.
  std::optional<std::string> scene;
  Space space = Space::kWorld;
  Packing packing;
  bool is_strict = false;
  bool names_units = false;  ///< Whether `metres_per_unit` is given.
};

/// The keys of `[bake]`.
std::vector<std::string_view> bake_key_names();

/// Refuses a `version` past `newest`. It is read first, since a later one may have unknown keys.
void check_version(const Setting& root, int newest);

/// Parses the spec at `path`.
Setting load_spec(const Path& path);

/// Gives a parsed spec its meaning. Anything unknown or out of range is a usage error.
Spec read_spec(const Setting& root);

}  // namespace clothbake
