// Judges whether a patch of a character that nothing holds is cloth or hair, or some solid thing.
#pragma once

#include <bitset>

#include "core/autosetup/cross_sections.h"

namespace clothbake {

/// A connected patch of points that are not held.
struct LoosePatch {
  float length = 0.0F;
  float area = 0.0F;
  float hair_area = 0.0F;
  float sleeve_area = 0.0F;
  float sprung_area = 0.0F;
  float piece_area = 0.0F;  ///< The area of the connected piece that it is a part of.
  float node_area = 0.0F;   ///< The area of its whole mesh node.
  // The heights of its lowest and its highest point.
  float lowest = kInfinity;
  float highest = -kInfinity;
  float reach = 0.0F;  ///< Its greatest distance from the spine.
  float hem = 0.0F;    ///< The length of its open borders.
  float drop = 0.0F;   ///< How far its far half lies below the pins, summed by area.
  float run = 0.0F;    ///< How far its far half is from the pins, summed by area.
  /// The directions in which it lies from the spine.
  std::bitset<std::tuple_size_v<RayFan>> sides;
  bool piece_reaches_elbow = false;
  bool is_kept = true;  ///< Whether it swings if its mesh is named as cloth.
  bool is_sure = true;  ///< Whether it makes its mesh a garment, whatever that is named.
};

/// Returns whether the patch goes round the body or an arm.
bool surrounds(const LoosePatch& patch);

bool is_hair(const LoosePatch& patch);

/// Keeps the patch if it is long, hangs, and is a sheet rather than a solid thing.
void judge_patch(const BodyLandmarks& body, LoosePatch& patch);

}  // namespace clothbake
