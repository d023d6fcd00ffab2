// Measures how far a written file's cloth bones are from the simulation.
#pragma once

#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// The file as it was read back, and what it is held against.
struct WrittenBones {
  const Scene& played;
  std::span<const std::size_t> animations;  ///< For each take, its clip in `played`.
  const Scene& rig;                         ///< The character without the bones.
  std::span<const BakedClip> clips;         ///< First those of the takes.
};

/// Logs the error of the garment at `place` in `context.garments`, which has so many `bones`, and
/// records it for the report. Returns the largest, in metres.
double measure_bones(const ExportContext& context, const WrittenBones& written, std::size_t place,
                     std::size_t bones, Warnings& warnings);

}  // namespace clothbake::gltf
