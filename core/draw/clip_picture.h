// Draws previews of a clip, as a contact sheet or an animation, from the front and from behind. The
// view follows a character that travels.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/draw/look.h"
#include "core/geometry/solids.h"
#include "core/scene/scene.h"

namespace clothbake {

/// The character's deformed meshes and colliders at one moment.
struct Still {
  double time = 0.0;                            ///< Seconds.
  std::vector<std::pair<Index, Shape>> meshes;  ///< Mesh nodes, and their shapes.
  std::vector<Capsule> capsules;
};

/// The stills of one clip, with what is needed to draw them.
struct Film {
  const Scene& scene;
  const Looks& looks;
  std::string title;
  std::vector<Still> stills;
};

constexpr std::size_t kSheetColumns = 8;

/// Draws up to `kSheetColumns` stills side by side. All contact sheets are equally wide.
Picture draw_contact_sheet(const Film& film);

/// Draws each still in turn, and passes its picture to the callback `take`.
void draw_animation(const Film& film, const std::function<void(const Picture&)>& take);

}  // namespace clothbake
