#include "io/formats/reader_registry.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/skin/retarget.h"
#include "io/fbx/read.h"
#include "io/fbx/records.h"
#include "io/files/input.h"
#include "io/gltf/document.h"
#include "io/gltf/read/read_scene.h"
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

void take_clips_from(std::span<const Path> files, const ReadOptions& options, Character& character,
                     Warnings& warnings) {
  std::vector<Clip> clips;
  std::vector<std::string> stems;
  for (const Path& path : files) {
    const Character source =
        read_model(path, {options.allowed_folders}, fbx::Surfaces::kLeftOut, warnings);
    std::ranges::copy(source.files, std::back_inserter(character.files));
    std::ranges::move(
        within(path.string(), [&] { return retarget(source.scene, character.scene); }),
        std::back_inserter(clips));
    stems.resize(clips.size(), as_utf8(path.stem().string()));
  }
  // Every clip from Mixamo is called "mixamo.com", so clips that clash go by their files' names.
  std::map<std::string, std::size_t> counts;
  for (const Clip& clip : clips) ++counts[clip.name];
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (counts[clips[i].name] == 1 || files.size() == 1) continue;
    const bool is_alone = std::ranges::count(stems, stems[i]) == 1;
    clips[i].name = is_alone ? stems[i] : fmt::format("{}_{}", stems[i], clips[i].name);
  }
  character.scene.clips = std::move(clips);
  character.has_own_clips = false;
}

}  // namespace clothbake
