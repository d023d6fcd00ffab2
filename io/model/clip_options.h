// How the clips of other files are brought onto a character, and what came of it.
#pragma once

#include <string>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// One entry of a bone map.
struct BoneMapEntry {
  std::string bone;     ///< The character's bone.
  std::string follows;  ///< The clip's bone; empty to leave `bone` unmatched.
  std::string place;    ///< For messages: the file, the line and the key.
};

struct ClipOptions {
  bool retargets = true;  ///< If false, bones are matched by name and take the clip's lengths.
  std::vector<BoneMapEntry> bone_map;
  /// Whether the clips play at once. Several files then go to the several characters in order.
  bool plays_together = false;
};

/// The bones that one file's clips drive.
struct BoneMatch {
  std::string file;
  std::vector<std::pair<Index, std::string>>
      pairs;  ///< Each node, and the name of what it follows.
};

}  // namespace clothbake
