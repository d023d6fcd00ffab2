#include "tests/fuzz/targets.h"

#include <functional>
#include <map>

#include "core/base/error.h"
#include "core/scene/pose.h"
#include "core/skin/retarget.h"
#include "core/skin/skinner.h"
#include "io/cache/pc2.h"
#include "io/fbx/read.h"
#include "io/gltf/read/read_scene.h"
#include "io/masks/csv_mask.h"
#include "io/spec/spec.h"

namespace clothbake {
namespace {

/// In a folder that is not there, so that no URI leads anywhere.
constexpr const char* kModelPath = "no such folder/model";

/// Core trusts what a reader lets through, so this brings to light what it should not have.
void use_scene(Scene scene) {
  for (const Clip& clip : scene.clips) pose_at(scene, &clip, clip.duration / 2);
  const Pose pose = stored_pose(scene);
  for (const Index node : scene.mesh_nodes) {
    const Skinner skinner(scene, node, mesh_of(scene, node));
    Shape shape;
    skinner.run(skinner.posture(pose), Detail::kShading, shape);
  }
  if (!scene.clips.empty()) retarget(Scene(scene), scene);
}

void read_gltf(std::string_view input) {
  Warnings warnings;
  use_scene(gltf::read_scene(*gltf::open_document(kModelPath, Bytes(input)), warnings));
}

void read_fbx(std::string_view input) {
  Warnings warnings;
  use_scene(fbx::read(kModelPath, input, {}, warnings, fbx::Surfaces::kLeftOut).scene);
}

}  // namespace

bool read_as(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, std::function<void(std::string_view)>> readers{
      {"csv", [](std::string_view text) { parse_csv_mask(text, "mask.csv"); }},
      {"fbx", read_fbx},
      {"gltf", read_gltf},
      {"pc2", parse_pc2},
      {"spec", [](std::string_view text) { read_spec(parse_toml(text, "spec.toml")); }}};
  try {
    readers.at(target)(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace clothbake
