#include "core/collision/rest_relations.h"

#include <algorithm>

#include "core/collision/contact_search.h"
#include "core/geometry/ray.h"
#include "core/geometry/surface_distance.h"

namespace clothbake {
namespace {

/// Metres. Surfaces further apart than this in the bind shape do not lie on each other.
constexpr float kWidestLayerGap = 0.1F;
constexpr std::size_t kLayerSamples = 2000;

/// Two layers have an order if the votes for one side outnumber the others by this share of all.
constexpr float kLeastMajority = 0.7F;

/// The cosine of the steepest angle at which cloth counts as sunk into a collider, and not as
/// passing through it.
constexpr float kSteepestSinking = 0.5F;

ContactScene scene_at_rest(std::span<const ContactBody> bodies) {
  ContactScene scene;
  for (const ContactBody& body : bodies) add_body(body, body.mesh->rest.points, {}, scene);
  refit_boxes(scene);
  return scene;
}

void mark_modelled_in(const ContactScene& scene, const Crossing& crossing,
                      std::span<RestRelations* const> relations) {
  const auto mark = [&](Index index, std::span<const Index> points) {
    const ContactBody& body = scene.bodies[index];
    std::vector<bool>& flags = relations[index]->is_modelled_in;
    flags.resize(body.mesh->rest.points.size(), false);
    for (const Index point : points) flags[point - body.first_point] = true;
  };
  mark(crossing.bodies[0], crossing.ends);
  mark(crossing.bodies[1], crossing.face);
}

/// Returns, for each other piece of `other` that lies on a line through `point` of `own`, its
/// nearest distance, negated if the point is behind it.
std::map<Index, float> pieces_along(const ContactMesh& own, Index point, const Vec3& normal,
                                    const ContactMesh& other, const TriangleTree& tree) {
  std::map<Index, float> nearest;
  const std::vector<Vec3>& points = other.rest.points;
  for (const float sign : {1.0F, -1.0F}) {
    const Ray ray{own.rest.points[point], normal * sign};
    first_hit_within(ray, kWidestLayerGap, tree, points, [&](const Triangle& each) {
      const Index piece = other.piece_of[each[0]];
      const float cosine = glm::dot(unit_or(area_vector(points, each), Vec3(0)), ray.direction);
      if ((&own == &other && piece == own.piece_of[point]) || std::abs(cosine) < 0.5F) return false;
      const float distance = first_hit(ray, points, {&each, 1});
      float& known = nearest.try_emplace(piece, kInfinity).first->second;
      if (distance < std::abs(known)) known = std::copysign(distance, -cosine);
      return false;
    });
  }
  return nearest;
}

void add_layer_sides(const ContactMesh& own, const ContactMesh& other, Index other_label,
                     RestRelations& relations) {
  const bool is_one_piece = std::ranges::max(own.piece_of) == 0;
  if ((&own == &other && is_one_piece) ||
      !overlap(grown(bounds_of(own.rest.points), kWidestLayerGap), bounds_of(other.rest.points))) {
    return;
  }
  const TriangleTree tree(other.rest.points, other.rest.triangles);
  const std::vector<Vec3> normals = point_normals(own.rest.points, own.rest.triangles);
  std::map<std::tuple<Index, Index, Index>, glm::vec2> votes;  // Their sum and their number.
  const auto stride = static_cast<Index>(normals.size() / kLayerSamples + 1);
  for (Index point = 0; point < normals.size(); point += stride) {
    for (const auto& [piece, distance] : pieces_along(own, point, normals[point], other, tree)) {
      votes.try_emplace({own.piece_of[point], other_label, piece}, 0).first->second +=
          glm::vec2(std::copysign(1.0F, distance), 1);
    }
  }
  for (const auto& [key, vote] : votes) {
    if (std::abs(vote.x) >= kLeastMajority * vote.y) {
      relations.layer_sides[key] = std::copysign(1.0F, vote.x);
    }
  }
}

/// Makes the collider two-sided where it hangs over the cloth down to an open border, as a jacket
/// does over a skirt. A limb that sticks out through the cloth has no such border.
void find_covering(const ContactMesh& cloth, const ContactMesh& collider,
                   RestRelations& relations) {
  const auto& [points, triangles] = collider.rest;
  const Bounds near = grown(bounds_of(cloth.rest.points), kWidestLayerGap);
  if (relations.is_one_sided.empty() || !overlap(near, bounds_of(points))) return;
  const TriangleTree cloth_tree(cloth.rest.points, cloth.rest.triangles);
  const TriangleTree own_tree(points, triangles);
  const std::vector<Vec3> normals = point_normals(points, triangles);
  std::vector<bool> covers(points.size(), false);
  for (Index point = 0; point < points.size(); ++point) {
    const Ray ray{points[point], -normals[point]};
    const float depth = first_hit_within(ray, kWidestLayerGap, cloth_tree, cloth.rest.points,
                                         [](const Triangle&) { return true; });
    covers[point] =
        std::isfinite(depth) &&
        !std::isfinite(first_hit_within(ray, depth, own_tree, points, [&](const Triangle& each) {
          return std::ranges::count(each, point) == 0;
        }));
  }
  std::vector<Triangle> links;
  for (const Edge& edge : collider.edges) {
    if (covers[edge.a] && covers[edge.b]) links.push_back({edge.a, edge.b, edge.b});
  }
  const std::vector<Index> region_of = connected_pieces(points.size(), links);
  std::vector<bool> has_border(points.size(), false);
  for (const Edge& edge : collider.edges) {
    if (edge.right == kNoIndex && covers[edge.a]) has_border[region_of[edge.a]] = true;
  }
  for (std::size_t point = 0; point < points.size(); ++point) {
    covers[point] = has_border[region_of[point]];
  }
  if (std::ranges::count(covers, true) == 0) return;
  // The cloth also sags and swings a little past what covers it in the bind shape.
  const std::vector<float> distances = surface_distances(collider.rest, covers).distance;
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (distances[point] <= kWidestLayerGap) relations.is_one_sided[point] = false;
  }
}

std::vector<float> distal_distances(const ContactBody& cloth, const Surface& collider) {
  Bounds pins;
  for (std::size_t point = 0; point < cloth.inverse_masses.size(); ++point) {
    if (cloth.inverse_masses[point] == 0) include(pins, cloth.mesh->rest.points[point]);
  }
  if (pins.min.x > pins.max.x) return {};
  const auto nearest = std::ranges::min_element(collider.points, {}, [&](const Vec3& point) {
    return squared_length(point - (pins.min + pins.max) / 2.0F);
  });
  std::vector<bool> is_source(collider.points.size(), false);
  is_source[static_cast<std::size_t>(nearest - collider.points.begin())] = true;
  std::vector<float> distances = surface_distances(collider, is_source).distance;
  std::ranges::replace(distances, kInfinity, 0.0F);
  return distances;
}

}  // namespace

void relate_cloths(std::span<const ContactBody> cloths, std::span<RestRelations* const> relations) {
  for (Index index = 0; index < cloths.size(); ++index) *relations[index] = {.label = index};
  const ContactScene scene = scene_at_rest(cloths);
  for (const Crossing& each : find_crossings(scene)) mark_modelled_in(scene, each, relations);
  for (Index own = 0; own < cloths.size(); ++own) {
    for (Index other = 0; other < cloths.size(); ++other) {
      if (!may_collide(scene, own, other)) continue;
      add_layer_sides(*cloths[own].mesh, *cloths[other].mesh, other, *relations[own]);
    }
  }
}

void relate_collider(ContactBody cloth, const ContactBody& collider, bool eases_out,
                     RestRelations& of_cloth, RestRelations& of_collider) {
  of_collider.distal = distal_distances(cloth, collider.mesh->rest);
  if (!overlap(grown(bounds_of(cloth.mesh->rest.points), kWidestLayerGap),
               bounds_of(collider.mesh->rest.points))) {
    return;
  }
  find_covering(*cloth.mesh, *collider.mesh, of_collider);
  cloth.fold_gap = 0;
  const ContactScene scene = scene_at_rest(std::array{cloth, collider});
  for (const Crossing& each : find_crossings(scene)) {
    const float cosine =
        glm::dot(unit_or(area_vector(scene.rest, each.face), Vec3(0)), scene.normals[each.ends[0]]);
    const bool has_front = scene.normals[each.face[0]] != Vec3(0);
    if (!eases_out || !has_front || std::abs(cosine) < kSteepestSinking) {
      mark_modelled_in(scene, each, std::array{&of_cloth, &of_collider});
    }
  }
}

}  // namespace clothbake
