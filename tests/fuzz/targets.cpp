#include "tests/fuzz/targets.h"

#include <functional>
#include <map>

#include "core/base/error.h"
#include "core/retarget/fit_clips.h"
#include "core/scene/pose.h"
#include "core/skin/skinner.h"
#include "io/alembic/read.h"
#include "io/bvh/read.h"
#include "io/cache/pc2.h"
#include "io/fbx/read.h"
#include "io/gltf/read/read_scene.h"
#include "io/masks/csv_mask.h"
#include "io/obj/read.h"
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
  Warnings warnings;
  if (!scene.clips.empty()) fit_clips(Scene(scene), {.character = 0}, scene, warnings);
}

void read_alembic(std::string_view input) {
  const alembic::Cache cache(input);
  for (const std::size_t frame : {std::size_t{0}, cache.frames() / 2, cache.frames() - 1}) {
    std::ignore = cache.play().points(frame);
    std::ignore = cache.normals(0, frame);
  }
}

void read_gltf(std::string_view input) {
  Warnings warnings;
  use_scene(gltf::read_scene(*gltf::open_document(kModelPath, Bytes(input)), warnings));
}

void read_fbx(std::string_view input) {
  Warnings warnings;
  use_scene(fbx::read(kModelPath, input, {}, warnings, fbx::Surfaces::kRead).scene);
}

void read_obj(std::string_view input) {
  Warnings warnings;
  use_scene(obj::read(kModelPath, input, {}, warnings).scene);
}

}  // namespace

bool read_as(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, std::function<void(std::string_view)>> readers{
      {"abc", read_alembic},
      {"bvh", [](std::string_view text) { use_scene(bvh::read(text, "take")); }},
      {"csv", [](std::string_view text) { parse_csv_mask(text, "mask.csv"); }},
      {"fbx", read_fbx},
      {"gltf", read_gltf},
      {"obj", read_obj},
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
