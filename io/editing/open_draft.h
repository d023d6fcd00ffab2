// Opens a character and its spec for editing.
#pragma once

#include <set>

#include "io/editing/draft.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

/// Holds what the editor works on. The job is never moved, because its maps remember its scene.
struct OpenDraft {
  Job job;
  Draft draft;
  bool is_saved = false;  ///< Whether the spec on disk is the draft.
  std::string revision;   ///< Of the files on disk, as they were read.
  /// The models beside the character, which a bone mask may take as its profile; as the spec would
  /// name them.
  std::vector<std::string> profiles;
  /// The paint file's attributes that no map of the spec named. They are kept, since a `[[clip]]`
  /// or a table that is commented out may need them.
  std::set<std::string> spare_attributes;
  std::vector<Index> unbound_cloth;  ///< The cloth that no bone carries, even after loading.
};

/// Reads the character and the spec, which `request` must name but which need not exist. The draft
/// also has the request's automatic set-up and flags, so that the spec alone gives the same bake. A
/// new spec gets `--auto` unless garments are named.
std::unique_ptr<OpenDraft> open_draft(const JobRequest& request, Diagnostics& diagnostics);

/// Reads the settings of `text` as those of the open job. It may name no file but those that the
/// job's spec named, its paint file and the profiles. Each added garment must stay cloth.
std::pair<Setting, Spec> read_draft_spec(const OpenDraft& open, const Path& path,
                                         const std::string& text);

}  // namespace clothbake
