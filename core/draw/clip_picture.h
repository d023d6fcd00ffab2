// Pictures of a clip, from the front and from behind. The view follows a character that travels.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/draw/look.h"
#include "core/geometry/solids.h"
#include "core/scene/scene.h"

namespace clothbake {

/// The character at one time.
struct Still {
  double time = 0.0;
  std::vector<std::pair<Index, Shape>> meshes;  ///< Mesh nodes, and their shapes.
  std::vector<Capsule> capsules;
};

struct Film {
  const Scene& scene;
  const Looks& looks;
  std::string title;
  std::vector<Still> stills;
};

constexpr std::size_t kSheetColumns = 8;

/// Up to `kSheetColumns` stills side by side. All sheets are equally wide.
Picture draw_contact_sheet(const Film& film);

/// Hands `take` a picture of each still in turn.
void draw_animation(const Film& film, const std::function<void(const Picture&)>& take);

}  // namespace clothbake
