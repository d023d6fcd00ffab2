// Rewrites the JSON of a glTF, before it is validated, so that the code behind it has fewer forms
// to know and no reference to a texture that leads nowhere.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/vectors.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// Calls KHR_meshopt_compression by its older name, and turns each KHR_animation_pointer that an
/// ordinary channel can express into one. Removes references to textures, images and samplers that
/// the file lacks, and returns a message for each.
std::vector<std::string> normalise(Json& json);

/// Returns the KHR_animation_pointer of an animation's channel; empty if it has none.
std::string pointer_of(const Json& channel);

/// One morph weight of one node.
struct PointedWeight {
  Index node = 0;
  Index target = 0;
};

/// Returns the morph weight that the channel animates alone, as `/nodes/2/weights/0` does.
std::optional<PointedWeight> pointed_weight(const Json& channel);

}  // namespace clothbake::gltf
