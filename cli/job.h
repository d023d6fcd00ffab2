// What all commands share: a character, and a spec from a file, from --cloth and from flags.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/character.h"
#include "io/files/output.h"
#include "io/spec/overrides.h"
#include "io/spec/spec.h"

namespace clothbake {

struct JobArguments {
  std::string input;
  std::optional<std::string> spec;
  std::vector<std::string> cloths;
  std::vector<std::string> assignments;      ///< Of `--set`.
  std::vector<Override> flags;               ///< The options that stand for keys of the spec.
  std::vector<std::string> allowed_folders;  ///< No key of the spec can give this leave.
  bool is_in_batch = false;  ///< Then it is always measured, and makes its outputs' folders.
};

struct Job {
  Setting tree;  ///< What the spec was read from, overrides included.
  Spec spec;
  Character character;
  std::vector<Path> files;  ///< The character's, and the spec.
  std::string starter;      ///< The text of the spec that `--cloth` stands for.
};

/// The spec as far as it is known without the character.
Spec spec_without_input(const JobArguments& arguments);

/// Reads the spec, sets the processor up, and reads the character. `check` sees the spec before
/// the character is read; with `--cloth` it has only `[bake]` by then.
Job load_job(const JobArguments& arguments, Warnings& warnings,
             const std::function<void(const Spec&)>& check = {});

void warn_of_caveats(const Clip& clip, Warnings& warnings);

/// Refuses outputs that cannot be written, that clash, or that would replace a file that the job
/// has read so far.
void check_outputs(std::span<const Path> outputs, const Job& job);

}  // namespace clothbake
