// Finds a file that an FBX or an OBJ names, such as a texture. The path that it stores is often one
// on the artist's machine, so the usual places beside the model are tried too.
#pragma once

#include <string>

#include "io/files/allowed_paths.h"

namespace clothbake {

/// Returns the paths to try, in order, for a file that the model at `model` calls `stored`. They
/// are relative to the model's folder.
std::vector<Path> side_file_places(std::string stored, const Path& model);

/// Returns every existing file that `stored` could resolve to.
std::vector<Path> side_file_candidates(const std::string& stored, const Path& model);

/// Returns the file's path relative to the model's folder, or `stored` if it is not found.
Path find_side_file(std::string stored, const Path& model, const AllowedPaths& allowed_paths);

}  // namespace clothbake
