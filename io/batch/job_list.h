// Reads the job list of `clothbake batch`: a TOML file with [defaults] and one [[job]] per bake.
#pragma once

#include "io/spec/overrides.h"

namespace clothbake {

constexpr int kJobListVersion = 1;

/// One bake of one input model. Its paths are relative to the job list's folder.
struct BatchJob {
  std::string name;
  std::string input;
  bool is_matched = false;  ///< True if `input` was found by a wildcard pattern.
  /// The path of the spec file; unset if the job has none.
  std::optional<std::string> spec;
  /// The garments to set up automatically, as with `--cloth`. Empty if there is a spec.
  std::vector<std::string> cloths;
  /// Changes to the spec, in order; later ones win.
  std::vector<Override> overrides;

  // The two lists below are filled in once the job's spec has been read. A job whose spec is
  // invalid has no outputs.
  /// The files that the job reads, including the buffers and textures of its models.
  std::vector<Path> inputs;
  /// The files that it writes, as patterns in which `*` stands for a clip's name.
  std::vector<Path> outputs;
};

/// Returns the jobs of a parsed job list, with its defaults applied. An input pattern gives one job
/// for each file that it matches, searching from the working directory.
std::vector<BatchJob> read_job_list(const Setting& root);

}  // namespace clothbake
