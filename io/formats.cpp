#include "io/formats.h"

#include <array>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/cache/pc2.h"
#include "io/gltf/morph_sequence.h"
#include "io/gltf/uri.h"

namespace clothbake {
namespace {

std::unique_ptr<FileSink> gltf_sink(const SinkRequest& request, Warnings& warnings) {
  return gltf::make_morph_sink(request.path, request.character, request.takes, warnings);
}

std::unique_ptr<FileSink> pc2_sink(const SinkRequest& request, Warnings& /*warnings*/) {
  return make_pc2_sink(request.path, request.character.scene, request.nodes);
}

constexpr std::array kFormats{
    Format{".glb", true, gltf_sink},
    Format{".gltf", true, gltf_sink},
    Format{".pc2", false, pc2_sink},
};

}  // namespace

const Format& format_of(const Path& path) {
  const std::string name = lower_case(path.filename().string());
  std::vector<std::string> extensions;
  for (const Format& format : kFormats) {
    if (name.ends_with(format.extension)) return format;
    extensions.emplace_back(format.extension);
  }
  fail(Fault::kUsage, "{}: the extension picks the format, and must be one of {}", path.string(),
       listed(extensions));
}

std::vector<Path> files_written(const Path& path) {
  if (const std::optional<Path> buffer = gltf::buffer_beside(path)) return {path, *buffer};
  return {path};
}

}  // namespace clothbake
