#pragma once

#include <optional>
#include <string>

#include "io/files/confinement.h"

namespace clothbake::gltf {

/// The file that `uri`, in the model at `model`, points to; none for embedded data or an address
/// on a network.
std::optional<Path> path_of_uri(std::string_view uri, const Path& model);

/// The data that `uri` holds or points to. Nothing is fetched from a network.
Bytes load_uri(std::string_view uri, const Path& model, std::size_t most_bytes,
               const Confinement& confinement);

/// Where the buffer of a `.gltf` output goes; none for any other extension.
std::optional<Path> buffer_beside(const Path& output);

/// `uri`, from the model at `from`, as it must be written in a model at `to`.
std::string moved_uri(const std::string& uri, const Path& from, const Path& to);

/// The URI of a relative path.
std::string uri_of_name(std::string_view name);

}  // namespace clothbake::gltf
