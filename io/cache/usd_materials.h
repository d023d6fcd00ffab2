// Converts the character's materials to UsdPreviewSurface networks, and writes their textures to
// files beside the layer.
#pragma once

#include <set>

#include "io/files/json.h"
#include "io/files/output.h"
#include "io/sinks/export_context.h"

namespace clothbake::usd {

/// Returns the name of the primvar that holds a UV set: `st`, `st1` and so on.
inline std::string uv_set_name(std::size_t set) {
  return set == 0 ? "st" : "st" + std::to_string(set);
}

class Materials {
 public:
  /// The materials go in a prim called `scope` under /Character. The arguments must outlive this.
  Materials(const ExportContext& context, std::string scope, Warnings& warnings)
      : context_(context), scope_(std::move(scope)), warnings_(warnings) {}

  /// Returns the path of the material of one of the node's primitives; empty if it has none.
  std::string path_of(Index node, std::size_t primitive);

  /// Returns the prim with all materials that have been asked for.
  [[nodiscard]] std::string text() const;

  /// Returns the files of their textures, closed.
  std::vector<OutputFile> take_textures() { return std::move(files_); }

 private:
  struct SurfaceInput;

  void add_material(const Json& material, const std::string& name, const std::string& path);

  /// Returns the input's declaration, and adds to `shaders` those that feed it.
  std::string input_text(const SurfaceInput& input, const std::string& path, std::string& shaders);

  /// Returns the name of the file that holds the glTF texture's image; empty if there is none.
  std::string file_of(const Json& texture);

  const ExportContext& context_;
  std::string scope_;
  Warnings& warnings_;
  std::map<int, std::string> paths_;  ///< By the glTF material's index.
  std::set<std::string> names_;
  std::map<std::size_t, std::string> file_names_;  ///< By the glTF image's index.
  std::vector<OutputFile> files_;
  std::string text_;
};

}  // namespace clothbake::usd
