#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "io/cache/points.h"
#include "io/files/bytes.h"
#include "io/packing.h"
#include "io/spec/links.h"
#include "io/spec/setting.h"

namespace clothbake {

constexpr int kSpecVersion = 1;

/// All that a spec and its overrides say.
struct Spec {
  BakeSettings settings;
  std::vector<Path> outputs;
  std::vector<Path> previews;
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

/// Parses the spec at `path`.
Setting load_spec(const Path& path);

/// Gives a parsed spec its meaning. Anything unknown or out of range is a usage error.
Spec read_spec(const Setting& root);

}  // namespace clothbake
