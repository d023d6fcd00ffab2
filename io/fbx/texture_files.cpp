#include "io/fbx/texture_files.h"

#include <algorithm>

#include "io/model/side_files.h"
#include "io/platform/text_encoding.h"

namespace clothbake::fbx {

std::vector<Path> texture_files(const Path& model, ByteView bytes) {
  const Record records = parse_records(bytes);
  std::vector<Path> files;
  for (const Record& object : child(records, "Objects").children) {
    if (object.name != "Texture") continue;
    for (const char* key : {"RelativeFilename", "FileName"}) {
      const std::string stored = as_utf8(Bytes(field(child(object, key)).bytes));
      std::ranges::move(side_file_candidates(stored, model), std::back_inserter(files));
    }
  }
  return files;
}

}  // namespace clothbake::fbx
