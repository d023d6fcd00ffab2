#include "io/gltf/morph_sequence.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "io/gltf/constants.h"
#include "io/gltf/levels.h"
#include "io/gltf/write_animation.h"
#include "io/gltf/write_bystanders.h"
#include "io/gltf/write_extensions.h"
#include "io/gltf/write_materials.h"
#include "io/gltf/write_mesh.h"

namespace clothbake::gltf {
namespace {

/// Players hold a weight for each target at each key, and count them in 32 bits.
constexpr std::size_t kMostTargets = 40'000;

/// A scene with no clip, baked for one frame, is a still model.
std::size_t count_targets(std::span<const Take> takes) {
  std::size_t count = 0;
  for (const Take& take : takes) count += written_frames(take);
  return count == 1 && takes.front().clip == nullptr ? 0 : count;
}

class MorphSink : public FileSink {
 public:
  MorphSink(const Path& path, const Character& character, std::span<const Take> takes,
            Warnings& warnings)
      : source_(*character.document),
        scene_(character.scene),
        takes_(takes.begin(), takes.end()),
        target_count_(count_targets(takes)),
        builder_(path) {
    if (target_count_ > kMostTargets) {
      fail(Fault::kUsage,
           "{}: {} frames are past the limit of {} in one glTF; bake fewer, or write .pc2",
           path.string(), target_count_, kMostTargets);
    }
    if (target_count_ > kPortableTargets) {
      warnings.add(
          "{}: each mesh has {} morph targets, and some players take only {}; lower --fps, "
          "bake a part with --start and --end, or put {{clip}} in the name",
          path.string(), target_count_, kPortableTargets);
    }
    write_materials(source_, builder_, warnings);
  }

  [[nodiscard]] Detail detail() const override { return Detail::kShading; }

  void write(const Frame& frame) override {
    for (const BakedMesh& mesh : frame.meshes) {
      meshes_.try_emplace(mesh.node, source_, scene_, mesh, builder_);
    }
    if (target_count_ == 0) return;
    for (const BakedMesh& mesh : frame.meshes) {
      meshes_.at(mesh.node).add_target(mesh.shape, builder_);
    }
  }

  std::vector<OutputFile> finish() override {
    write_nodes();
    write_animations();
    write_document_details();
    declare_extensions(source_.json, builder_.json());
    return builder_.finish();
  }

 private:
  [[nodiscard]] Json target_names() const {
    Json names;
    for (const Take& take : takes_) {
      for (std::size_t frame = take.first_written; frame < take.times.size(); ++frame) {
        names.push_back(fmt::format("{}_{:04}", take.name, frame));
      }
    }
    return names;
  }

  void write_animations() {
    std::vector<Json> animations;
    std::size_t first_target = 0;
    for (const Take& take : takes_) {
      if (target_count_ == 0) break;
      Json& animation =
          animations.emplace_back(morph_animation(take, first_target, target_count_, builder_));
      first_target += written_frames(take);
      for (const Json& original : member(source_.json, "animations")) {
        if (member(original, "name") == take.name) copy_members(original, {"extras"}, animation);
      }
    }
    write_bystanders(source_, scene_, takes_, animations, builder_);
    for (Json& animation : animations) builder_.add("animations", std::move(animation));
  }

  void write_document_details() {
    const Json& from = source_.json;
    Json& json = builder_.json();
    json["asset"] = asset_json();
    copy_members(from["asset"], {"copyright", "extras"}, json["asset"]);
    copy_portable_extensions(from["asset"], json["asset"]);
    copy_members(from, {"cameras", "extras"}, json);
    copy_portable_extensions(from, json);
    if (const Json& lights = member(member(from, "extensions"), kLights); !lights.is_null()) {
      json["extensions"][kLights] = lights;
    }
    if (scene_.source_scene == kNoIndex) return;
    copy_members(from["scenes"][scene_.source_scene], {"name", "extras"}, json["scenes"][0]);
  }

  void write_nodes() {
    Json& scene = builder_.json()["scenes"][0];
    builder_.json()["scene"] = 0;
    std::map<Index, std::size_t> written;
    for (auto& [index, morph_mesh] : meshes_) {
      Json mesh = morph_mesh.take();
      if (member(mesh, "extras").is_object()) mesh["extras"].erase("targetNames");
      if (target_count_ > 0 && (!mesh.contains("extras") || mesh["extras"].is_object())) {
        mesh["extras"]["targetNames"] = target_names();
      }
      Json node{{"name", scene_.nodes[index].name},
                {"mesh", builder_.add("meshes", std::move(mesh))}};
      copy_members(source_.json["nodes"][index], {"extras"}, node);
      written[index] = builder_.add("nodes", std::move(node));
      scene["nodes"].push_back(written[index]);
    }
    write_levels(scene_, written, builder_.json());
  }

  const Document& source_;
  const Scene& scene_;
  std::vector<Take> takes_;
  std::size_t target_count_;
  Builder builder_;
  std::map<Index, MorphMesh> meshes_;  ///< By node, so that nodes of one name keep their order.
};

}  // namespace

std::unique_ptr<FileSink> make_morph_sink(const Path& path, const Character& character,
                                          std::span<const Take> takes, Warnings& warnings) {
  return std::make_unique<MorphSink>(path, character, takes, warnings);
}

}  // namespace clothbake::gltf
