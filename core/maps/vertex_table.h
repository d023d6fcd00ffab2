// Values listed by node, primitive and vertex, as in a mask file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/scene/scene.h"

namespace clothbake {

struct TableRow {
  Index primitive = 0;
  Index vertex = 0;
  float value = 0.0F;
  Index line = 0;  ///< 0 in a file that has no lines to speak of.
};

struct VertexTable {
  std::string file;                                   ///< For messages.
  std::map<std::string, std::vector<TableRow>> rows;  ///< By the node's name, as it was written.
};

/// Whether the table has rows for `node`. Letter case counts only where it tells two nodes apart.
bool lists_node(const VertexTable& table, const Scene& scene, Index node);

/// A value for each vertex of `node`. Nodes of one name take repeated rows in turn.
std::vector<float> table_values(const VertexTable& table, const Scene& scene, Index node,
                                Warnings& warnings);

}  // namespace clothbake
