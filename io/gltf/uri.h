// Resolves, loads and writes the URIs by which a glTF refers to its buffers and images.
#pragma once

#include <optional>
#include <string>

#include "io/files/allowed_paths.h"

namespace clothbake::gltf {

/// Returns the file that `uri`, in the model at `model`, points to; nothing for embedded data or a
/// network address.
std::optional<Path> path_of_uri(std::string_view uri, const Path& model);

/// Returns the data that `uri` embeds or points to. A file must be within `allowed_paths` and have
/// at most `most_bytes`. Nothing is fetched from a network.
Bytes load_uri(std::string_view uri, const Path& model, std::size_t most_bytes,
               const AllowedPaths& allowed_paths);

/// Returns the path of the .bin buffer of a `.gltf` output; nothing for any other extension.
std::optional<Path> buffer_beside(const Path& output);

/// Returns `uri`, taken from the model at `from`, rewritten to reach the same file from a model at
/// `to`.
std::string moved_uri(const std::string& uri, const Path& from, const Path& to);

/// Returns a relative path as a percent-encoded URI.
std::string uri_of_name(std::string_view name);

}  // namespace clothbake::gltf
