#pragma once

#include "core/bake/takes.h"
#include "io/gltf/builder.h"

namespace clothbake::gltf {

/// The most morph targets on a mesh that every player takes.
constexpr std::size_t kPortableTargets = 256;

/// The times of the written frames, from 0 and strictly rising.
std::vector<float> key_times(const Take& take);

/// An animation in which each of the builder's nodes shows one morph target a frame of
/// `take`, from `first_target` on, out of `target_count`.
Json morph_animation(const Take& take, std::size_t first_target, std::size_t target_count,
                     Builder& builder);

}  // namespace clothbake::gltf
