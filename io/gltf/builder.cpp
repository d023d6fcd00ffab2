#include "io/gltf/builder.h"

#include "io/gltf/glb.h"
#include "io/gltf/uri.h"

namespace clothbake::gltf {

Builder::Builder(const Path& path) : file_(path), binary_(buffer_beside(path).value_or(path)) {}

std::vector<OutputFile> Builder::finish() {
  std::vector<OutputFile> files;
  Json buffer{{"byteLength", binary_.size()}};
  copy_members(json()["buffers"][0], {"name", "extras"}, buffer);
  json()["buffers"] = Json::array({buffer});
  if (binary_.path() == file_.path()) {
    write_glb(json().dump(), binary_, file_);
    const OutputFile spent = std::move(binary_);
  } else {
    json()["buffers"][0]["uri"] = uri_of_name(binary_.path().filename().string());
    file_.write(json().dump() + '\n');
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
