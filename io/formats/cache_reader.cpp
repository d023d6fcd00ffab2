#include "io/formats/cache_reader.h"

#include "io/cache/mdd.h"
#include "io/cache/pc2.h"
#include "io/files/extensions.h"
#include "io/files/input.h"
#include "io/files/size_limits.h"
#include "io/formats/reader_registry.h"
#include "io/gltf/document.h"

namespace clothbake {

BakedFile::BakedFile(Path path) : path_(std::move(path)) {
  choose_by_extension(path_, {".glb", ".gltf", ".vrm", ".abc", ".pc2", ".mdd"});
  if (has_extension(path_, {".abc"})) {
    bytes_ = read_file(path_, kLargestModel);
    within(path_.string(), [&] { alembic_.emplace(bytes_); });
    return;
  }
  if (has_extension(path_, {".pc2", ".mdd"})) {
    bytes_ = read_file(path_, kLargestModel);
    cache_ = within(path_.string(), [&] {
      return has_extension(path_, {".pc2"}) ? parse_pc2(bytes_) : parse_mdd(bytes_);
    });
    return;
  }
  Warnings of_no_interest;
  Character character = read_character(path_, of_no_interest);
  is_reordered_ = character.document->had_meshopt && character.scene.skins.empty();
  scene_ = std::move(character.scene);
}

std::optional<std::size_t> BakedFile::frames() const {
  if (alembic_) return alembic_->frames();
  return cache_ ? std::optional(cache_->frames) : std::nullopt;
}

Playback BakedFile::play(const Clip* clip, double fps) const {
  if (alembic_) return alembic_->play();
  if (!cache_) return within(path_.string(), [&] { return play_scene(scene_, clip, fps); });
  return {cache_->frames, {{.count = cache_->points}}, [this](std::size_t frame) {
            return frame_of(*cache_, frame);
          }};
}

}  // namespace clothbake
