#include "core/scene/resample.h"

#include <map>
#include <numeric>

namespace clothbake {
namespace {

template <class Value>
std::vector<Value> blended(const std::vector<Value>& values, std::span<const SurfacePoint> places) {
  std::vector<Value> result;
  if (values.empty()) return result;
  result.reserve(places.size());
  for (const SurfacePoint& place : places) result.push_back(value_at(place, values));
  return result;
}

Shape blended(const Shape& shape, std::span<const SurfacePoint> places) {
  return {blended(shape.positions, places), blended(shape.normals, places),
          blended(shape.tangents, places)};
}

/// Interpolates an attribute. A corner with zero weight is skipped, since its value may be
/// infinite.
Attribute blended(const Attribute& source, std::span<const SurfacePoint> places) {
  Attribute attribute = source;
  attribute.values.assign(places.size() * source.channels, 0.0F);
  for (std::size_t i = 0; i < attribute.values.size(); ++i) {
    const SurfacePoint& place = places[i / source.channels];
    for (int corner = 0; corner < 3; ++corner) {
      if (place.weights[corner] == 0) continue;
      const Index vertex = place.corners[static_cast<std::size_t>(corner)];
      attribute.values[i] +=
          place.weights[corner] * source.values[vertex * source.channels + i % source.channels];
    }
  }
  return attribute;
}

void blend_influences(const Mesh& mesh, std::span<const SurfacePoint> places, Mesh& result) {
  std::vector<std::map<Index, float>> sums(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      for (const auto& [joint, weight] :
           influences_of(mesh, places[i].corners[static_cast<std::size_t>(corner)])) {
        if (weight * places[i].weights[corner] > 0) {
          sums[i][joint] += weight * places[i].weights[corner];
        }
      }
    }
    result.influences_per_vertex = std::max(result.influences_per_vertex, sums[i].size());
  }
  for (const std::map<Index, float>& own : sums) {
    float total = 0.0F;
    for (const auto& [joint, weight] : own) total += weight;
    for (const auto& [joint, weight] : own) result.influences.push_back({joint, weight / total});
    result.influences.resize(result.influences.size() + result.influences_per_vertex - own.size());
  }
}

}  // namespace

Mesh resample(const Mesh& mesh, std::span<const SurfacePoint> places) {
  Mesh result{.shape = blended(mesh.shape, places),
              .rest_weights = blended(mesh.rest_weights, places),
              .morph_names = mesh.morph_names,
              .linear_weights = blended(mesh.linear_weights, places)};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Index nearest = heaviest_corner(places[i]);
    for (const auto list : {&Shape::normals, &Shape::tangents}) {
      if ((mesh.shape.*list).empty()) continue;
      (result.shape.*list)[i] = unit_or((result.shape.*list)[i], (mesh.shape.*list)[nearest]);
    }
    if (!mesh.tangent_signs.empty()) result.tangent_signs.push_back(mesh.tangent_signs[nearest]);
  }
  blend_influences(mesh, places, result);
  for (const Shape& target : mesh.morph_targets) {
    result.morph_targets.push_back(blended(target, places));
  }
  for (const Attribute& attribute : mesh.attributes) {
    result.attributes.push_back(blended(attribute, places));
  }
  return result;
}

Mesh subdivided(const Mesh& mesh, Subdivision& subdivision) {
  std::vector<Index> primitive_of;
  std::vector<Primitive> primitives = mesh.primitives;
  for (Index index = 0; index < primitives.size(); ++index) {
    primitive_of.insert(primitive_of.end(), primitives[index].vertex_count, index);
    primitives[index].vertex_count = primitives[index].triangle_count = 0;
  }
  const std::vector<SurfacePoint> unsorted = std::move(subdivision.vertices);
  const auto owner = [&](Index vertex) { return primitive_of[unsorted[vertex].corners[0]]; };
  for (Index vertex = 0; vertex < unsorted.size(); ++vertex) {
    ++primitives[owner(vertex)].vertex_count;
  }
  for (const Triangle& triangle : subdivision.triangles) {
    ++primitives[owner(triangle[0])].triangle_count;
  }
  for (std::size_t i = 1; i < primitives.size(); ++i) {
    primitives[i].first_vertex = primitives[i - 1].first_vertex + primitives[i - 1].vertex_count;
    primitives[i].first_triangle =
        primitives[i - 1].first_triangle + primitives[i - 1].triangle_count;
  }

  std::vector<Index> order(unsorted.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, owner);
  std::vector<Index> place_of(order.size());
  subdivision.vertices.clear();
  for (const Index vertex : order) {
    place_of[vertex] = static_cast<Index>(subdivision.vertices.size());
    subdivision.vertices.push_back(unsorted[vertex]);
  }
  for (Triangle& triangle : subdivision.triangles) {
    for (Index& corner : triangle) corner = place_of[corner];
  }

  Mesh result = resample(mesh, subdivision.vertices);
  result.triangles = subdivision.triangles;
  result.primitives = std::move(primitives);
  if (mesh.control_points.empty()) return result;
  result.control_point_count = mesh.control_point_count;
  for (const Index vertex : order) {
    const bool is_old = vertex < vertex_count(mesh);
    result.control_points.push_back(is_old ? mesh.control_points[vertex]
                                           : result.control_point_count++);
  }
  return result;
}

Mesh with_heaviest_influences(Mesh mesh, std::size_t count) {
  count = std::min(count, mesh.influences_per_vertex);
  std::vector<Influence> kept;
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    std::vector<Influence> own = heaviest_first(influences_of(mesh, vertex));
    own.resize(count);
    float total = 0.0F;
    for (const Influence& each : own) total += each.weight;
    for (const auto& [joint, weight] : own) kept.push_back({joint, total > 0 ? weight / total : 0});
  }
  mesh.influences = std::move(kept);
  mesh.influences_per_vertex = count;
  return mesh;
}

}  // namespace clothbake
