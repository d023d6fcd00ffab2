#include "core/maps/vertex_table.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/listing.h"

namespace clothbake {
namespace {

/// The mesh nodes that a name in a table stands for.
std::vector<Index> nodes_called(const Scene& scene, const std::string& name) {
  std::vector<Index> exact;
  std::vector<Index> loose;
  for (const Index node : scene.mesh_nodes) {
    const std::string& own = scene.nodes[node].name;
    if (own == name) exact.push_back(node);
    if (lower_case(trimmed(own)) == lower_case(trimmed(name))) loose.push_back(node);
  }
  if (!exact.empty() || loose.empty()) return exact;
  if (scene.nodes[loose.front()].name != scene.nodes[loose.back()].name) {
    fail(Fault::kInput, "node {} could be any of {}; write it in its own letter case",
         in_quotes(name), listed(node_names(scene, loose)));
  }
  return loose;
}

bool has_vertex(const Mesh& mesh, const TableRow& row) {
  if (!mesh.control_points.empty()) return row.primitive == 0 && row.vertex < listed_count(mesh);
  return row.primitive < mesh.primitives.size() &&
         row.vertex < mesh.primitives[row.primitive].vertex_count;
}

/// Collects one node's values from rows that may be meant for its namesakes too.
class Collector {
 public:
  Collector(const VertexTable& table, const Scene& scene, Index node)
      : table_(table),
        scene_(scene),
        node_(node),
        values_(listed_count(mesh_of(scene, node)), 0.0F),
        seen_(values_.size(), 0) {}

  void take(const TableRow& row, std::span<const Index> namesakes) {
    const auto fits = [&](Index each) { return has_vertex(mesh_of(scene_, each), row); };
    const auto takers = static_cast<Index>(std::ranges::count_if(namesakes, fits));
    if (takers == 0) {
      refuse(row,
             "is not in the model; write the mask again, or name the model that it was made for "
             "with `model`");
    }
    if (!fits(node_)) return;
    const auto turn = static_cast<Index>(
        std::count_if(namesakes.begin(), std::ranges::find(namesakes, node_), fits));
    const Index vertex = mesh_of(scene_, node_).primitives[row.primitive].first_vertex + row.vertex;
    const Index earlier = seen_[vertex]++;
    if (earlier == turn) {
      values_[vertex] = row.value;
      ++filled_;
    } else if (earlier >= takers && values_[vertex] != row.value) {
      refuse(row, "is listed before with another value; remove one of the rows");
    }
  }

  std::vector<float> finish(Warnings& warnings) {
    if (filled_ < values_.size()) {
      warnings.add("{} lists {} of the {} vertices of {}; the others count as 0", table_.file,
                   filled_, values_.size(), in_quotes(scene_.nodes[node_].name));
    }
    return from_listed(mesh_of(scene_, node_), values_);
  }

 private:
  [[noreturn]] void refuse(const TableRow& row, const char* complaint) const {
    fail(Fault::kInput, "{}{}: vertex {} of primitive {} of {} {}", table_.file,
         row.line == 0 ? "" : fmt::format(":{}", row.line), row.vertex, row.primitive,
         in_quotes(scene_.nodes[node_].name), complaint);
  }

  const VertexTable& table_;
  const Scene& scene_;
  Index node_;
  std::vector<float> values_;
  std::vector<Index> seen_;
  std::size_t filled_ = 0;
};

}  // namespace

bool lists_node(const VertexTable& table, const Scene& scene, Index node) {
  const std::string own = lower_case(trimmed(scene.nodes[node].name));
  return std::ranges::any_of(table.rows, [&](const auto& entry) {
    return lower_case(trimmed(entry.first)) == own &&
           std::ranges::count(nodes_called(scene, entry.first), node) > 0;
  });
}

std::vector<float> table_values(const VertexTable& table, const Scene& scene, Index node,
                                Warnings& warnings) {
  Collector collector(table, scene, node);
  for (const auto& [name, rows] : table.rows) {
    const std::vector<Index> namesakes = nodes_called(scene, name);
    if (namesakes.empty()) {
      warnings.add("{}: the rows for {} are not used, since no mesh node has that name; {}",
                   table.file, in_quotes(name),
                   suggestion(name, node_names(scene, scene.mesh_nodes)));
    }
    if (std::ranges::count(namesakes, node) == 0) continue;
    for (const TableRow& row : rows) collector.take(row, namesakes);
  }
  return collector.finish(warnings);
}

}  // namespace clothbake
