#include "io/fbx/texture_files.h"

#include <algorithm>

#include "io/files/patterns.h"
#include "io/platform/text_encoding.h"

namespace clothbake::fbx {

std::vector<Path> texture_places(std::string stored, const Path& model) {
  std::ranges::replace(stored, '\\', '/');
  const Path name = Path(stored).filename();
  return {stored, name, Path(model.filename()).replace_extension(".fbm") / name, "textures" / name,
          "../textures" / name};
}

std::vector<Path> texture_files(const Path& model, ByteView bytes) {
  const Path folder = model.has_parent_path() ? model.parent_path() : ".";
  const Record records = parse_records(bytes);
  std::vector<Path> files;
  for (const Record& object : child(records, "Objects").children) {
    if (object.name != "Texture") continue;
    for (const char* key : {"RelativeFilename", "FileName"}) {
      const std::string stored = as_utf8(Bytes(field(child(object, key)).bytes));
      for (const Path& place : texture_places(stored, model)) {
        if (const auto found = find_in_any_case(folder, place)) files.push_back(folder / *found);
      }
    }
  }
  return files;
}

}  // namespace clothbake::fbx
