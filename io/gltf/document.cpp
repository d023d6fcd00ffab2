#include "io/gltf/document.h"

#include "core/base/error.h"
#include "io/gltf/accessors.h"
#include "io/gltf/check_size.h"
#include "io/gltf/compression.h"
#include "io/gltf/glb.h"
#include "io/gltf/normalise.h"
#include "io/gltf/uri.h"
#include "io/gltf/validate.h"
#include "io/platform/text_encoding.h"

namespace clothbake::gltf {
namespace {

/// Returns `text` from its first character that is not blank.
ByteView content_of(ByteView text) {
  text = without_byte_order_mark(text);
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

Json parse_gltf_json(ByteView text) {
  if (content_of(text).empty()) fail(Fault::kInput, "the file is empty");
  if (!content_of(text).starts_with('{')) {
    fail(Fault::kInput,
         "it is not a glTF, GLB or FBX file, nor a VRM, OBJ or BVH; export it as one");
  }
  return parse_json(text);
}

/// The files of the buffers and images in `json`, which need not have been validated.
std::vector<Path> uri_paths(const Json& json, const Path& model) {
  std::vector<Path> files;
  for (const char* list : {"buffers", "images"}) {
    for (const Json& item : member(json, list)) {
      const Json& uri = member(item, "uri");
      if (!uri.is_string()) continue;
      if (const auto path = path_of_uri(uri.get_ref<const std::string&>(), model)) {
        files.push_back(*path);
      }
    }
  }
  return files;
}

ByteView load_buffer(const Json& buffer, std::optional<ByteView> chunk, Document& document) {
  const auto length = buffer["byteLength"].get<std::size_t>();
  if (buffer.contains("uri")) {
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    Bytes bytes = load_uri(uri, document.path, kLargestModel, document.allowed_paths);
    if (bytes.size() > length) bytes = bytes.substr(0, length);
    chunk = document.storage.emplace_back(std::move(bytes));
  }
  if (!chunk) fail(Fault::kInput, "it has no uri and no binary chunk; export the file again");
  if (chunk->size() < length) {
    fail(Fault::kInput, "it is cut off: it has {} of its {} bytes; copy or export it again",
         chunk->size(), length);
  }
  return chunk->substr(0, length);
}

void load_buffers(std::optional<ByteView> binary_chunk, Document& document, Budget& budget) {
  const Json& required = member(document.json, "extensionsRequired");
  const bool needs_meshopt =
      std::find(required.begin(), required.end(), kMeshopt) != required.end();
  std::vector<ByteView>& buffers = document.buffers;
  for (std::size_t index = 0; index < member(document.json, "buffers").size(); ++index) {
    Json& buffer = document.json["buffers"][index];
    // A fallback stands for the decoded data, and need not exist or be marked.
    const bool is_marked = member(take_extension(buffer, kMeshopt), "fallback") == true;
    if (is_marked || (needs_meshopt && !buffer.contains("uri") && !binary_chunk)) {
      buffer.erase("uri");
      buffers.emplace_back();
      continue;
    }
    // Many buffers can name one file.
    if (buffer.contains("uri")) budget.spend(buffer["byteLength"], 1);
    buffers.push_back(within(fmt::format("buffers[{}]", index), [&] {
      return load_buffer(buffer, std::exchange(binary_chunk, std::nullopt), document);
    }));
  }
}

/// `range` is a buffer view, or its meshopt extension.
ByteView bytes_in(const Json& range, std::size_t view, const Document& document) {
  const ByteView buffer = document.buffers[range["buffer"]];
  const auto start = range.value("byteOffset", std::size_t{0});
  const std::size_t length = range["byteLength"];
  if (start + length <= buffer.size()) return buffer.substr(start, length);
  fail(Fault::kInput,
       "bufferViews[{}] ends at byte {} of a buffer that has {}; export the file again", view,
       start + length, buffer.size());
}

void load_views(Document& document, Budget& budget) {
  for (std::size_t index = 0; index < member(document.json, "bufferViews").size(); ++index) {
    Json& view = document.json["bufferViews"][index];
    const Json packing = take_extension(view, kMeshopt);
    const ByteView bytes = bytes_in(packing.is_null() ? view : packing, index, document);
    document.views.push_back(bytes);
    if (packing.is_null()) continue;
    give_own_buffer(index,
                    within(fmt::format("bufferViews[{}]", index),
                           [&] { return decode_meshopt(packing, bytes, budget); }),
                    document);
  }
}

void forget_compression(Document& document) {
  if (undeclare(kMeshopt, document.json)) document.had_meshopt = true;
  undeclare(kDraco, document.json);
}

/// tinygltf is given no buffers and images, since it would copy, decode and trust them.
tinygltf::Model parse_model(const Json& json) {
  std::string text = R"({"asset":{"version":"2.0"})";
  for (const char* key :
       {"accessors", "animations", "bufferViews", "meshes", "nodes", "scene", "scenes", "skins"}) {
    if (json.contains(key)) text += fmt::format(R"(,"{}":{})", key, json[key].dump());
  }
  text += '}';
  if (text.size() > kLargestGlb) fail(Fault::kInput, "its JSON is past the limit of 4 GiB");

  tinygltf::Model model;
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                static_cast<unsigned>(text.size()), "")) {
    error.erase(error.find_last_not_of(".\n") + 1);
    fail(Fault::kInput, "{}; export the file again", error.substr(error.rfind('\n') + 1));
  }
  return model;
}

}  // namespace

std::shared_ptr<const Document> open_document(const Path& path, Bytes file,
                                              std::span<const Path> allowed_folders) {
  const auto document = std::make_shared<Document>(Document{path, {path, allowed_folders}});
  const ByteView bytes = document->storage.emplace_back(std::move(file));
  const Chunks chunks = is_glb(bytes) ? split_glb(bytes) : Chunks{.json = bytes};
  document->json = parse_gltf_json(chunks.json);
  document->caveats = normalise(document->json);
  load_document(chunks.binary, *document);
  return document;
}

void load_document(std::optional<ByteView> binary_chunk, Document& document) {
  Budget budget;
  validate(document.json);
  load_buffers(binary_chunk, document, budget);
  load_views(document, budget);
  decode_draco(document, budget);
  forget_compression(document);
  document.model = parse_model(document.json);
  check_accessors(document);
  check_size(document.model, budget);
}

std::shared_ptr<const Document> extended_document(const std::shared_ptr<const Document>& base,
                                                  Json json, Bytes buffer) {
  const auto document = std::make_shared<Document>(Document{.path = base->path,
                                                            .allowed_paths = base->allowed_paths,
                                                            .is_converted = base->is_converted,
                                                            .had_meshopt = base->had_meshopt,
                                                            .loose_images = base->loose_images,
                                                            .buffers = base->buffers,
                                                            .views = base->views,
                                                            .base = base});
  json["buffers"] = member(base->json, "buffers");
  json["buffers"].push_back({{"byteLength", buffer.size()}});
  document->buffers.emplace_back(document->storage.emplace_back(std::move(buffer)));
  for (std::size_t index = base->views.size(); index < member(json, "bufferViews").size();
       ++index) {
    Json& view = json["bufferViews"][index];
    view["buffer"] = base->buffers.size();
    document->views.push_back(bytes_in(view, index, *document));
  }
  document->model = parse_model(json);
  document->json = std::move(json);
  return document;
}

void give_own_buffer(std::size_t view, Bytes bytes, Document& document) {
  Json& json = document.json["bufferViews"][view];
  json.update(
      {{"buffer", document.buffers.size()}, {"byteOffset", 0}, {"byteLength", bytes.size()}});
  document.json["buffers"].push_back({{"byteLength", bytes.size()}});
  document.views[view] =
      document.buffers.emplace_back(document.storage.emplace_back(std::move(bytes)));
}

Json take_extension(Json& object, const char* name) {
  Json extension = member(member(object, "extensions"), name);
  if (extension.is_null()) return extension;
  object["extensions"].erase(name);
  if (object["extensions"].empty()) object.erase("extensions");
  return extension;
}

bool undeclare(const char* extension, Json& json) {
  bool was_declared = false;
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    if (!member(json, list).is_array()) continue;
    if (std::erase(json[list].get_ref<Json::array_t&>(), Json(extension)) > 0) was_declared = true;
    if (json[list].empty()) json.erase(list);
  }
  return was_declared;
}

std::vector<Path> files_of(const Document& document) {
  std::vector<Path> files = uri_paths(document.json, document.path);
  files.insert(files.begin(), document.path);
  return files;
}

std::vector<Path> files_named_in(const Path& path, ByteView file) {
  const ByteView text = is_glb(file) ? split_glb(file).json : file;
  if (!content_of(text).starts_with('{') || text.find(R"("uri")") == ByteView::npos) return {};
  return uri_paths(parse_json(text), path);
}

}  // namespace clothbake::gltf
