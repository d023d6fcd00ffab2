#include "io/formats/reader_registry.h"

#include "core/base/error.h"
#include "io/bvh/read.h"
#include "io/fbx/read.h"
#include "io/fbx/records.h"
#include "io/files/extensions.h"
#include "io/files/input.h"
#include "io/formats/clip_files.h"
#include "io/gltf/document.h"
#include "io/gltf/read/read_scene.h"
#include "io/obj/read.h"
#include "io/platform/text_encoding.h"

namespace clothbake {
namespace {

Character read_model(const Path& path, const ReadOptions& options, fbx::Surfaces surfaces,
                     Warnings& warnings) {
  Bytes bytes = read_file(path, kLargestModel);
  return within(path.string(), [&] {
    if (fbx::is_fbx(bytes)) {
      if (options.scene) fail(Fault::kUsage, "an FBX has one scene; leave --scene out");
      return fbx::read(path, bytes, options, warnings, surfaces);
    }
    if (bvh::is_bvh(bytes) || has_extension(path, {".bvh"})) {
      return Character{.scene = bvh::read(bytes, as_utf8(path.stem().string())), .files = {path}};
    }
    if (has_extension(path, {".obj"})) return obj::read(path, bytes, options, warnings);
    const auto document = gltf::open_document(path, std::move(bytes), options.allowed_folders);
    return Character{gltf::read_scene(*document, warnings, options.scene), document,
                     gltf::files_of(*document)};
  });
}

}  // namespace

Character read_character(const Path& path, Warnings& warnings, const ReadOptions& options) {
  Character character = read_model(path, options, fbx::Surfaces::kRead, warnings);
  if (!character.scene.mesh_nodes.empty()) return character;
  fail(Fault::kInput, "{}: its scene has no mesh; export it with the character's meshes{}",
       path.string(), character.scene.clips.empty() ? "" : ", or give it to --anim for its clips");
}

Character read_clip_file(const Path& path, const ReadOptions& options, Warnings& warnings) {
  return read_model(path, {options.allowed_folders, {}, options.fps}, fbx::Surfaces::kLeftOut,
                    warnings);
}

void take_clips_from(std::span<const Path> files, const ReadOptions& options, Character& character,
                     Warnings& warnings) {
  take_clips_from(files, {}, options, character, warnings);
}

}  // namespace clothbake
