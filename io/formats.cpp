#include "io/formats.h"

#include <array>

#include "io/cache/pc2.h"
#include "io/files/extensions.h"
#include "io/gltf/morph_sequence.h"
#include "io/gltf/morph_size.h"
#include "io/gltf/uri.h"
#include "io/pictures/clip_sink.h"

namespace clothbake {
namespace {

std::unique_ptr<FileSink> gltf_sink(const SinkRequest& request, Warnings& warnings) {
  gltf::require_room_for_morphs(request.path, request.character.scene, request.nodes,
                                request.takes);
  return gltf::make_morph_sink(request.path, request.character, request.takes, warnings);
}

std::unique_ptr<FileSink> pc2_sink(const SinkRequest& request, Warnings& /*warnings*/) {
  return make_pc2_sink(request.path, request.character.scene, request.nodes, request.space);
}

template <ClipPicture kKind>
std::unique_ptr<FileSink> picture_sink(const SinkRequest& request, Warnings& warnings) {
  return make_picture_sink(request.path, kKind, request.character, request.nodes, warnings);
}

constexpr std::array kFormats{
    Format{".glb", Purpose::kCache, true, gltf_sink},
    Format{".gltf", Purpose::kCache, true, gltf_sink},
    Format{".pc2", Purpose::kCache, false, pc2_sink},
    Format{".png", Purpose::kPicture, true, picture_sink<ClipPicture::kContactSheet>},
    Format{".apng", Purpose::kPicture, false, picture_sink<ClipPicture::kAnimation>},
};

}  // namespace

const Format& format_of(const Path& path, Purpose purpose) {
  std::vector<const Format*> formats;
  std::vector<std::string> extensions;
  for (const Format& format : kFormats) {
    if (format.purpose != purpose) continue;
    formats.push_back(&format);
    extensions.emplace_back(format.extension);
  }
  return *formats[choose_by_extension(path, extensions)];
}

std::vector<Path> files_written(const Path& path) {
  if (const std::optional<Path> buffer = gltf::buffer_beside(path)) return {path, *buffer};
  return {path};
}

}  // namespace clothbake
