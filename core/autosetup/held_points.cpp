#include "core/autosetup/held_points.h"

#include "core/autosetup/piece_roles.h"
#include "core/autosetup/worn_points.h"
#include "core/base/cancellation.h"
#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

/// Returns for each piece, by its label, the height of its highest point that `is_marked`.
std::vector<float> highest_marked(const CharacterSurface& character,
                                  const std::vector<bool>& is_marked) {
  std::vector<float> heights(is_marked.size(), -kInfinity);
  for (Index point = 0; point < is_marked.size(); ++point) {
    float& top = heights[character.piece_at[point]];
    if (is_marked[point]) top = std::max(top, character.surface.points[point].y);
  }
  return heights;
}

/// Adds the worn and the covered points. Hair that the scalp wears, and a sleeve that the arm
/// wears, need no other fastening; their borders would pass for a neck opening.
void hold_worn_points(const CharacterSurface& character, const BodyLandmarks& body,
                      const WornPoints& on_body, HeldPoints& held) {
  const std::vector<float> worn_up_to = highest_marked(character, on_body.worn());
  for (Index point = 0; point < held.is_held.size(); ++point) {
    throw_if_cancelled();
    const BodyRegion region = body.region_at[point];
    const float top = worn_up_to[character.piece_at[point]];
    const bool hangs_from_worn =
        is_of_arm(region) ? top > -kInfinity
                          : region == BodyRegion::kHead && top > character.surface.points[point].y;
    held.is_held[point] = on_body.worn()[point] || (held.is_held[point] && !hangs_from_worn) ||
                          on_body.is_covered(point, held.trims);
  }
}

/// Frees the small held spots far down a hanging piece. They are where it was modelled touching the
/// body, and would nail its hem in place.
void free_stray_spots(const CharacterSurface& character, const BodyLandmarks& body,
                      std::vector<bool>& is_held) {
  std::vector<Triangle> links;
  for (const Edge& edge : find_edges(character.surface)) {
    if (is_held[edge.a] && is_held[edge.b]) links.push_back({edge.a, edge.b, edge.b});
  }
  const std::vector<Index> spot_at = connected_pieces(is_held.size(), links);
  const std::vector<float> held_up_to = highest_marked(character, is_held);
  std::vector<float> free_areas(is_held.size(), 0.0F);
  std::vector<float> spot_areas(is_held.size(), 0.0F);
  for (Index point = 0; point < is_held.size(); ++point) {
    const Index piece = character.piece_at[point];
    const BodyRegion region = body.region_at[point];
    const bool must_stay =
        region == BodyRegion::kHand || region == BodyRegion::kFoot ||
        character.surface.points[point].y > held_up_to[piece] - 0.1F * body.height;
    (is_held[point] ? spot_areas[spot_at[point]] : free_areas[piece]) += character.area_at[point];
    if (is_held[point] && must_stay) spot_areas[spot_at[point]] = kInfinity;
  }
  for (Index point = 0; point < is_held.size(); ++point) {
    if (spot_areas[spot_at[point]] < 0.1F * free_areas[character.piece_at[point]]) {
      is_held[point] = false;
    }
  }
}

/// Holds the cloth that another piece of its mesh hangs from without being sewn to it, as a skirt's
/// lower tier may. That piece is pinned to the skin, and so the two would tear apart.
void hold_under_tiers(const CharacterSurface& character, const BodyLandmarks& body,
                      const std::vector<bool>& fastened, HeldPoints& held) {
  const std::vector<Vec3>& points = character.surface.points;
  const TriangleTree tree(points, character.surface.triangles);
  const std::vector<bool> was_held = held.is_held;
  for (Index point = 0; point < points.size(); ++point) {
    if (!fastened[point] || !was_held[point] || held.trims.contains(point)) continue;
    const std::optional<SurfacePoint> support = nearest_where(
        tree, points, points[point], kTrimGap * body.height, [&](const Triangle& each) {
          return character.piece_at[each[0]] != character.piece_at[point] &&
                 character.node_at[each[0]] == character.node_at[point];
        });
    if (support) held.is_held[heaviest_corner(*support)] = true;
  }
}

}  // namespace

HeldPoints find_held_points(const CharacterSurface& character,
                            const std::optional<BodyLandmarks>& body, const Vec3& axis,
                            bool hangs_from_props) {
  const std::vector<bool> fastened = fastened_points(character, axis, hangs_from_props);
  HeldPoints held{fastened, {}};
  if (body) {
    const WornPoints on_body(character, *body);
    held.trims = find_trims(character, body->height, on_body.worn());
    hold_worn_points(character, *body, on_body, held);
    free_stray_spots(character, *body, held.is_held);
    hold_under_tiers(character, *body, fastened, held);
  } else {
    held.trims = find_trims(character, diagonal(bounds_of(character.surface.points)),
                            std::vector<bool>(held.is_held.size(), false));
  }
  for (const auto& [point, carrier] : held.trims) held.is_held[point] = true;
  return held;
}

}  // namespace clothbake
