#include "io/gltf/write/write_extensions.h"

#include <algorithm>
#include <set>

namespace clothbake::gltf {
namespace {

void collect(const Json& part, std::set<std::string>& used) {
  for (auto each = part.begin(); each != part.end(); ++each) {
    const std::string key = part.is_object() ? each.key() : "";
    if (key == "extras" || !each->is_structured()) continue;
    if (key == "extensions" && each->is_object()) {
      for (const auto& extension : each->items()) used.insert(extension.key());
    }
    collect(*each, used);
  }
}

}  // namespace

void copy_portable_extensions(const Json& from, Json& to) {
  for (const char* name : {"KHR_materials_variants", "KHR_xmp_json_ld", "KHR_xmp"}) {
    const Json& extension = member(member(from, "extensions"), name);
    if (!extension.is_null()) to["extensions"][name] = extension;
  }
}

void declare_extensions(const Json& source, Json& output) {
  std::set<std::string> used;
  for (const char* list : {"cameras", "images", "materials", "nodes", "samplers", "textures"}) {
    collect(member(output, list), used);
  }
  for (const auto& extension : member(output, "extensions").items()) used.insert(extension.key());
  std::set<std::string> required;
  for (const Json& name : member(source, "extensionsRequired")) {
    if (used.contains(name)) required.insert(name.get<std::string>());
  }
  used.insert(required.begin(), required.end());
  output.erase("extensionsUsed");
  if (!used.empty()) output["extensionsUsed"] = used;
  if (!required.empty()) output["extensionsRequired"] = required;
}

}  // namespace clothbake::gltf
