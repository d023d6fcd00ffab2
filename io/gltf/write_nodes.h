// A scene's nodes and channels as glTF has them.
#pragma once

#include "core/scene/scene.h"
#include "io/gltf/assembler.h"

namespace clothbake::gltf {

Json node_json(const std::string& name, const Transform& transform);

/// Adds `sampler` to `animation`, and returns its index.
std::size_t add_sampler(std::size_t input, std::size_t output, Interpolation interpolation,
                        Json& animation);

void add_channel(std::size_t sampler, std::size_t node, Property property, Json& animation);

/// Adds the clip's channels to `animation`. If they end before the clip does, the first gets a key
/// there.
void add_channels(const Clip& clip, Assembler& out, Json& animation);

/// Adds an accessor for the times of keys.
std::size_t add_times(std::span<const float> times, Assembler& out);

}  // namespace clothbake::gltf
