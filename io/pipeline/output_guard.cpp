#include "io/pipeline/output_guard.h"

#include <set>

#include "io/fbx/texture_files.h"
#include "io/files/extensions.h"
#include "io/files/output.h"
#include "io/formats/writer_registry.h"
#include "io/gltf/document.h"
#include "io/obj/materials.h"

namespace clothbake {
namespace {

std::vector<Path> files_named_in(const Path& model) try {
  const Mapping file = map_file(model);
  const ByteView bytes = file.bytes();
  if (bytes.size() > kLargestModel) return {};
  if (has_extension(model, {".obj"})) return obj::files_named_in(model, bytes);
  if (fbx::is_fbx(bytes)) return fbx::texture_files(model, bytes);
  return gltf::files_named_in(model, bytes);
} catch (const Error&) {
  return {};  // It is no model, or the command that reads it will say what is wrong with it.
}

}  // namespace

std::vector<Path> with_referenced_files(std::span<const Path> inputs) {
  std::vector<Path> files(inputs.begin(), inputs.end());
  for (const Path& input : std::set<Path>(inputs.begin(), inputs.end())) {
    std::ranges::move(files_named_in(input), std::back_inserter(files));
  }
  return files;
}

void guard_outputs(std::span<const Path> outputs, std::span<const Path> inputs) {
  check_outputs(files_written(outputs), with_referenced_files(inputs));
}

}  // namespace clothbake
