#include <BulletSoftBody/btSoftBody.h>

#include "core/geometry/adjacency.h"
#include "core/skin/skinner.h"
#include "io/files/output.h"
#include "tests/bench/driver.h"

namespace clothbake::bench {
namespace {

constexpr std::uint32_t kFrames = 241;
constexpr float kFps = 60;
constexpr float kSphereRadius = 0.2F;
constexpr float kSphereDistance = 0.05F;
constexpr float kBending = 0.02F;

btVector3 to_bullet(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }
Vec3 from_bullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

void add_links(const Mesh& mesh, btSoftBody& body) {
  btSoftBody::Material* const bending = body.appendMaterial();
  bending->m_kLST = kBending;
  const auto link = [&](Index a, Index b, btSoftBody::Material* material) {
    body.appendLink(static_cast<int>(a), static_cast<int>(b), material);
  };
  for (const auto& [a, b, left, right] : find_edges({mesh.shape.positions, mesh.triangles})) {
    link(a, b, nullptr);
    if (right == kNoIndex) continue;
    link(third_corner(mesh.triangles[left], a, b), third_corner(mesh.triangles[right], a, b),
         bending);
  }
}

/// Bullet has no such limits of its own.
void apply_limits(const Shape& skin, std::span<const float> reaches, float step, btSoftBody& body) {
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    btSoftBody::Node& node = body.m_nodes[static_cast<int>(i)];
    const Vec3 centre = -skin.normals[i] * (kSphereRadius + kSphereDistance);
    Vec3 offset = from_bullet(node.m_x) - skin.positions[i];
    offset += (offset - centre) * std::max(kSphereRadius / glm::distance(offset, centre) - 1, 0.0F);
    if (glm::length(offset) > reaches[i]) offset *= reaches[i] / glm::length(offset);
    const btVector3 place = to_bullet(skin.positions[i] + offset);
    if (reaches[i] > 0) node.m_v += (place - node.m_x) / step;
    node.m_x = place;
  }
}

}  // namespace

double run_bullet(const Scene& scene, const Path& output, int substeps, int iterations) {
  const Index node = scene.mesh_nodes.front();
  const Mesh& mesh = mesh_of(scene, node);
  const std::vector<float>& reaches = find_attribute(mesh, "_MAX_DISTANCE")->values;
  const Skinner skinner(scene, node, mesh);
  Shape skin;
  const auto pose = [&](double time) {
    skinner.run(skinner.posture(pose_at(scene, &scene.clips.front(), time)), Detail::kShading,
                skin);
  };
  pose(0);
  std::vector<btVector3> points(reaches.size(), btVector3(0, 0, 0));
  std::vector<btScalar> masses(reaches.size());
  std::ranges::transform(skin.positions, points.begin(), to_bullet);
  std::ranges::transform(reaches, masses.begin(),
                         [](float reach) { return reach > 0 ? 1.0F : 0.0F; });
  const float step = 1 / (kFps * static_cast<float>(substeps));
  btSoftBodyWorldInfo world;
  world.m_gravity = {0, -9.81F, 0};
  btSoftBody body(&world, static_cast<int>(points.size()), points.data(), masses.data());
  body.m_cfg.piterations = iterations;
  body.m_cfg.kDP = step;
  add_links(mesh, body);

  OutputFile file(output);
  file.write(bytes_of(std::array<char, 12>{"POINTCACHE2"}));
  file.write(bytes_of(std::array<std::uint32_t, 2>{1, static_cast<std::uint32_t>(points.size())}));
  file.write(bytes_of(std::array{0.0F, 1.0F}));
  file.write(bytes_of(std::array{kFrames}));
  double seconds = 0.0;
  for (int done = 0; done <= static_cast<int>(kFrames - 1) * substeps; ++done) {
    for (int i = 0; i < body.m_nodes.size() && done % substeps == 0; ++i) {
      file.write(bytes_of(std::array{from_bullet(body.m_nodes[i].m_x)}));
    }
    seconds += seconds_for([&] {
      body.predictMotion(step);
      body.solveConstraints();
      body.integrateMotion();
    });
    pose((done + 1) * double{step});
    apply_limits(skin, reaches, step, body);
  }
  file.close();
  file.publish();
  return 1000 * seconds / (kFrames - 1);
}

}  // namespace clothbake::bench
