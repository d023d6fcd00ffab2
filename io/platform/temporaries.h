// Creates temporary files, and lists those of the whole process so that a signal can remove them.
#pragma once

#include <mutex>
#include <string>

#include "io/platform/descriptor.h"

namespace clothbake {

/// Creates an empty file in `folder`, and puts its path in `name`. On failure it is not open.
Descriptor create_temporary(const Path& folder, Path& name);

/// Removes a temporary file, unless it has been renamed, and takes it off the list.
void remove_temporary(const Path& name);

/// Returns a lock. While it is held, a signal does not remove the temporary files.
std::unique_lock<std::recursive_mutex> hold_temporaries();

/// Removes all temporary files, and lets no other thread create or rename any more. It is for a
/// process that is about to end.
void abandon_temporaries();

/// Puts `tag` in the names of later temporary files, in place of the process's number.
void tag_temporaries(std::string tag);

/// Returns the pattern for the names of the files that a killed process with this tag has left.
std::string temporaries_pattern(const std::string& tag);

}  // namespace clothbake
