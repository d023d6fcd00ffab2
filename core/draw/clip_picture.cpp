#include "core/draw/clip_picture.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/cancellation.h"
#include "core/draw/capsules.h"
#include "core/draw/text.h"

namespace clothbake {
namespace {

constexpr std::array kAzimuths{35.0F, 145.0F};
constexpr float kElevation = 10.0F;
constexpr int kTitleHeight = 40;
constexpr int kCaptionHeight = 28;

/// Frames all of a film's stills at one scale, in cells of one size, and draws them.
class Stage {
 public:
  Stage(const Film& film, const Rectangle& cell) : film_(film) {
    std::vector<Bounds> boxes;
    for (const Still& still : film.stills) {
      Bounds& box = boxes.emplace_back();
      for (const auto& [node, shape] : still.meshes) {
        include_in_view(box, glm::mat3(1.0F), shape.positions);
      }
      floor_ = std::min(floor_, box.min.y);
      size_ = std::max(size_, diagonal(box));
      places_.push_back((box.min + box.max) * Vec3(0.5F, 0, 0.5F));
    }
    // A view that followed every sway would make the floor shake.
    const Bounds path = bounds_of(places_);
    if (diagonal(path) < 0.3F * size_) std::ranges::fill(places_, (path.min + path.max) / 2.0F);

    for (std::size_t view = 0; view < kAzimuths.size(); ++view) {
      for (std::size_t still = 0; still < places_.size(); ++still) {
        Bounds seen;
        for (const auto& [node, shape] : film.stills[still].meshes) {
          include_in_view(seen, axes(view), shape.positions);
        }
        for (const Vec3& corner : {seen.min, seen.max}) {
          include(frames_[view], corner - places_[still] * axes(view));
        }
      }
      scale_ = std::min(scale_, scale_to_fit(frames_[view], cell));
    }
  }

  /// The part of `cell`'s height that the film fills, with a margin.
  [[nodiscard]] int height_needed(const Rectangle& cell) const {
    float height = 0.0F;
    for (const Bounds& frame : frames_) {
      height = std::max(height, (frame.max.y - frame.min.y) * scale_);
    }
    return std::min(cell.height, static_cast<int>(height) + 32);
  }

  void draw(Picture& picture, std::size_t still, std::size_t view, const Rectangle& cell) const {
    throw_if_cancelled();
    const Vec3 centre =
        (frames_[view].min + frames_[view].max) / 2.0F + places_[still] * axes(view);
    const Camera camera{axes(view), centre, scale_, cell};
    const float radius = std::min(0.22F * size_ * scale_, static_cast<float>(cell.width) / 2);
    draw_shadow(picture, project(camera, places_[still] + Vec3(0, floor_, 0)),
                {radius, radius / 5});
    std::vector<Solid> solids;
    for (const auto& [node, shape] : film_.stills[still].meshes) {
      add_solids(mesh_of(film_.scene, node), shape, film_.looks[film_.scene.nodes[node].mesh],
                 solids);
    }
    draw_solids(picture, camera, solids);
    draw_capsules(picture, camera, film_.stills[still].capsules);
  }

 private:
  static glm::mat3 axes(std::size_t view) { return view_axes(kAzimuths[view], kElevation); }

  const Film& film_;
  std::vector<Vec3> places_;  ///< For each still, the point on the floor that the view follows.
  std::array<Bounds, kAzimuths.size()> frames_;
  float floor_ = kInfinity;
  float size_ = 0.0F;
  float scale_ = kInfinity;
};

void draw_title(Picture& picture, const std::string& title) {
  draw_text(picture, {16, 28}, title, {20, kInk});
}

std::string caption(const Still& still) { return fmt::format("{:.2f} s", still.time); }

}  // namespace

Picture draw_contact_sheet(const Film& film) {
  Rectangle cell{.width = 240, .height = 320};
  const Stage stage(film, cell);
  cell.height = stage.height_needed(cell);
  Picture picture = blank_picture(int{kSheetColumns} * cell.width,
                                  kTitleHeight + 2 * cell.height + kCaptionHeight);
  draw_title(picture, film.title);
  for (std::size_t still = 0; still < film.stills.size(); ++still) {
    cell.left = static_cast<int>(still) * cell.width;
    for (std::size_t view = 0; view < kAzimuths.size(); ++view) {
      cell.top = kTitleHeight + static_cast<int>(view) * cell.height;
      stage.draw(picture, still, view, cell);
    }
    draw_text(picture, {cell.left + cell.width / 2, picture.height - 10},
              caption(film.stills[still]), {.align = Align::kCentre});
  }
  return picture;
}

void draw_animation(const Film& film, const std::function<void(const Picture&)>& take) {
  Rectangle cell{.top = kTitleHeight, .width = 380, .height = 400};
  const Stage stage(film, cell);
  cell.height = stage.height_needed(cell);
  for (std::size_t still = 0; still < film.stills.size(); ++still) {
    Picture picture = blank_picture(2 * cell.width, kTitleHeight + cell.height + 8);
    draw_title(picture, film.title);
    draw_text(picture, {picture.width - 16, 28}, caption(film.stills[still]),
              {.align = Align::kRight});
    for (std::size_t view = 0; view < kAzimuths.size(); ++view) {
      cell.left = static_cast<int>(view) * cell.width;
      stage.draw(picture, still, view, cell);
    }
    take(picture);
  }
}

}  // namespace clothbake
