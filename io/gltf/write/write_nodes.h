// Writes nodes, animation samplers and animation channels as glTF JSON.
#pragma once

#include "core/scene/scene.h"
#include "io/gltf/write/assembler.h"

namespace clothbake::gltf {

/// Returns a node with `name` and those parts of `transform` that are not the identity.
Json node_json(const std::string& name, const Transform& transform);

/// Adds the scene's next node that `out` lacks, which must be a scale helper, between its child and
/// that child's parent.
void add_helper(const Scene& scene, Assembler& out);

/// Writes the skin's inverse bind matrices, and returns its JSON.
Json skin_json(const Skin& skin, Assembler& out);

/// Adds `sampler` to `animation`, and returns its index.
std::size_t add_sampler(std::size_t input, std::size_t output, Interpolation interpolation,
                        Json& animation);

void add_channel(std::size_t sampler, std::size_t node, Property property, Json& animation);

/// Adds the clip's channels to `animation`. If they all end before the clip does, the first gets an
/// extra key at the clip's end, to keep its duration. So does one with a single key, which some
/// players would skip.
void add_channels(const Clip& clip, Assembler& out, Json& animation);

/// Adds an accessor for key times, in seconds and in order, and returns its index.
std::size_t add_times(std::span<const float> times, Assembler& out);

/// Hides `json`, a node that is written without those above it, if `node` is hidden.
void copy_visibility(const Node& node, Json& json);

}  // namespace clothbake::gltf
