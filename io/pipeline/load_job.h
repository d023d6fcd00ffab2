// The first stage of every command that works on a character: reads the spec and the character, and
// runs the automatic set-up if it is asked for.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/model/character.h"
#include "io/model/clip_options.h"
#include "io/pipeline/diagnostics.h"
#include "io/spec/overrides.h"
#include "io/spec/spec.h"

namespace clothbake {

/// What the user asked for, before any file has been read.
struct JobRequest {
  std::string input;
  std::optional<std::string> spec;
  std::vector<std::string> cloths;       ///< The values of `--cloth`.
  std::vector<std::string> assignments;  ///< The values of `--set`.
  std::vector<Override> flags;           ///< The options that stand for keys of the spec.
  /// The values of `--allow-path`. No key of a spec can widen them.
  std::vector<std::string> allowed_folders;
  std::optional<int> most_cores;  ///< The job's share of the machine, if others run beside it.
  /// Whether the job has the process to itself. Only then does `simd` choose the vector target,
  /// which holds for all threads.
  bool owns_process = false;
  bool lists_capsules = false;  ///< Whether the automatic set-up writes its capsules out.
};

/// A character and the spec to apply to it.
struct Job {
  Setting tree;  ///< What the spec was read from, with the overrides applied.
  Spec spec;
  Character character;
  std::vector<Path> files;     ///< The character's files, and the spec's own.
  std::string automatic_spec;  ///< The text of the spec that the automatic set-up wrote, if it ran.
  std::vector<BoneMatch> bone_matches;  ///< One for each file of `--anim`.
  std::vector<Index> added_meshes;      ///< The mesh nodes from the garments' own files.
};

/// Returns the spec as far as it is known without reading the character.
Spec spec_without_input(const JobRequest& request);

/// Reads the spec, sets the calling thread's number of threads, and reads the character. `check`
/// sees the spec before the character is read, when the automatic set-up has not yet added to it.
Job load_job(const JobRequest& request, Diagnostics& diagnostics,
             const std::function<void(const Spec&)>& check = {});

/// The same for a bake. If the character is one of our own outputs, the garments that are to be
/// baked again lose their earlier cloth.
Job load_bake_job(const JobRequest& request, Diagnostics& diagnostics,
                  const std::function<void(const Spec&)>& check);

/// Warns of each way in which the clip may play otherwise than its author saw it.
void warn_of_caveats(const Clip& clip, Warnings& warnings);

/// Calls the guard of output_guard.h with the files that the job has read so far.
void guard_outputs(std::span<const Path> outputs, const Job& job);

}  // namespace clothbake
