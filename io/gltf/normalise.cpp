#include "io/gltf/normalise.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "core/base/names.h"
#include "io/gltf/compression.h"
#include "io/gltf/constants.h"
#include "io/gltf/material_textures.h"

namespace clothbake::gltf {
namespace {

constexpr const char* kPointer = "KHR_animation_pointer";
constexpr const char* kNewerMeshopt = "KHR_meshopt_compression";

/// Returns the items of a list, which are none if the member is anything else.
std::span<Json> items_in(Json& object, const char* list) {
  if (!member(object, list).is_array()) return {};
  return object[list].get_ref<Json::array_t&>();
}

void rename_meshopt(Json& json) {
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    std::ranges::replace(items_in(json, list), Json(kNewerMeshopt), Json(kMeshopt));
  }
  for (const char* list : {"buffers", "bufferViews"}) {
    for (Json& item : items_in(json, list)) {
      Json extension = take_extension(item, kNewerMeshopt);
      if (!extension.is_null()) item["extensions"][kMeshopt] = std::move(extension);
    }
  }
}

/// Returns the node that a pointer leads into, and the steps that follow it.
std::optional<Index> node_in(const std::string& pointer, std::vector<std::string>& rest) {
  rest = absl::StrSplit(pointer, '/');
  if (rest.size() < 4 || !rest[0].empty() || rest[1] != "nodes") return std::nullopt;
  const std::optional<Index> node = parse_number<Index>(rest[2]);
  rest.erase(rest.begin(), rest.begin() + 3);
  return node;
}

void resolve_pointers(Json& json) {
  bool any_is_left = false;
  for (Json& animation : items_in(json, "animations")) {
    for (Json& channel : items_in(animation, "channels")) {
      const std::string pointer = pointer_of(channel);
      std::vector<std::string> rest;
      const std::optional<Index> node = node_in(pointer, rest);
      if (node && rest.size() == 1 && std::ranges::count(kPropertyNames, rest[0]) > 0) {
        take_extension(channel["target"], kPointer);
        channel["target"].update({{"node", *node}, {"path", rest[0]}});
      } else if (!pointer.empty()) {
        any_is_left = true;
      }
    }
  }
  if (!any_is_left) undeclare(kPointer, json);
}

class TextureLinks {
 public:
  explicit TextureLinks(Json& json) : json_(json) {}

  std::vector<std::string> mend() {
    std::size_t index = 0;
    for (Json& material : items_in(json_, "materials")) {
      const std::string place = fmt::format("materials[{}]", index++);
      filter_texture_references(material, [&](const std::string& keys, const Json& reference) {
        return !leads_nowhere(reference, "index", "textures", place + keys);
      });
    }
    index = 0;
    for (Json& texture : items_in(json_, "textures")) {
      const std::string place = fmt::format("textures[{}]", index++);
      if (leads_nowhere(texture, "source", "images", place)) texture.erase("source");
      if (leads_nowhere(texture, "sampler", "samplers", place)) texture.erase("sampler");
      if (!member(texture, "extensions").is_object()) continue;
      std::erase_if(texture["extensions"].get_ref<Json::object_t&>(), [&](const auto& each) {
        return leads_nowhere(each.second, "source", "images", place + "." + each.first);
      });
    }
    return std::move(messages_);
  }

 private:
  bool leads_nowhere(const Json& holder, const char* key, const char* list,
                     const std::string& place) {
    const Json& index = member(holder, key);
    const std::size_t count = member(json_, list).size();
    if (!index.is_number() || (index >= 0 && index < count)) return false;
    messages_.push_back(fmt::format("{}.{} is {}, but the file has {} {}; it is left out", place,
                                    key, index.dump(), count, list));
    return true;
  }

  Json& json_;
  std::vector<std::string> messages_;
};

}  // namespace

std::vector<std::string> normalise(Json& json) {
  rename_meshopt(json);
  resolve_pointers(json);
  return TextureLinks(json).mend();
}

std::string pointer_of(const Json& channel) {
  const Json& extension = member(member(member(channel, "target"), "extensions"), kPointer);
  const Json& pointer = member(extension, "pointer");
  return pointer.is_string() ? pointer.get<std::string>() : "";
}

std::optional<PointedWeight> pointed_weight(const Json& channel) {
  std::vector<std::string> rest;
  const std::optional<Index> node = node_in(pointer_of(channel), rest);
  if (!node || rest.size() != 2 || rest[0] != "weights") return std::nullopt;
  const std::optional<Index> target = parse_number<Index>(rest[1]);
  if (!target) return std::nullopt;
  return PointedWeight{*node, *target};
}

}  // namespace clothbake::gltf
