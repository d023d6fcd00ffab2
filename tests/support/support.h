// What the unit tests share: small scenes made by formula, and ways to bake and compare them.
#pragma once

#include <functional>
#include <random>

#include "core/base/error.h"
#include "core/base/warnings.h"
#include "core/frames/frame_sink.h"
#include "core/geometry/surface.h"
#include "core/settings/bake_settings.h"
#include "tests/support/catch.h"

namespace clothbake::test {

constexpr Index kRoot = 0;   ///< In a scene from `scene_with`: the node that carries the mesh.
constexpr Index kCloth = 1;  ///< The mesh node.

/// A sheet of `columns` × `rows` cells that spans `across` and `down` from `corner`, row by row.
/// It faces along `down` × `across`.
Mesh grid(Index columns, Index rows, const Vec3& corner, const Vec3& across, const Vec3& down);

/// An upright square of one metre that faces +Z, with its top edge at y = 1.
inline Mesh banner(Index cells) { return grid(cells, cells, {0, 1, 0}, {1, 0, 0}, {0, -1, 0}); }

/// A cone around the Y axis from a waist at y = 1 down to a hem at y = 0.5, with a seam.
Mesh skirt(Index columns, Index rows);

/// Adds the primitive of `other` to `mesh`, under the name `material`.
void append(Mesh& mesh, const Mesh& other, const std::string& material);

inline Surface surface_of(const Mesh& mesh) { return {mesh.shape.positions, mesh.triangles}; }

/// Gives the mesh an attribute with a value for each position, and returns a map that reads it.
MapSpec paint(Mesh& mesh, const std::string& name, const std::function<float(const Vec3&)>& value);

/// The mesh as the rigid node "Cloth", under the node "Root".
Scene scene_with(const Mesh& mesh);

/// Adds a mesh node under the root.
void add_mesh_node(Scene& scene, const std::string& name, const Mesh& mesh);

/// Adds a channel to the scene's one clip, with keys 120 times a second.
void animate(Scene& scene, Index node, Property property, double seconds,
             const std::function<DVec4(double)>& value);

/// A quaternion.
DVec4 turn(const DVec3& axis, double angle);

/// One cloth, "Cloth", with no limits, damping, air friction or pre-roll, baked for `seconds`.
BakeSettings free_cloth(double seconds);

std::vector<Frame> bake_frames(const Scene& scene, const BakeSettings& settings,
                               Warnings* warnings = nullptr);

/// Where a vertex of the first mesh is in `frame`.
inline Vec3 position(const Frame& frame, std::size_t vertex = 0) {
  return frame.meshes[0].shape.positions[vertex];
}

/// The largest distance between corresponding vectors.
float largest_gap(std::span<const Vec3> a, std::span<const Vec3> b);

/// The same, over the positions of all meshes in all frames.
float largest_gap(const std::vector<Frame>& a, const std::vector<Frame>& b);

/// The message of the error that `work` throws, which must be of this `fault`.
std::string error_of(Fault fault, const std::function<void()>& work);

/// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) / 16'777'216.0F;
  }
  Index below(std::size_t count) { return static_cast<Index>(engine_() % count); }
  Vec3 vector(float reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }

 private:
  std::mt19937 engine_;
};

}  // namespace clothbake::test
