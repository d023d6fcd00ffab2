// Reads a spec, the TOML file that configures a bake, into typed settings. This is the entry point
// of io/spec: `load_spec`, then any overrides (overrides.h), then `read_spec`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/settings/bake_settings.h"
#include "core/settings/picture_settings.h"
#include "io/platform/bytes.h"
#include "io/sinks/compression_options.h"
#include "io/sinks/point_list.h"
#include "io/spec/asset_cache.h"
#include "io/spec/check_thresholds.h"
#include "io/spec/read_clip_table.h"
#include "io/spec/read_garment.h"
#include "io/spec/setting.h"

namespace clothbake {

constexpr int kSpecVersion = 1;
constexpr std::size_t kLargestSpec = std::size_t{64} << 20U;  ///< Bytes.

/// Where to write a bake's reports. An empty path means none, and "-" means standard output.
struct ReportPaths {
  Path report;
  Path junit;
  Path summary;
  Path depfile;
};

/// Returns the report paths that name files, leaving out empty ones and "-".
std::vector<Path> files_of(const ReportPaths& report_paths);

/// Everything that a spec and its overrides specify.
struct Spec {
  BakeSettings settings;
  std::vector<Path> outputs;
  std::vector<Path> previews;
  ReportPaths report_paths;
  Checks checks;
  AssetCache assets;
  std::optional<int> threads;
  /// The SIMD target to use; unset to choose automatically.
  std::optional<std::string> simd;
  /// The files of the `anim` key, whose clips replace the character's own.
  std::vector<Path> clip_files;
  /// The glTF scene to read, by name or number; unset for the default one.
  std::optional<std::string> scene;
  Space space = Space::kWorld;
  CompressionOptions packing;
  /// Whether warnings count as errors.
  bool is_strict = false;
  bool names_units = false;     ///< Whether `metres_per_unit` was given explicitly.
  bool finds_garments = false;  ///< Whether `auto` is on.
  bool checks_look = false;     ///< Whether `look` is on in `[check]`.
  PictureSettings picture;
  bool retargets = true;        ///< Whether `retarget` is "auto".
  bool plays_together = false;  ///< Whether `together` is on.
  Path bone_map;                ///< Empty for none.
  std::vector<GarmentFile> garments;
  std::vector<ClipTable> clip_tables;
};

/// Returns the names of all keys of `[bake]`.
std::vector<std::string_view> bake_key_names();

/// Throws if the file's `version` is past `newest`. Call it first, since a later version may have
/// unknown keys.
void check_version(const Setting& root, int newest);

/// Parses the spec file at `path` into an untyped tree.
Setting load_spec(const Path& path);

/// Converts a parsed spec to typed settings. Anything unknown or out of range is a usage error.
Spec read_spec(const Setting& root);

/// Does the same, and shares `assets` with an earlier spec of the same character.
Spec read_spec(const Setting& root, const AssetCache& assets);

}  // namespace clothbake
