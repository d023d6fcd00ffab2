#include "io/formats/writer_registry.h"

#include <array>

#include "io/alembic/sink.h"
#include "io/cache/mdd.h"
#include "io/cache/pc2.h"
#include "io/cache/usd.h"
#include "io/cache/vat.h"
#include "io/files/extensions.h"
#include "io/gltf/uri.h"
#include "io/gltf/vrm.h"
#include "io/gltf/write/attribute_morphs.h"
#include "io/gltf/write/morph_sequence.h"
#include "io/gltf/write/morph_size.h"
#include "io/gltf/write/skinned_export/bone_sink.h"
#include "io/gltf/write/skinned_export/sink.h"
#include "io/pictures/clip_sink.h"
#include "io/viewer/page.h"

namespace clothbake {
namespace {

constexpr const char* kVatExtension = ".vat.exr";

std::unique_ptr<FileSink> gltf_sink(const ExportContext& context, Warnings& warnings) {
  if (context.packing.cloth_bones > 0) return gltf::make_cloth_bone_sink(context, warnings);
  return keeps_skin(context) ? gltf::make_kept_skin_sink(context, warnings)
                             : gltf::make_morph_sink(context, warnings);
}

void require_avatar(const ExportContext& context) {
  if (gltf::is_vrm(context.source.document->json)) return gltf::require_room_for_morphs(context);
  fail(Fault::kUsage, "{}: only a VRM can be written as a VRM; write a .glb with --keep-skin",
       context.path.string());
}

/// For the formats that store colours or UVs, but only once.
template <auto kMakeSink>
std::unique_ptr<FileSink> surface_sink(const ExportContext& context, Warnings& warnings) {
  gltf::warn_of_attribute_morphs(context, warnings);
  return kMakeSink(context, warnings);
}

template <ClipPicture kKind>
std::unique_ptr<FileSink> picture_sink(const ExportContext& context, Warnings& warnings) {
  return make_picture_sink(context, kKind, warnings);
}

constexpr std::array kFormats{
    Format{".glb", Purpose::kCache, true, gltf_sink, gltf::require_room_for_morphs},
    Format{".gltf", Purpose::kCache, true, gltf_sink, gltf::require_room_for_morphs},
    Format{".vrm", Purpose::kCache, true, gltf_sink, require_avatar},
    Format{".abc", Purpose::kCache, false, surface_sink<alembic::make_sink>,
           require_room_for_points},
    Format{".pc2", Purpose::kCache, false, make_pc2_sink, require_room_for_points},
    Format{".mdd", Purpose::kCache, false, make_mdd_sink, require_room_for_points},
    Format{".usda", Purpose::kCache, false, surface_sink<make_usd_sink>, require_room_for_points},
    Format{kVatExtension, Purpose::kCache, false, surface_sink<make_vat_sink>,
           require_room_for_vat},
    Format{".png", Purpose::kPicture, true, picture_sink<ClipPicture::kContactSheet>},
    Format{".apng", Purpose::kPicture, false, picture_sink<ClipPicture::kAnimation>},
    Format{".html", Purpose::kPicture, true, make_page_sink},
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
  std::vector<Path> paths;
  if (has_extension(path, {kVatExtension})) paths = vat_companions(path);
  if (const std::optional<Path> buffer = gltf::buffer_beside(path)) paths = {*buffer};
  paths.insert(paths.begin(), path);
  return paths;
}

std::vector<Path> files_written(std::span<const Path> outputs) {
  std::vector<Path> files;
  for (const Path& output : outputs) {
    std::ranges::move(files_written(output), std::back_inserter(files));
  }
  return files;
}

}  // namespace clothbake
