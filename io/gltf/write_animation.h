#pragma once

#include "core/bake/takes.h"
#include "io/gltf/builder.h"

namespace clothbake::gltf {

/// The most morph targets on a mesh that every player takes.
constexpr std::size_t kPortableTargets = 256;

/// Adds an animation in which each of the builder's nodes shows one morph target a frame of
/// `take`, from `first_target` on, out of `target_count`.
void write_animation(const Take& take, std::size_t first_target, std::size_t target_count,
                     Builder& builder);

}  // namespace clothbake::gltf
