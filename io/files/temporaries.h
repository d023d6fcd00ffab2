// The names of files that are being written, kept so that they can be removed on a sudden stop.
#pragma once

#include <mutex>

#include "io/files/bytes.h"
#include "io/files/descriptor.h"

namespace clothbake {

/// Creates an empty file in `folder`, and puts its name in `name`. On failure it is not open.
Descriptor create_temporary(const Path& folder, Path& name);

/// Removes it, unless it has been renamed.
void remove_temporary(const Path& name);

/// While this is held, a sudden stop waits.
std::unique_lock<std::recursive_mutex> hold_temporaries();

/// Removes them all, and lets no other thread make or rename any more. For a process that is
/// ending.
void abandon_temporaries();

/// Has their names carry `tag`, in place of the process's number.
void tag_temporaries(std::string tag);

/// Matches the names of those that a killed process with this tag has left.
std::string temporaries_pattern(const std::string& tag);

}  // namespace clothbake
