// The parts of the benchmark that time a library and no program. Scenes are make_skirt.py's.
#pragma once

#include <chrono>

#include "io/model/character.h"

namespace clothbake::bench {

/// Plays the scene in Bullet under the limits of skirt.toml, and writes a PC2. Returns the solver's
/// milliseconds a frame.
double run_bullet(const Scene& scene, const Path& output, int substeps, int iterations);

/// Vertices a second on one thread, with their normals.
double skinning_rate(const Scene& scene);

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace clothbake::bench
