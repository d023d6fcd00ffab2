#include "core/base/processor.h"
#include "core/skin/skinner.h"
#include "tests/bench/driver.h"

namespace clothbake::bench {

double skinning_rate(const Scene& scene) {
  constexpr int kPoses = 1000;
  const Index node = scene.mesh_nodes.front();
  const auto joints = static_cast<Index>(scene.skins.front().joints.size());
  // Four influences that count at every vertex, and every joint in every block.
  Mesh mesh = mesh_of(scene, node);
  mesh.influences_per_vertex = 4;
  mesh.influences.resize(4 * vertex_count(mesh));
  for (Index i = 0; i < mesh.influences.size(); ++i) mesh.influences[i] = {i % joints, 0.25F};
  const Skinner skinner(scene, node, mesh);
  const Clip& clip = scene.clips.front();
  use_threads(1);
  Shape shape;
  const double seconds = seconds_for([&] {
    for (int i = 0; i < kPoses; ++i) {
      skinner.run(skinner.posture(pose_at(scene, &clip, clip.duration * i / kPoses)),
                  Detail::kShading, shape);
    }
  });
  return kPoses * static_cast<double>(shape.normals.size()) / seconds;
}

}  // namespace clothbake::bench
