// Weight map values listed by node, primitive and vertex, as in a mask file, and their lookup.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/scene/scene.h"

namespace clothbake {

/// The value of one vertex, whose index counts within its primitive.
struct TableRow {
  Index primitive = 0;
  Index vertex = 0;
  float value = 0.0F;
  Index line = 0;  ///< Its line in the file, for messages; 0 if the format has no lines.
};

/// The contents of one mask file.
struct VertexTable {
  std::string file;  ///< The file's name, for messages.
  /// Keyed by node name, as the file spells it.
  std::map<std::string, std::vector<TableRow>> rows;
};

/// Returns whether the table has rows for `node`. Letter case matters only where it tells two nodes
/// apart.
bool lists_node(const VertexTable& table, const Scene& scene, Index node);

/// Returns a value for each vertex of `node`; unlisted vertices get 0, with a warning. Nodes that
/// share a name take a vertex's repeated rows in turn.
std::vector<float> table_values(const VertexTable& table, const Scene& scene, Index node,
                                Warnings& warnings);

}  // namespace clothbake
