#include "core/draw/uv_image.h"

#include <algorithm>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/nearest.h"
#include "core/maps/painted.h"

namespace clothbake {
namespace {

// In pixels.
constexpr float kOnTriangle = 1e-2F;
constexpr float kFringe = 1.5F;  ///< Around a triangle, pixels take its nearest value.
constexpr int kPadding = 16;     ///< Beyond that, for filtering and mipmaps.

constexpr float kDisagreement = 0.02F;
constexpr double kMostDrawnPixels = 1e11;  ///< Summed over the boxes of the triangles.

/// The image in the making. Its edges wrap around, as UVs beyond 0..1 do.
class Atlas {
 public:
  explicit Atlas(int size)
      : size_(size), texels_(static_cast<std::size_t>(size) * static_cast<std::size_t>(size)) {}

  /// Rasterises one triangle, whose `corners` are UVs with a z of 0.
  void add(glm::mat3 corners, const Vec3& values) {
    const auto size = static_cast<float>(size_);
    const Bounds uvs = bounds_of(std::array{corners[0], corners[1], corners[2]});
    if (!(diagonal(uvs) < 1e6F && glm::length(uvs.min) < 1e6F)) return;
    const Vec3 tile = glm::floor(glm::min(uvs.min + kUvSlop, corners * Vec3(1.0F / 3)));
    const bool wraps = std::max(uvs.max.x - tile.x, uvs.max.y - tile.y) > 1 + kUvSlop;
    for (int i = 0; i < 3; ++i) corners[i] = (corners[i] - tile) * size;
    const glm::ivec2 first(glm::max(Vec2(uvs.min - tile) * size - kFringe, 0.0F));
    const glm::ivec2 end(
        glm::min(Vec2(uvs.max - tile) * size + kFringe + 1.0F, wraps ? 2 * size : size));
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const Vec3 centre = Vec3(x, y, -0.5F) + 0.5F;
        const Vec3 weights = nearest_on_triangle(centre, corners[0], corners[1], corners[2]);
        const float distance = glm::distance(corners * weights, centre);
        if (distance < kFringe) put(at(x % size_, y % size_), glm::dot(values, weights), distance);
      }
    }
  }

  /// Spreads each island's edge outwards.
  void pad() {
    std::vector<glm::ivec2> ring;
    for (int i = 0; i < size_ * size_; ++i) {
      if (at(i % size_, i / size_).distance < kInfinity) ring.emplace_back(i % size_, i / size_);
    }
    for (int step = 0; step < kPadding; ++step) {
      for (const glm::ivec2& from : std::exchange(ring, {})) {
        for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
          const glm::ivec2 to = glm::clamp(from + way, 0, size_ - 1);
          if (at(to.x, to.y).distance < kInfinity) continue;
          at(to.x, to.y) = at(from.x, from.y);
          ring.push_back(to);
        }
      }
    }
  }

  [[nodiscard]] Image image() const {
    Image image{static_cast<std::size_t>(size_), static_cast<std::size_t>(size_), 1};
    for (const Texel& texel : texels_) {
      image.samples.push_back(
          static_cast<std::uint16_t>(std::lround(std::clamp(texel.value, 0.0F, 1.0F) * 65535)));
    }
    return image;
  }

 private:
  struct Texel {
    float value = 0.0F;
    float distance = kInfinity;  ///< From the triangle that it has its value from.
  };

  Texel& at(int x, int y) { return texels_[static_cast<std::size_t>(std::int64_t{y} * size_ + x)]; }

  static void put(Texel& texel, float value, float distance) {
    if (distance + kOnTriangle < texel.distance) texel = {value, distance};
  }

  int size_;
  std::vector<Texel> texels_;
};

/// A triangle's UVs, and its values within 0..1.
using Visit = std::function<void(const glm::mat3& corners, const Vec3& values)>;

void for_each_triangle(const Mesh& mesh, const Attribute& uvs, const WeightMap& map,
                       const Visit& visit) {
  for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
    if (!uvs.in_primitive[index]) continue;
    for (const auto& [a, b, c] : triangles_of(mesh, mesh.primitives[index])) {
      throw_if_cancelled();
      const auto corner = [&](Index vertex) { return Vec3(Vec2(value_at(uvs, vertex)), 0); };
      visit({corner(a), corner(b), corner(c)},
            glm::clamp(Vec3(map[a], map[b], map[c]), 0.0F, 1.0F));
    }
  }
}

/// Reads the image back at the middle of each triangle, where only an overlap or too few pixels
/// can have changed it. That also finds UVs that are shrunk to a point of a palette.
void warn_of_losses(const Image& image, const Scene& scene, const MeshValues& values,
                    const Attribute& uvs, Warnings& warnings) {
  const std::string name = in_quotes(scene.nodes[values.node].name);
  std::size_t count = 0;
  Vec2 example(0);
  for_each_triangle(
      mesh_of(scene, values.node), uvs, values.values,
      [&](const glm::mat3& corners, const Vec3& own) {
        const Vec2 middle(corners * Vec3(1.0F / 3));
        if (std::abs(sample(image, middle).r - glm::dot(own, Vec3(1.0F / 3))) <= kDisagreement) {
          return;
        }
        if (count++ == 0) example = middle;
      });
  if (count > 0) {
    warnings.add(
        "the image is wrong on {} triangle(s) of {}, as at UV {:.3f}, {:.3f}: UVs overlap and "
        "disagree there, or are "
        "too fine for its size; try --node, --uv or --size, or write .csv or .glb",
        count, name, example.x, example.y);
  }
  if (const auto [low, high] = std::ranges::minmax(values.values); low < 0 || high > 1) {
    warnings.add(
        "an image holds 0 to 1, but the map runs from {:g} to {:g} on {}; it is cut off there", low,
        high, name);
  }
}

/// Returns at most how many pixels it takes to draw the mesh's triangles.
double pixels_to_draw(const Scene& scene, const MeshValues& mesh, const Attribute& uvs, int size) {
  double pixels = 0.0;
  for_each_triangle(mesh_of(scene, mesh.node), uvs, mesh.values,
                    [&](const glm::mat3& corners, const Vec3&) {
                      const Bounds box = bounds_of(std::array{corners[0], corners[1], corners[2]});
                      const Vec3 sides = glm::min(box.max - box.min, 2.0F);
                      pixels += static_cast<double>(sides.x * sides.y) * size * size;
                    });
  return pixels;
}

}  // namespace

Image draw_in_uv_space(const Scene& scene, std::span<const MeshValues> meshes, std::size_t uv,
                       int size, Warnings& warnings) {
  const auto uvs_of = [&](const MeshValues& mesh) {
    return find_attribute(mesh_of(scene, mesh.node), uv_name(uv));
  };
  if (std::ranges::none_of(meshes, uvs_of)) {
    fail(Fault::kUsage, "an image needs UVs, and no chosen mesh has {}; write .csv, .json or .glb",
         uv_name(uv));
  }
  double pixels = 0.0;
  for (const MeshValues& mesh : meshes) {
    if (uvs_of(mesh) != nullptr) pixels += pixels_to_draw(scene, mesh, *uvs_of(mesh), size);
  }
  if (pixels > kMostDrawnPixels) {
    fail(Fault::kInput,
         "the triangles overlap so much in UV space that they cover {:.2g} pixels, past the limit "
         "of {:.0g}; use a smaller --size, or write .csv or .glb",
         pixels, kMostDrawnPixels);
  }
  Atlas atlas(size);
  for (const MeshValues& mesh : meshes) {
    if (uvs_of(mesh) == nullptr) continue;
    for_each_triangle(
        mesh_of(scene, mesh.node), *uvs_of(mesh), mesh.values,
        [&](const glm::mat3& corners, const Vec3& values) { atlas.add(corners, values); });
  }
  atlas.pad();
  Image image = atlas.image();
  for (const MeshValues& mesh : meshes) {
    if (uvs_of(mesh) != nullptr) {
      warn_of_losses(image, scene, mesh, *uvs_of(mesh), warnings);
    } else {
      warnings.add("mesh {} has no {}, and is left out of the image",
                   in_quotes(scene.nodes[mesh.node].name), uv_name(uv));
    }
  }
  return image;
}

}  // namespace clothbake
