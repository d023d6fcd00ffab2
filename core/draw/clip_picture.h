// Draws previews of a clip: a contact sheet, an animation or one frame. The view follows a
// character that travels or falls.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/draw/look.h"
#include "core/geometry/solids.h"
#include "core/scene/scene.h"
#include "core/settings/picture_settings.h"

namespace clothbake {

/// The character's deformed meshes and colliders at one moment.
struct Still {
  double time = 0.0;                            ///< Seconds.
  std::vector<std::pair<Index, Shape>> meshes;  ///< Mesh nodes, and their shapes.
  std::vector<Capsule> capsules;
  std::map<Index, Shape> skinned;  ///< The plain skinning of the nodes that have cloth.
};

/// The stills of one clip, with what is needed to draw them.
struct Film {
  const Scene& scene;
  const Looks& looks;
  std::string title;
  std::vector<Still> stills;
  PictureSettings settings;
};

constexpr std::size_t kSheetColumns = 8;

/// Draws up to `kSheetColumns` stills side by side. All contact sheets are equally wide.
Picture draw_contact_sheet(const Film& film);

/// Draws the first still alone, large.
Picture draw_one_frame(const Film& film);

/// Draws each still in turn, and passes its picture to the callback `take`.
void draw_animation(const Film& film, const std::function<void(const Picture&)>& take);

}  // namespace clothbake
