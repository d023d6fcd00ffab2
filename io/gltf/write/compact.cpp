#include "io/gltf/write/compact.h"

#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/write/memory_assembler.h"

namespace clothbake::gltf {
namespace {

/// Adds to `found` what lies at `path` under `json`, where `*` stands for every item or member.
void collect(Json& json, std::span<const char* const> path, std::vector<Json*>& found) {
  if (path.empty()) {
    if (json.is_number_unsigned()) found.push_back(&json);
  } else if (std::string_view(path[0]) != "*") {
    if (json.contains(path[0])) collect(json[path[0]], path.subspan(1), found);
  } else if (json.is_structured()) {
    for (Json& each : json) collect(each, path.subspan(1), found);
  }
}

std::vector<Json*> accessor_references(Json& json) {
  std::vector<Json*> found;
  for (const std::vector<const char*>& path : std::initializer_list<std::vector<const char*>>{
           {"meshes", "*", "primitives", "*", "attributes", "*"},
           {"meshes", "*", "primitives", "*", "indices"},
           {"meshes", "*", "primitives", "*", "targets", "*", "*"},
           {"meshes", "*", "primitives", "*", "extensions", "CESIUM_primitive_outline", "indices"},
           {"meshes", "*", "extras", kClothBones, "primitives", "*", "attributes", "*"},
           {"meshes", "*", "extras", kClothBones, "primitives", "*", "indices"},
           {"meshes", "*", "extras", kClothBones, "primitives", "*", "targets", "*", "*"},
           {"nodes", "*", "extensions", "EXT_mesh_gpu_instancing", "attributes", "*"},
           {"skins", "*", "inverseBindMatrices"},
           {"animations", "*", "samplers", "*", "input"},
           {"animations", "*", "samplers", "*", "output"}}) {
    collect(json, path, found);
  }
  return found;
}

/// Adds each object under `json` that names a buffer view, as images and extensions do.
void collect_view_holders(Json& json, std::vector<Json*>& found) {
  if (member(json, "bufferView").is_number_unsigned()) found.push_back(&json);
  for (auto each = json.begin(); json.is_structured() && each != json.end(); ++each) {
    if (json.is_array() || each.key() != "extras") collect_view_holders(*each, found);
  }
}

void drop_idle_samplers(Json& animation) {
  std::map<std::size_t, std::size_t> numbers;
  Json kept = Json::array();
  for (Json& channel : animation["channels"]) {
    const auto [entry, is_new] = numbers.try_emplace(channel["sampler"], kept.size());
    if (is_new) kept.push_back(animation["samplers"][entry->first]);
    channel["sampler"] = entry->second;
  }
  animation["samplers"] = std::move(kept);
}

/// A range of a buffer view's bytes, and the object that points to it.
struct ViewUse {
  std::size_t first = 0;
  std::size_t end = 0;
  Json* holder = nullptr;
};

/// Writes the ranges that are in use as a new view, and points their holders to it.
void repack_view(ByteView bytes, Json view, std::vector<ViewUse> uses, Assembler& out) {
  std::ranges::stable_sort(uses, {}, &ViewUse::first);
  const std::size_t number = member(out.json(), "bufferViews").size();
  Bytes kept;
  std::size_t end = 0;  // Of what has been looked at in `bytes`.
  for (const ViewUse& use : uses) {
    // Gaps shrink by multiples of 4, which keeps each accessor aligned.
    if (use.first > end) end += (use.first - end) / 4 * 4;
    const std::size_t removed = end - kept.size();
    if (use.end > end) kept += bytes.substr(end, use.end - end);
    end = std::max(end, use.end);
    (*use.holder)["bufferView"] = number;
    if (use.first > 0) (*use.holder)["byteOffset"] = use.first - removed;
  }
  out.add_view(kept, std::move(view));
}

}  // namespace

std::shared_ptr<const Document> compacted(const Document& source, Json json) {
  for (std::size_t i = 0; i < member(json, "animations").size(); ++i) {
    drop_idle_samplers(json["animations"][i]);
  }
  MemoryAssembler out;
  Json& result = out.json() = std::move(json);
  const Json accessors = std::exchange(result["accessors"], Json::array());
  const Json views = std::exchange(result["bufferViews"], Json::array());
  std::map<std::size_t, std::size_t> numbers;
  std::vector<Json*> references = accessor_references(result);
  std::erase_if(references, [&](const Json* each) { return *each >= accessors.size(); });
  for (const Json* each : references) numbers[*each] = 0;
  for (auto& [old, number] : numbers) number = out.add("accessors", accessors[old]);
  for (Json* each : references) *each = numbers[*each];

  std::map<const Json*, const tinygltf::Accessor*> typed;
  for (const auto& [old, number] : numbers) {
    typed[&result["accessors"][number]] = &source.model.accessors[old];
  }
  std::vector<Json*> holders;
  collect_view_holders(result, holders);
  std::map<std::size_t, std::vector<ViewUse>> uses;
  for (Json* holder : holders) {
    const std::size_t view = (*holder)["bufferView"];
    if (view >= views.size()) continue;
    ViewUse& use = uses[view].emplace_back(ViewUse{0, source.views[view].size(), holder});
    if (!typed.contains(holder) || typed[holder]->count == 0) continue;
    const std::size_t size = element_size(*typed[holder]);
    use.first = typed[holder]->byteOffset;
    use.end = use.first + (typed[holder]->count - 1) * views[view].value("byteStride", size) + size;
  }
  for (auto& [view, own] : uses) repack_view(source.views[view], views[view], std::move(own), out);
  result["buffers"] = Json::array({Json::object()});
  out.close();

  const auto document = std::make_shared<Document>(Document{.path = source.path,
                                                            .allowed_paths = source.allowed_paths,
                                                            .is_converted = source.is_converted,
                                                            .loose_images = source.loose_images});
  const ByteView buffer = document->storage.emplace_back(out.take_buffer());
  document->json = std::move(result);
  load_document(buffer, *document);
  return document;
}

}  // namespace clothbake::gltf
