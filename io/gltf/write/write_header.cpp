#include "io/gltf/write/write_header.h"

#include "io/gltf/constants.h"
#include "io/gltf/document.h"
#include "io/gltf/write/write_extensions.h"

namespace clothbake::gltf {

void write_header(const Character& source, Json& json) {
  const Json& from = source.document->json;
  json["asset"] = asset_json();
  copy_members(from["asset"], {"copyright", "extras"}, json["asset"]);
  copy_portable_extensions(from["asset"], json["asset"]);
  copy_members(from, {"cameras", "extras"}, json);
  copy_portable_extensions(from, json);
  if (const Json& lights = member(member(from, "extensions"), kLights); !lights.is_null()) {
    json["extensions"][kLights] = lights;
  }
  json["scene"] = 0;
  if (const Index scene = source.scene.source_scene; scene != kNoIndex) {
    copy_members(from["scenes"][scene], {"name", "extras"}, json["scenes"][0]);
  }
  declare_extensions(from, json);
}

}  // namespace clothbake::gltf
