#include "io/gltf/document.h"

#include "core/base/error.h"
#include "io/gltf/accessors.h"
#include "io/gltf/glb.h"
#include "io/gltf/uri.h"
#include "io/gltf/validate.h"

namespace clothbake::gltf {
namespace {

Json parse_gltf_json(ByteView text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start == ByteView::npos) fail(Fault::kInput, "the file is empty");
  if (text[start] != '{') fail(Fault::kInput, "it is not a glTF or GLB file; export it as one");
  return parse_json(text);
}

ByteView load_buffer(const Json& buffer, std::optional<ByteView> chunk, Document& document) {
  if (buffer.contains("uri")) {
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    chunk = document.storage.emplace_back(load_uri(uri, document.path, kLargestFile));
  }
  if (!chunk) fail(Fault::kInput, "it has no uri and no binary chunk; export the file again");
  const auto length = buffer["byteLength"].get<std::size_t>();
  if (chunk->size() < length) {
    fail(Fault::kInput, "it is cut off: it has {} of its {} bytes; copy or export it again",
         chunk->size(), length);
  }
  return chunk->substr(0, length);
}

void load_views(std::optional<ByteView> binary_chunk, Document& document) {
  std::vector<ByteView>& buffers = document.buffers;
  for (const Json& buffer : member(document.json, "buffers")) {
    buffers.push_back(within(fmt::format("buffers[{}]", buffers.size()), [&] {
      return load_buffer(buffer, std::exchange(binary_chunk, std::nullopt), document);
    }));
  }
  for (const tinygltf::BufferView& view : document.model.bufferViews) {
    const ByteView buffer = at(buffers, view.buffer);
    if (view.byteOffset + view.byteLength > buffer.size()) {
      fail(Fault::kInput,
           "bufferViews[{}] ends at byte {} of a buffer that has {}; export the file again",
           document.views.size(), view.byteOffset + view.byteLength, buffer.size());
    }
    document.views.push_back(buffer.substr(view.byteOffset, view.byteLength));
  }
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

std::shared_ptr<const Document> open_document(const Path& path, Bytes file) {
  const auto document = std::make_shared<Document>();
  document->path = path;
  const ByteView bytes = document->storage.emplace_back(std::move(file));
  const Chunks chunks = is_glb(bytes) ? split_glb(bytes) : Chunks{.json = bytes};
  document->json = parse_gltf_json(chunks.json);
  validate(document->json);
  document->model = parse_model(document->json);
  load_views(chunks.binary, *document);
  check_accessors(*document);
  return document;
}

std::vector<Path> files_of(const Document& document) {
  std::vector<Path> files{document.path};
  for (const char* list : {"buffers", "images"}) {
    for (const Json& item : member(document.json, list)) {
      if (!item.contains("uri")) continue;
      const auto path = path_of_uri(item["uri"].get_ref<const std::string&>(), document.path);
      if (path) files.push_back(*path);
    }
  }
  return files;
}

}  // namespace clothbake::gltf
