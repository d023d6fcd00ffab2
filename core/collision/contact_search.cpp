// Neighbouring patches are skipped while their normals agree, since a smooth stretch of cloth
// cannot touch itself: Provot, "Collision and self-collision handling in cloth model dedicated to
// design garments", 1997.
#include "core/collision/contact_search.h"

#include <algorithm>

#include "core/base/processor.h"

namespace clothbake {
namespace {

/// Two patches are smooth if their normals lie within about this many radians of each other.
constexpr float kWidestSmoothCone = 2.5F;

/// Metres by which a pair may overhang, or miss the gap, and still be listed.
constexpr float kListingMargin = 0.001F;

/// A thread takes this many patches at a time.
constexpr std::size_t kPatchesInRun = 4;

bool is_smooth(const ContactScene& scene, const PatchState& a, Index other) {
  const PatchState& b = scene.patches[other];
  return a.body == b.body &&
         a.spread + b.spread + glm::distance(a.axis, b.axis) < kWidestSmoothCone &&
         std::ranges::count(a.patch->neighbours, other - scene.bodies[a.body].first_patch) > 0;
}

template <class Visit>
void visit_patches(const ContactBody& body, const SweptBox& box, std::size_t node, Index first,
                   Index count, const Visit& visit) {
  if (!may_meet(box, body.boxes[node])) return;
  if (count == 1) return visit(first);
  visit_patches(body, box, 2 * node, first, count / 2, visit);
  visit_patches(body, box, 2 * node + 1, first + count / 2, count - count / 2, visit);
}

/// Holds the features of one patch that have a stray point.
struct StrayFeatures : OwnFeatures {
  Index patch = 0;
  SweptBox box;
};

/// Returns the mean normal of the strays' faces, and three ways across it that are evenly spread.
std::array<Vec3, OwnFeatures::kAxes> axes_for(const ContactScene& scene,
                                              const OwnFeatures& strays) {
  Vec3 sum(0);
  for (const auto& [a, b, c] : strays.features[kFaces]) {
    sum += area_vector(scene.before, {strays.points[a], strays.points[b], strays.points[c]});
  }
  const Vec3 normal = unit_or(sum, {0, 1, 0});
  // Garments are mostly meshed in rings and columns.
  const Vec3 level = unit_or(Vec3(normal.z, 0, -normal.x), {1, 0, 0});
  const Vec3 upright = glm::cross(normal, level);
  return {normal, level, upright, (level + upright) * 0.7071F};
}

void select_strays(const ContactScene& scene, Index patch, StrayFeatures& strays) {
  const PatchState& state = scene.patches[patch];
  strays.patch = patch;
  unsigned strayed = 0;
  for (std::size_t i = 0; i < state.patch->points.size(); ++i) {
    strays.points[i] = scene.bodies[state.body].first_point + state.patch->points[i];
    strayed |= unsigned{scene.has_strayed[strays.points[i]]} << i;
  }
  strays.used_points = 0;
  for (const FeatureKind kind : {kVertices, kEdges, kFaces}) {
    strays.features[kind].clear();
    for (const FeatureBlock& block : state.patch->features[kind]) {
      for (std::size_t lane = 0; lane < block.count; ++lane) {
        const PatchCorners corners = corners_of(block, lane);
        const unsigned used = 1U << corners[0] | 1U << corners[1] | 1U << corners[2];
        if ((used & strayed) == 0) continue;
        strays.features[kind].push_back(corners);
        strays.used_points |= used;
      }
    }
  }
  strays.axes = axes_for(scene, strays);
  const auto along_axes = [&axes = strays.axes](const BoxAxes& place) {
    const Vec3 point(place[0], place[1], place[2]);
    return BoxAxes{glm::dot(point, axes[0]), glm::dot(point, axes[1]), glm::dot(point, axes[2]),
                   glm::dot(point, axes[3])};
  };
  strays.box = strays.extent = {};
  for (unsigned left = strays.used_points; left != 0; left &= left - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(left));
    const SweptPoint& path = scene.paths[strays.points[i]];
    strays.along_axes[i] = {along_axes(path.start), along_axes(path.end)};
    strays.extent = merged(strays.extent, box_at(strays.along_axes[i]));
    strays.box = merged(strays.box, box_at(path));
  }
}

/// Finds the pairs of features with nearby boxes, for one thread.
class BoxSearch {
 public:
  explicit BoxSearch(const ContactScene& scene) : scene_(scene) {}

  void start_from(Index patch) { select_strays(scene_, patch, strays_); }

  /// Pairs the patch's stray features with those of `body` that come within `reach`. For
  /// `partners`, see `OtherPatch`.
  void search(const ContactBody& body, float reach, const std::array<std::size_t, 3>& partners) {
    for (std::vector<BoxPair>& list : pairs_) list.clear();
    const auto count = static_cast<Index>(body.mesh->patches.size());
    visit_patches(body, widened(strays_.box, reach), 1, body.first_patch, count, [&](Index index) {
      const PatchState& other = scene_.patches[index];
      const bool is_found_from_there =
          index < strays_.patch && other.strays == other.patch->points.size();
      if (is_found_from_there || is_smooth(scene_, scene_.patches[strays_.patch], index)) return;
      const bool is_own = other.body == scene_.patches[strays_.patch].body;
      add_box_pairs(strays_, {*other.patch, index, body.first_point, is_own, partners},
                    scene_.paths, reach, pairs_);
    });
  }

  /// Returns the pairs that the last search found for the patch's features of one kind.
  [[nodiscard]] std::vector<BoxPair>& pairs(FeatureKind kind) { return pairs_[kind]; }

  /// Returns whether a point of the pair can move, and it is not also found from its other side.
  [[nodiscard]] bool counts(const BoxPair& pair) const {
    const auto can_move = [&](Index point) { return scene_.inverse_masses[point] > 0; };
    const auto has_strayed = [&](Index point) { return scene_.has_strayed[point] != 0; };
    return (std::ranges::any_of(pair.own, can_move) || std::ranges::any_of(pair.other, can_move)) &&
           (std::tie(strays_.patch, pair.own) < std::tie(pair.other_patch, pair.other) ||
            std::ranges::none_of(pair.other, has_strayed));
  }

 private:
  const ContactScene& scene_;
  StrayFeatures strays_;
  std::array<std::vector<BoxPair>, 3> pairs_;
};

/// Returns how near, in metres, the paths of two features of these bodies come if they are listed.
float listing_reach(const ContactBody& cloth, const ContactBody& met) {
  return std::max(material_between(cloth, met).thickness + kListingMargin,
                  is_collider(met) ? kPathTolerance : 2 * kPathTolerance);
}

/// Returns for each cloth the bodies that it collides with and that its box comes near.
std::vector<std::vector<Index>> bodies_near_cloths(const ContactScene& scene) {
  std::vector<std::vector<Index>> near(scene.bodies.size());
  for (Index cloth = 0; cloth < near.size(); ++cloth) {
    const ContactBody& own = scene.bodies[cloth];
    for (Index other = 0; other < near.size() && !is_collider(own); ++other) {
      const ContactBody& met = scene.bodies[other];
      if (may_collide(scene, cloth, other) &&
          may_meet(widened(own.boxes[1], listing_reach(own, met)), met.boxes[1])) {
        near[cloth].push_back(other);
      }
    }
  }
  return near;
}

/// Calls `add(search, body, other, found)` for each patch with strays and each body that it
/// collides with. Returns all that was found, in an order that does not depend on the threads.
template <class Found, class Add>
std::vector<Found> search_from_strays(const ContactScene& scene, const Add& add) {
  std::vector<Index> patches;
  for (Index index = 0; index < scene.patches.size(); ++index) {
    if (scene.patches[index].strays > 0) patches.push_back(index);
  }
  const std::vector<std::vector<Index>> near = bodies_near_cloths(scene);
  std::vector<std::vector<Found>> found((patches.size() + kPatchesInRun - 1) / kPatchesInRun);
#pragma omp parallel if (threads_for(found.size(), 1) > 1)
  {
    BoxSearch search(scene);
#pragma omp for schedule(dynamic)
    for (std::size_t run = 0; run < found.size(); ++run) {
      const std::size_t end = std::min(patches.size(), (run + 1) * kPatchesInRun);
      for (std::size_t i = run * kPatchesInRun; i < end; ++i) {
        search.start_from(patches[i]);
        const Index body = scene.patches[patches[i]].body;
        for (const Index other : near[body]) add(search, body, other, found[run]);
      }
    }
  }
  std::size_t count = 0;
  for (const std::vector<Found>& each : found) count += each.size();
  std::vector<Found> all;
  all.reserve(count);
  for (const std::vector<Found>& each : found) all.insert(all.end(), each.begin(), each.end());
  return all;
}

void add_feature_pairs(const ContactScene& scene, const ContactBody& own, const ContactBody& met,
                       BoxSearch& search, std::vector<FeaturePair>& found) {
  const ContactMaterial material = material_between(own, met);
  const bool meets_collider = is_collider(met);
  const float reach = listing_reach(own, met);
  search.search(met, reach, {kFaces, kEdges, kVertices});
  for (const FeatureKind kind : {kVertices, kEdges, kFaces}) {
    std::vector<BoxPair>& pairs = search.pairs(kind);
    keep_touching(kind, scene.paths, reach, kind == kEdges ? kPathTolerance : reach, pairs);
    for (const BoxPair& each : pairs) {
      if (!search.counts(each)) continue;
      found.push_back({pair_points(kind, each),
                       material,
                       kind == kEdges ? PairKind::kEdgeEdge : PairKind::kVertexFace,
                       {meets_collider && kind == kFaces, meets_collider && kind != kFaces}});
    }
  }
}

/// Sets where the crossing's edge passes through its face, and returns false if it does not.
bool locate(std::span<const Vec3> points, Crossing& crossing) {
  const auto& [a, b, c] = crossing.face;
  const Vec3 normal = area_vector(points, crossing.face);
  const Vec3& from = points[crossing.ends[0]];
  const Vec3& to = points[crossing.ends[1]];
  const float from_height = glm::dot(from - points[a], normal);
  const float to_height = glm::dot(to - points[a], normal);
  if ((from_height < 0) == (to_height < 0)) return false;
  crossing.along = from_height / (from_height - to_height);
  const Vec3 place = glm::mix(from, to, crossing.along);
  const auto share = [&](Index first, Index second) {
    return glm::dot(glm::cross(points[first] - place, points[second] - place), normal);
  };
  const Vec3 shares(share(b, c), share(c, a), share(a, b));
  const float sum = shares.x + shares.y + shares.z;
  if (!(shares.x >= 0 && shares.y >= 0 && shares.z >= 0 && std::isnormal(sum))) return false;
  crossing.weights = shares / sum;
  return true;
}

void add_crossings(const ContactScene& scene, Index body, Index other, BoxSearch& search,
                   std::vector<Crossing>& found) {
  for (const FeatureKind kind : {kEdges, kFaces}) {
    for (const BoxPair& each : search.pairs(kind)) {
      Crossing crossing = kind == kEdges
                              ? Crossing{{body, other}, {each.own[0], each.own[1]}, each.other}
                              : Crossing{{other, body}, {each.other[0], each.other[1]}, each.own};
      if (locate(scene.before, crossing) && search.counts(each)) found.push_back(crossing);
    }
  }
}

}  // namespace

ContactMaterial material_between(const ContactBody& a, const ContactBody& b) {
  if (is_collider(a) || is_collider(b)) return is_collider(a) ? a.material : b.material;
  const float both = a.material.thickness + b.material.thickness;
  return {&a == &b ? std::min(both, a.fold_gap) : both,
          std::max(a.material.friction, b.material.friction)};
}

std::vector<FeaturePair> find_feature_pairs(const ContactScene& scene) {
  return search_from_strays<FeaturePair>(
      scene, [&](BoxSearch& search, Index body, Index other, std::vector<FeaturePair>& found) {
        add_feature_pairs(scene, scene.bodies[body], scene.bodies[other], search, found);
      });
}

std::vector<Crossing> find_crossings(const ContactScene& scene) {
  return search_from_strays<Crossing>(
      scene, [&](BoxSearch& search, Index body, Index other, std::vector<Crossing>& found) {
        search.search(scene.bodies[other], 0, {kFaces + 1, kFaces, kEdges});
        add_crossings(scene, body, other, search, found);
      });
}

}  // namespace clothbake
