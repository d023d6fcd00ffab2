#include "core/collision/contact_mesh.h"

#include <algorithm>
#include <iterator>

namespace clothbake {
namespace {

struct Cluster {
  std::vector<Index> triangles;
  Vec3 middle{0};
};

/// Takes the triangles around `seed` that are not yet taken, breadth first, until a patch is full.
/// Appends the points that it reached to `front`, from where later clusters start.
Cluster grow_cluster(const Surface& surface, const Fans& fans, Index seed,
                     std::vector<bool>& is_taken, std::vector<Index>& front) {
  Cluster cluster;
  std::vector<Index> reached{seed};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Index triangle : fans.around(reached[next])) {
      if (is_taken[triangle] || cluster.triangles.size() == ContactMesh::kLargestPatch) continue;
      const Triangle& corners = surface.triangles[triangle];
      const auto is_new = [&](Index corner) { return std::ranges::count(reached, corner) == 0; };
      if (std::ssize(reached) + std::ranges::count_if(corners, is_new) > Index{kBlockSize}) {
        continue;
      }
      is_taken[triangle] = true;
      cluster.triangles.push_back(triangle);
      for (const Index corner : corners) {
        if (is_new(corner)) reached.push_back(corner);
      }
    }
  }
  for (const Index point : reached) {
    cluster.middle += surface.points[point] / static_cast<float>(reached.size());
  }
  if (!cluster.triangles.empty()) std::ranges::copy(reached, std::back_inserter(front));
  return cluster;
}

std::vector<Cluster> find_clusters(const Surface& surface, const Fans& fans) {
  std::vector<Cluster> clusters;
  std::vector<bool> is_taken(surface.triangles.size(), false);
  for (Index start = 0; start < surface.points.size(); ++start) {
    std::vector<Index> front{start};
    for (std::size_t next = 0; next < front.size(); ++next) {
      const Index seed = front[next];
      if (std::ranges::all_of(fans.around(seed), [&](Index each) { return is_taken[each]; })) {
        continue;
      }
      clusters.push_back(grow_cluster(surface, fans, seed, is_taken, front));
    }
  }
  return clusters;
}

/// Splits recursively at the median of the longest axis.
void sort_into_tree(std::span<Cluster> clusters) {
  if (clusters.size() < 2) return;
  Bounds box;
  for (const Cluster& each : clusters) include(box, each.middle);
  std::ranges::sort(clusters, {}, [axis = longest_axis(box)](const Cluster& each) {
    return std::pair(each.middle[axis], each.triangles.front());
  });
  sort_into_tree(clusters.first(clusters.size() / 2));
  sort_into_tree(clusters.subspan(clusters.size() / 2));
}

void add_feature(FeatureKind kind, const Triangle& corners, Patch& patch) {
  std::vector<FeatureBlock>& blocks = patch.features[kind];
  if (blocks.empty() || blocks.back().count == kBlockSize) blocks.emplace_back();
  FeatureBlock& block = blocks.back();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto place = std::ranges::find(patch.points, corners[i]) - patch.points.begin();
    block.corners[i][block.count] = static_cast<std::uint8_t>(place);
  }
  ++block.count;
}

/// Lists the faces, vertices and neighbours of the patch at `index`, which has its triangles.
void connect_patch(Index index, const Fans& fans, std::span<const Index> patch_of, Patch& patch) {
  const auto add_once = [](Index item, std::vector<Index>& list) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
  };
  for (const Triangle& triangle : patch.triangles) {
    for (const Index corner : triangle) add_once(corner, patch.points);
    add_feature(kFaces, triangle, patch);
  }
  std::ranges::fill(patch.point_lanes, patch.points.back());
  std::ranges::copy(patch.points, patch.point_lanes.begin());
  for (const Index point : patch.points) {
    if (patch_of[fans.around(point).front()] == index) {
      add_feature(kVertices, {point, point, point}, patch);
    }
    for (const Index triangle : fans.around(point)) add_once(patch_of[triangle], patch.neighbours);
  }
}

}  // namespace

ContactMesh make_contact_mesh(Surface rest) {
  ContactMesh mesh{std::move(rest)};
  const auto& [points, triangles] = mesh.rest;
  const Fans fans(points.size(), triangles);
  mesh.edges = find_edges(mesh.rest, fans);
  mesh.piece_of = connected_pieces(points.size(), triangles);

  std::vector<Cluster> clusters = find_clusters(mesh.rest, fans);
  sort_into_tree(clusters);
  mesh.patches.resize(clusters.size());
  std::vector<Index> patch_of(triangles.size());
  for (Index index = 0; index < clusters.size(); ++index) {
    for (const Index triangle : clusters[index].triangles) {
      patch_of[triangle] = index;
      mesh.patches[index].triangles.push_back(triangles[triangle]);
    }
  }
  for (Index index = 0; index < clusters.size(); ++index) {
    connect_patch(index, fans, patch_of, mesh.patches[index]);
  }
  for (std::size_t i = 0; i < mesh.edges.size(); ++i) {
    const auto& [a, b, left, right] = mesh.edges[i];
    if (i > 0 && mesh.edges[i - 1].a == a && mesh.edges[i - 1].b == b) continue;
    add_feature(kEdges, {a, b, b}, mesh.patches[patch_of[left]]);
  }
  return mesh;
}

}  // namespace clothbake
