#include "core/draw/clip_picture.h"

#include <fmt/format.h>

#include "core/base/cancellation.h"
#include "core/draw/capsules.h"
#include "core/draw/text.h"
#include "core/geometry/surface.h"

namespace clothbake {
namespace {

constexpr float kElevation = 10.0F;
constexpr int kTitleHeight = 40;
constexpr int kCaptionHeight = 28;

/// One of the cells in which each still is drawn.
struct View {
  float azimuth = 0.0F;
  bool is_plain = false;  ///< Whether it shows plain skinning in place of the cloth.
};

std::vector<View> views_of(const PictureSettings& settings) {
  std::vector<View> views;
  for (const float azimuth :
       settings.view ? std::vector{*settings.view} : std::vector{35.0F, 145.0F}) {
    if (settings.compares) views.push_back({azimuth, true});
    views.push_back({azimuth, false});
  }
  return views;
}

const Shape& shape_in(const Still& still, const std::pair<Index, Shape>& mesh, bool is_plain) {
  const auto skinned = still.skinned.find(mesh.first);
  return is_plain && skinned != still.skinned.end() ? skinned->second : mesh.second;
}

/// Returns the points that the picture must hold of one still.
std::vector<Vec3> points_in_focus(const Film& film, const Still& still) {
  const std::string& focus = film.settings.focus;
  const bool is_on_cloth = focus == "cloth";
  const std::vector<Index> nodes = focus.empty() || is_on_cloth
                                       ? std::vector<Index>()
                                       : find_mesh_nodes(film.scene, std::array{focus});
  std::vector<Vec3> all;
  std::vector<Vec3> chosen;
  for (const auto& mesh : still.meshes) {
    const std::vector<Vec3>& cloth = mesh.second.positions;
    const std::vector<Vec3>& plain = shape_in(still, mesh, true).positions;
    const bool is_named = std::ranges::count(nodes, mesh.first) > 0;
    for (std::size_t i = 0; i < cloth.size(); ++i) {
      std::vector<Vec3>& list = is_named || (is_on_cloth && cloth[i] != plain[i]) ? chosen : all;
      list.push_back(cloth[i]);
      if (film.settings.compares) list.push_back(plain[i]);
    }
  }
  return chosen.empty() ? all : chosen;
}

/// Returns the lowest height of the skinned meshes, without their cloth. Props may reach lower.
std::optional<float> lowest_of_body(const Scene& scene, const Still& still) {
  std::optional<float> lowest;
  for (const auto& mesh : still.meshes) {
    if (scene.nodes[mesh.first].skin == kNoIndex) continue;
    const std::vector<Vec3>& plain = shape_in(still, mesh, true).positions;
    for (std::size_t i = 0; i < plain.size(); ++i) {
      if (plain[i] != mesh.second.positions[i]) continue;
      lowest = std::min(lowest.value_or(kInfinity), plain[i].y);
    }
  }
  return lowest;
}

/// Darkens each solid along the edges of its triangles. `scale` is in pixels for each unit.
void add_wireframe(std::span<Solid> solids, float scale) {
  for (Solid& solid : solids) {
    solid.colour = [colour = solid.colour, &points = solid.shape->positions, scale](
                       const Triangle& triangle, const Vec3& weights) {
      const auto& [a, b, c] = triangle;
      const Vec3 sides(glm::distance(points[b], points[c]), glm::distance(points[c], points[a]),
                       glm::distance(points[a], points[b]));
      const Vec3 pixels = weights * (2 * area(points, triangle) * scale) / sides;
      const float shade = std::min({pixels.x, pixels.y, pixels.z}) < 0.45F ? 0.15F : 1.0F;
      return colour(triangle, weights) * Vec4(shade, shade, shade, 1);
    };
  }
}

/// Frames all of a film's stills at one scale, in cells of one size, and draws them.
class Framing {
 public:
  Framing(const Film& film, const Rectangle& cell)
      : film_(film), views_(views_of(film.settings)), frames_(views_.size()) {
    std::vector<std::vector<Vec3>> points;
    for (const Still& still : film.stills) {
      const Bounds box = bounds_of(points.emplace_back(points_in_focus(film, still)));
      places_.push_back((box.min + box.max) / 2.0F);
      focus_size_ = std::max(focus_size_, diagonal(box));
      Bounds body;
      for (const auto& mesh : still.meshes) {
        include(body, bounds_of(shape_in(still, mesh, true).positions));
      }
      ground_ = std::min(ground_, lowest_of_body(film.scene, still).value_or(body.min.y));
      body_size_ = std::max(body_size_, diagonal(body));
    }
    ground_ = film.settings.ground.value_or(ground_);
    // A view that followed every sway or hop would make the ground shake.
    const Bounds path = bounds_of(places_);
    const Vec3 travel = path.max - path.min;
    const bool travels = std::hypot(travel.x, travel.z) >= 0.3F * focus_size_;
    const bool falls = travel.y >= 0.5F * focus_size_;
    for (Vec3& place : places_) {
      place = glm::mix((path.min + path.max) / 2.0F, place, glm::bvec3(travels, falls, travels));
    }

    for (std::size_t view = 0; view < views_.size(); ++view) {
      for (std::size_t still = 0; still < places_.size(); ++still) {
        Bounds seen;
        include_in_view(seen, axes(view), points[still]);
        for (const Vec3& corner : {seen.min, seen.max}) {
          include(frames_[view], corner - places_[still] * axes(view));
        }
      }
      scale_ = std::min(scale_, scale_to_fit(frames_[view], cell));
    }
  }

  [[nodiscard]] int view_count() const { return static_cast<int>(views_.size()); }

  /// Returns the part of `cell`'s height that the film fills, with a margin.
  [[nodiscard]] int height_needed(const Rectangle& cell) const {
    float height = 0.0F;
    for (const Bounds& frame : frames_) {
      height = std::max(height, (frame.max.y - frame.min.y) * scale_);
    }
    return std::min(cell.height, static_cast<int>(height) + 32);
  }

  void draw(Picture& picture, std::size_t index, int column, const Rectangle& cell) const {
    throw_if_cancelled();
    const auto view = static_cast<std::size_t>(column);
    const Still& still = film_.stills[index];
    const Vec3& place = places_[index];
    const Camera camera{axes(view),
                        (frames_[view].min + frames_[view].max) / 2.0F + place * axes(view), scale_,
                        cell};
    const Vec3 under = project(camera, {place.x, ground_, place.z});
    const float radius = std::min(0.22F * body_size_ * scale_, static_cast<float>(cell.width) / 2);
    if (under.y > static_cast<float>(cell.top) &&
        under.y < static_cast<float>(cell.top + cell.height)) {
      draw_shadow(picture, under, {radius, radius / 5});
    }

    std::vector<Solid> solids;
    for (const auto& mesh : still.meshes) {
      add_solids(mesh_of(film_.scene, mesh.first), shape_in(still, mesh, views_[view].is_plain),
                 film_.looks[film_.scene.nodes[mesh.first].mesh], solids);
    }
    if (film_.settings.has_wireframe) add_wireframe(solids, scale_);
    draw_solids(picture, camera, solids);
    draw_capsules(picture, camera, still.capsules);
    if (film_.settings.compares) {
      draw_text(picture, {cell.left + 8, cell.top + 14},
                views_[view].is_plain ? "skinned" : "cloth");
    }
  }

 private:
  [[nodiscard]] glm::mat3 axes(std::size_t view) const {
    return view_axes(views_[view].azimuth, kElevation);
  }

  const Film& film_;
  std::vector<View> views_;
  std::vector<Bounds> frames_;  ///< For each view, what it must hold around the place it follows.
  std::vector<Vec3> places_;    ///< For each still, the point that the view follows.
  float ground_ = kInfinity;
  float focus_size_ = 0.0F;
  float body_size_ = 0.0F;
  float scale_ = kInfinity;
};

void draw_title(Picture& picture, const std::string& title) {
  draw_text(picture, {16, 28}, title, {20, kInk});
}

std::string caption(const Still& still) { return fmt::format("{:.2f} s", still.time); }

/// Draws each still with its views side by side, in cells of at most that size.
void draw_stills(const Film& film, Rectangle cell,
                 const std::function<void(const Picture&)>& take) {
  const Framing framing(film, cell);
  cell.height = framing.height_needed(cell);
  for (std::size_t still = 0; still < film.stills.size(); ++still) {
    Picture picture =
        blank_picture(framing.view_count() * cell.width, kTitleHeight + cell.height + 8);
    draw_title(picture, film.title);
    draw_text(picture, {picture.width - 16, 28}, caption(film.stills[still]),
              {.align = Align::kRight});
    for (int view = 0; view < framing.view_count(); ++view) {
      cell.left = view * cell.width;
      framing.draw(picture, still, view, cell);
    }
    take(picture);
  }
}

}  // namespace

Picture draw_contact_sheet(const Film& film) {
  Rectangle cell{.width = 240, .height = 320};
  const Framing framing(film, cell);
  cell.height = framing.height_needed(cell);
  Picture picture =
      blank_picture(int{kSheetColumns} * cell.width,
                    kTitleHeight + framing.view_count() * cell.height + kCaptionHeight);
  draw_title(picture, film.title);
  for (std::size_t still = 0; still < film.stills.size(); ++still) {
    cell.left = static_cast<int>(still) * cell.width;
    for (int view = 0; view < framing.view_count(); ++view) {
      cell.top = kTitleHeight + view * cell.height;
      framing.draw(picture, still, view, cell);
    }
    draw_text(picture, {cell.left + cell.width / 2, picture.height - 10},
              caption(film.stills[still]), {.align = Align::kCentre});
  }
  return picture;
}

Picture draw_one_frame(const Film& film) {
  Picture result;
  draw_stills(film, {.top = kTitleHeight, .width = 560, .height = 720},
              [&](const Picture& picture) { result = picture; });
  return result;
}

void draw_animation(const Film& film, const std::function<void(const Picture&)>& take) {
  draw_stills(film, {.top = kTitleHeight, .width = 380, .height = 400}, take);
}

}  // namespace clothbake
