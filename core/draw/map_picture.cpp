#include "core/draw/map_picture.h"

#include <algorithm>

#include "core/base/cancellation.h"
#include "core/draw/legend.h"
#include "core/draw/rasteriser.h"
#include "core/draw/text.h"
#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

struct Side {
  const char* name;
  float azimuth;
};

constexpr std::array kViews{Side{"front (+Z)", 0}, Side{"left (+X)", 90}, Side{"back (-Z)", 180},
                            Side{"right (-X)", -90}};
constexpr Rectangle kLargestCell{.width = 440, .height = 480};
constexpr int kGutter = 24;
constexpr int kNarrowestCell = 200;
constexpr int kNarrowestPicture = 960;
constexpr float kVast = 1e30F;  ///< Stands in for infinity in a blend, where 0 times it must be 0.
constexpr Vec3 kChosenBone{0.9F, 0.25F, 0.1F};

/// The bind shapes of one level of detail, ready to be drawn.
class Mannequin {
 public:
  Mannequin(const Scene& scene, const MapView& view, const ColourScale& scale, std::size_t level) {
    const std::vector<Index> finest = finest_levels(scene, view.nodes);
    shapes_.reserve(finest.size());
    for (const Index first : finest) {
      std::vector<Index> levels = levels_of(scene, first);
      std::erase_if(levels, [&](Index node) { return std::ranges::count(view.nodes, node) == 0; });
      has_coarser_ = has_coarser_ || level + 1 < levels.size();
      const Index node = levels[std::min(level, levels.size() - 1)];
      const auto values = std::ranges::find(view.values, node, &MeshValues::node);
      const WeightMap* map = values == view.values.end() ? nullptr : &values->values;
      has_grey_ = has_grey_ || map == nullptr ||
                  std::ranges::any_of(*map, [](float each) { return std::isnan(each); });
      const auto colour = [map, &scale](const Triangle& triangle, const Vec3& weights) {
        // A value reaches half way to a vertex that has none.
        const Vec2 sum = blend_corners(triangle, weights, [&](Index vertex) {
          return map == nullptr || std::isnan((*map)[vertex])
                     ? Vec2(0)
                     : Vec2(std::clamp((*map)[vertex], -kVast, kVast), 1);
        });
        float value = sum.y >= 0.5F ? sum.x / sum.y : std::numeric_limits<float>::quiet_NaN();
        if (std::abs(value) > kVast / 1e6F) value = kInfinity;
        return Vec4(roughly_linear(colour_of(scale, value)), 1);
      };
      const Mesh& mesh = mesh_of(scene, node);
      solids_.push_back({&shapes_.emplace_back(bind_shape(scene, node)), mesh.triangles, colour});
    }
  }

  [[nodiscard]] Bounds bounds(const glm::mat3& axes) const {
    Bounds seen;
    for (const Shape& shape : shapes_) include_in_view(seen, axes, shape.positions);
    return seen;
  }

  [[nodiscard]] std::vector<Solid> solids() const { return solids_; }
  [[nodiscard]] bool has_coarser() const { return has_coarser_; }
  [[nodiscard]] bool has_grey() const { return has_grey_; }

 private:
  std::vector<Shape> shapes_;
  std::vector<Solid> solids_;
  bool has_coarser_ = false;
  bool has_grey_ = false;
};

/// A camera for each side, in a row at one scale; with a skeleton, one more for that.
std::vector<Camera> lay_out(const Mannequin& mannequin, bool with_skeleton) {
  std::vector<glm::mat3> views;
  views.reserve(kViews.size() + 1);
  for (const Side& side : kViews) views.push_back(view_axes(side.azimuth, 0));
  const Bounds front = mannequin.bounds(views[0]);
  const bool is_deep = front.max.z - front.min.z > 1.5F * (front.max.x - front.min.x);
  if (with_skeleton) views.push_back(view_axes(is_deep ? 70 : 20, 5));

  float scale = kInfinity;
  for (const glm::mat3& axes : views) {
    scale = std::min(scale, scale_to_fit(mannequin.bounds(axes), kLargestCell));
  }
  std::vector<Camera> cameras;
  Rectangle cell{.left = kGutter,
                 .height = static_cast<int>((front.max.y - front.min.y) * scale) + 2 * kGutter};
  for (const glm::mat3& axes : views) {
    const Bounds seen = mannequin.bounds(axes);
    cell.left += cell.width;
    cell.width =
        std::max(static_cast<int>((seen.max.x - seen.min.x) * scale) + kGutter, kNarrowestCell);
    cameras.push_back({axes, (seen.min + seen.max) / 2.0F, scale, cell});
  }
  return cameras;
}

/// A joint is a dot, with a line from its parent that is marked if both are chosen.
void draw_skeleton(Picture& picture, const Camera& camera, const Scene& scene,
                   const BoneSet& bones) {
  const std::vector<bool> is_joint = joint_flags(scene);
  const std::vector<Matrix> pose = bind_pose(scene);
  const auto place = [&](Index node) { return Vec2(project(camera, pose[node][3])); };
  for (const bool chosen : {false, true}) {
    const Vec3& colour = chosen ? kChosenBone : kFaintInk;
    for (Index node = 0; node < scene.nodes.size(); ++node) {
      if (!is_joint[node]) continue;
      const Index parent = scene.nodes[node].parent;
      if (parent != kNoIndex && is_joint[parent] && (bones[node] && bones[parent]) == chosen) {
        draw_line(picture, place(parent), place(node), chosen ? 3.0F : 1.5F, colour);
      }
      if (bones[node] == chosen) {
        draw_line(picture, place(node), place(node), chosen ? 8.0F : 4.5F, colour);
      }
    }
  }
}

/// The bones' names, in a few lines.
Picture draw_bone_names(const std::vector<std::string>& names, int width) {
  constexpr int kLineHeight = 20;
  constexpr std::size_t kMostLines = 4;
  const TextStyle style{.colour = kChosenBone};
  std::vector<std::string> lines{fmt::format("{} bone(s):", names.size())};
  for (const std::string& name : names) {
    if (text_width(lines.back() + name, style.size) > static_cast<float>(width - 6 * kGutter)) {
      if (lines.size() == kMostLines) {
        lines.back() += "  …";
        break;
      }
      lines.emplace_back();
    }
    lines.back() += lines.back().empty() ? name : "  " + name;
  }
  Picture picture = blank_picture(width, static_cast<int>(lines.size() + 1) * kLineHeight);
  int baseline = 0;
  for (const std::string& line : lines) {
    draw_text(picture, {2 * kGutter, baseline += kLineHeight}, line, style);
  }
  return picture;
}

Picture draw_row(const Mannequin& mannequin, std::span<const Camera> cameras, const Scene& scene,
                 const BoneSet& bones, int width) {
  Picture row = blank_picture(width, cameras[0].cell.height + kGutter);
  for (std::size_t side = 0; side < cameras.size(); ++side) {
    throw_if_cancelled();
    const Camera& camera = cameras[side];
    const bool is_skeleton = side == kViews.size();
    std::vector<Solid> solids = mannequin.solids();
    for (Solid& solid : solids) {
      if (is_skeleton) solid.colour = [](const Triangle&, const Vec3&) { return Vec4(0.55F); };
    }
    draw_solids(row, camera, solids, {.strength = 0.7F, .opacity = is_skeleton ? 0.4F : 1.0F});
    if (is_skeleton) draw_skeleton(row, camera, scene, bones);
    draw_text(row, {camera.cell.left + camera.cell.width / 2, row.height - 16},
              is_skeleton ? "bones" : kViews[side].name, {.align = Align::kCentre});
  }
  return row;
}

}  // namespace

Picture draw_map(const Scene& scene, const MapView& view) {
  const ColourScale scale = colour_scale(view.values);
  const Mannequin finest(scene, view, scale, 0);
  const std::vector<Camera> cameras = lay_out(finest, !view.bones.empty());
  const int width =
      std::max(cameras.back().cell.left + cameras.back().cell.width + kGutter, kNarrowestPicture);

  Picture picture = blank_picture(width, 44);
  draw_text(picture, {kGutter, 32}, view.title, {22, kInk});
  for (std::size_t level = 0;; ++level) {
    const Mannequin mannequin(scene, view, scale, level);
    Picture row = draw_row(mannequin, cameras, scene, view.bones, width);
    if (finest.has_coarser()) draw_text(row, {kGutter, 16}, fmt::format("level {}", level));
    append(picture, row);
    if (!mannequin.has_coarser()) break;
  }
  append(picture, draw_legend(scale, finest.has_grey(), width));
  if (!view.bones.empty()) append(picture, draw_bone_names(bone_names(scene, view.bones), width));
  return picture;
}

}  // namespace clothbake
