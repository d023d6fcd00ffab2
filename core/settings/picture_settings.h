// What a picture of a clip shows.
#pragma once

#include <optional>
#include <string>

namespace clothbake {

struct PictureSettings {
  /// The side to look from, in degrees around the character: 0 is its front and 90 its left. Unset,
  /// there are two views, from the front and from behind.
  std::optional<float> view;
  std::string focus;  ///< The mesh nodes to fill the picture with, or "cloth". Empty: everything.
  std::optional<std::size_t> frame;  ///< The one written frame to draw, counted from 0.
  bool shows_worst_frame = false;    ///< Whether that is to be the frame that looks worst.
  bool compares = false;             ///< Whether plain skinning is drawn beside the cloth.
  bool has_wireframe = false;
  /// The height of the ground in the file's units. Unset, it is the lowest that the body comes.
  std::optional<float> ground;
};

}  // namespace clothbake
