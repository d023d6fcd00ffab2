#include "io/gltf/write/copy_document.h"

#include "io/gltf/uri.h"
#include "io/gltf/write/write_extensions.h"
#include "io/gltf/write/write_materials.h"

namespace clothbake::gltf {

void copy_document(const Document& source, Images images, Builder& builder, Warnings& warnings) {
  Json& json = builder.json() = source.json;
  // A buffer that only held compressed views is left behind.
  std::map<int, std::size_t> starts;
  for (const tinygltf::BufferView& view : source.model.bufferViews) starts[view.buffer] = 0;
  for (auto& [buffer, start] : starts) start = builder.append(at(source.buffers, buffer));
  for (std::size_t index = 0; index < source.views.size(); ++index) {
    const tinygltf::BufferView& view = source.model.bufferViews[index];
    if (view.buffer == 0) continue;
    json["bufferViews"][index].update(
        {{"buffer", 0}, {"byteOffset", starts[view.buffer] + view.byteOffset}});
  }
  if (source.is_converted) {
    for (const char* list : {"images", "materials", "samplers", "textures"}) json.erase(list);
    write_materials(source, builder, warnings);
    return declare_extensions({}, json);
  }
  for (std::size_t index = 0; index < member(json, "images").size(); ++index) {
    Json& image = json["images"][index];
    if (!image.contains("uri")) continue;
    image["uri"] = moved_uri(image["uri"].get<std::string>(), source.path, builder.path());
    if (images == Images::kLinked) continue;
    image = embedded_image(source, index, builder, warnings, "the output points to it all the same")
                .value_or(image);
  }
}

}  // namespace clothbake::gltf
