#include "io/gltf/builder.h"

#include "io/gltf/constants.h"
#include "io/gltf/glb.h"
#include "io/gltf/uri.h"

namespace clothbake::gltf {

Builder::Builder(const Path& path) : file_(path), binary_(buffer_beside(path).value_or(path)) {}

std::size_t Builder::add(const char* list, Json item) {
  json_[list].push_back(std::move(item));
  return json_[list].size() - 1;
}

std::size_t Builder::add_view(ByteView bytes, Json view) {
  view["buffer"] = 0;
  view["byteOffset"] = append(bytes);
  view["byteLength"] = bytes.size();
  last_view_is_shared_ = false;
  return add("bufferViews", std::move(view));
}

std::size_t Builder::add_accessor(Json accessor, ByteView bytes, Json view) {
  accessor["bufferView"] = add_view(bytes, std::move(view));
  return add("accessors", std::move(accessor));
}

std::size_t Builder::add_vectors(std::span<const Vec3> vectors, bool with_bounds) {
  if (!last_view_is_shared_) add_view({}, {{"byteStride", sizeof(Vec3)}, {"target", kVertexData}});
  last_view_is_shared_ = true;
  Json& views = json_["bufferViews"];
  Json& length = views.back()["byteLength"];
  Json accessor = describe(kFloat, "VEC3", vectors.size());
  accessor["bufferView"] = views.size() - 1;
  accessor["byteOffset"] = length;
  length = length.get<std::size_t>() + vectors.size_bytes();
  append(bytes_of(vectors));
  if (with_bounds) {
    const auto [min, max] = bounds_of(vectors);
    accessor["min"] = {min.x, min.y, min.z};
    accessor["max"] = {max.x, max.y, max.z};
  }
  return add("accessors", std::move(accessor));
}

std::vector<OutputFile> Builder::finish() {
  std::vector<OutputFile> files;
  Json buffer{{"byteLength", binary_.size()}};
  copy_members(json_["buffers"][0], {"name", "extras"}, buffer);
  json_["buffers"] = Json::array({buffer});
  if (binary_.path() == file_.path()) {
    write_glb(json_.dump(), binary_, file_);
    const OutputFile spent = std::move(binary_);
  } else {
    json_["buffers"][0]["uri"] = uri_of_name(binary_.path().filename().string());
    file_.write(json_.dump() + '\n');
    files.emplace_back(std::move(binary_)).close();
  }
  files.emplace_back(std::move(file_)).close();
  return files;
}

std::size_t Builder::append(ByteView bytes) {
  const std::size_t start = binary_.size();
  if (binary_.path() == file_.path()) require_glb_size(file_.path(), binary_.size() + bytes.size());
  binary_.write(bytes);
  binary_.write(Bytes((4 - bytes.size() % 4) % 4, '\0'));
  return start;
}

}  // namespace clothbake::gltf
