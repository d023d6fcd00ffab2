// Finds the pairs of features that may touch during a step, and the edges that cross a face.
#pragma once

#include "core/collision/contact_scene.h"
#include "core/collision/search_kernel.h"

namespace clothbake {

/// A cloth's point may leave its expected path by this many metres before its contacts must be
/// looked for again.
constexpr float kPathTolerance = 0.003F;

/// Identifies an edge that passes through a face.
struct Crossing {
  std::array<Index, 2> bodies;  ///< The edge's and the face's.
  std::array<Index, 2> ends;    ///< The edge's points in the scene.
  Triangle face;                ///< The face's points in the scene.
  float along;                  ///< Where the edge crosses: 0 at its first end, 1 at its second.
  Vec3 weights;                 ///< The barycentric weights of that place in the face.
};

/// Returns the gap and the friction between two bodies, which may be the same one.
ContactMaterial material_between(const ContactBody& a, const ContactBody& b);

/// Returns the pairs that may touch on their paths, where either feature has a stray point. The
/// boxes must have been refitted.
std::vector<FeaturePair> find_feature_pairs(const ContactScene& scene);

/// Returns the crossings in `scene.before`, but for those in which nothing can move. The boxes must
/// have been refitted before any point has moved.
std::vector<Crossing> find_crossings(const ContactScene& scene);

}  // namespace clothbake
