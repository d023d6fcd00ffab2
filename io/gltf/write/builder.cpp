#include "io/gltf/write/builder.h"

#include <fmt/format.h>

#include "io/gltf/glb.h"
#include "io/gltf/uri.h"

namespace clothbake::gltf {

Builder::Builder(const Path& path) : file_(path), binary_(buffer_beside(path).value_or(path)) {}

void Builder::spool_lists() {
  for (const char* list : {"accessors", "meshes"}) {
    for (const Json& item : member(json(), list)) {
      OutputFile& text = lists_.try_emplace(list, file_.path()).first->second;
      if (taken_[list]++ > 0) text.write(",");
      text.write(item.dump());
    }
    json().erase(list);
  }
}

void Builder::write_json(OutputFile& text) {
  spool_lists();
  std::string rest = json().dump();
  rest.pop_back();
  text.write(rest);
  for (auto& [name, items] : lists_) {
    text.write(fmt::format(R"(,"{}":[)", name));
    text.write_from(items);
    text.write("]");
  }
  text.write("}");
  lists_.clear();
}

std::vector<OutputFile> Builder::finish() {
  close();
  std::vector<OutputFile> files;
  if (binary_.path() == file_.path()) {
    OutputFile text(file_.path());
    write_json(text);
    write_glb(text, binary_, file_);
    const OutputFile spent = std::move(binary_);
  } else {
    json()["buffers"][0]["uri"] = uri_of_name(binary_.path().filename().string());
    write_json(file_);
    file_.write("\n");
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
