#include "core/autosetup/piece_roles.h"

#include "core/base/cancellation.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/seams.h"
#include "core/maps/pin_detection.h"

namespace clothbake {
namespace {

// Lengths are shares of the character's height.
constexpr float kWidestBorder = 0.05F;
constexpr float kSmallPiece = 0.15F;  ///< A smaller piece is a trim of whatever it touches.
constexpr float kTrimShare = 0.7F;    ///< The share of a trim's points that lie on its carrier.

constexpr std::size_t kTrimSamples = 60;

struct PieceSize {
  std::vector<Index> points;
  Bounds bounds;
  float area = 0.0F;
};

std::map<Index, PieceSize> measure_pieces(const CharacterSurface& character) {
  std::map<Index, PieceSize> pieces;
  for (Index point = 0; point < character.piece_at.size(); ++point) {
    if (character.area_at[point] == 0) continue;
    PieceSize& piece = pieces[character.piece_at[point]];
    piece.points.push_back(point);
    include(piece.bounds, character.surface.points[point]);
    piece.area += character.area_at[point];
  }
  return pieces;
}

/// Returns the border points of each piece that run along another piece and reach up to its top.
std::vector<bool> points_on_props(const CharacterSurface& character,
                                  const std::map<Index, PieceSize>& pieces) {
  const Surface& surface = character.surface;
  const TriangleTree tree(surface.points, surface.triangles);
  std::vector<bool> touches = border_points(surface);
  for (const auto& [label, piece] : pieces) {
    for (const Index point : piece.points) {
      touches[point] =
          touches[point] &&
          nearest_where(tree, surface.points, surface.points[point],
                        0.008F * diagonal(piece.bounds), [&](const Triangle& each) {
                          return character.piece_at[each[0]] != character.piece_at[point];
                        });
    }
  }
  std::vector<Triangle> links;
  for (const Edge& edge : find_edges(surface)) {
    if (touches[edge.a] && touches[edge.b]) links.push_back({edge.a, edge.b, edge.b});
  }
  const std::vector<Index> run_of = connected_pieces(touches.size(), links);
  std::map<Index, Bounds> runs;
  for (const auto& [a, b, same] : links) {
    for (const Index end : {a, b}) include(runs[run_of[end]], surface.points[end]);
  }
  for (Index point = 0; point < touches.size(); ++point) {
    if (!touches[point]) continue;
    const Bounds& run = runs[run_of[point]];
    const Bounds& piece = pieces.at(character.piece_at[point]).bounds;
    touches[point] = diagonal(run) > 0.2F * diagonal(piece) &&
                     run.max.y >= glm::mix(piece.min.y, piece.max.y, 0.9F);
  }
  return touches;
}

/// `carrier_of(point, reach)` is the nearest place on a piece that is large enough to carry this
/// one.
template <class CarrierOf>
bool is_trim(const PieceSize& piece, float size, const std::vector<bool>& worn, bool of_other_node,
             const CarrierOf& carrier_of) {
  const bool is_small = diagonal(piece.bounds) < kSmallPiece * size;
  // The test looks at a sample, since most pieces fail it and some are very large.
  const std::size_t stride = piece.points.size() / kTrimSamples + 1;
  float sampled = 0.0F;
  float lying = 0.0F;
  float bordering = 0.0F;
  for (std::size_t i = 0; i < piece.points.size(); i += stride) {
    ++sampled;
    const bool may_be_border = !is_small && bordering + 1 == sampled;
    const std::optional<SurfacePoint> carrier =
        carrier_of(piece.points[i], may_be_border ? kWidestBorder : kTrimGap);
    if (!carrier) continue;
    const bool is_loose = !worn[piece.points[i]] && !worn[carrier->corners[0]];
    if (is_loose) ++bordering;
    // A large piece of another node that lies on the body is a garment in its own right.
    const bool may_be_trim = is_loose || is_small || !of_other_node;
    if (may_be_trim && carrier->distance < kTrimGap * size) ++lying;
  }
  const bool is_border = bordering == sampled && lying >= 0.2F * sampled;
  return lying > 0 && (is_small || is_border || lying >= kTrimShare * sampled);
}

/// Trees of the triangles of ever fewer of the largest pieces, so that a piece among thousands of
/// its like need not search them for a larger one.
class CarrierTrees {
 public:
  CarrierTrees(const CharacterSurface& character, std::span<const float> piece_areas)
      : surface_(character.surface) {
    for (const Triangle& each : surface_.triangles) {
      areas_.push_back(piece_areas[character.piece_at[each[0]]]);
    }
    descending_ = areas_;
    std::ranges::sort(descending_, std::greater());
  }

  /// Returns a tree that has all pieces of more than `area`, and perhaps others.
  const TriangleTree& of_pieces_over(float area) {
    std::size_t count = descending_.size();
    while (count >= kFewestSorted && descending_[count / 8] <= area) count /= 8;
    if (const auto found = trees_.find(count); found != trees_.end()) return found->second;
    std::vector triangles{surface_.triangles.front()};  // A tree may not be empty.
    for (std::size_t i = 1; i < areas_.size(); ++i) {
      if (count == areas_.size() || areas_[i] > descending_[count]) {
        triangles.push_back(surface_.triangles[i]);
      }
    }
    return trees_.try_emplace(count, surface_.points, triangles).first->second;
  }

 private:
  static constexpr std::size_t kFewestSorted = 4096;

  const Surface& surface_;
  std::vector<float> areas_;  ///< For each triangle, the area of its piece.
  std::vector<float> descending_;
  std::map<std::size_t, TriangleTree> trees_;
};

}  // namespace

std::map<Index, SurfacePoint> find_trims(const CharacterSurface& character, float size,
                                         const std::vector<bool>& worn) {
  const std::map<Index, PieceSize> pieces = measure_pieces(character);
  const std::vector<Vec3>& points = character.surface.points;
  std::vector<float> piece_areas(points.size(), 0.0F);
  for (const auto& [label, piece] : pieces) piece_areas[label] = piece.area;
  CarrierTrees trees(character, piece_areas);

  std::map<Index, SurfacePoint> trims;
  const auto add_if_trim = [&](const PieceSize& piece, bool of_other_node) {
    const TriangleTree& tree = trees.of_pieces_over(3 * piece.area);
    const auto carrier_of = [&](Index point, float reach) {
      return nearest_where(tree, points, points[point], reach * size, [&](const Triangle& each) {
        return piece_areas[character.piece_at[each[0]]] > 3 * piece.area &&
               of_other_node == (character.node_at[each[0]] != character.node_at[point]);
      });
    };
    if (!is_trim(piece, size, worn, of_other_node, carrier_of)) return false;
    for (const Index point : piece.points) {
      // A search costs with its reach, and most points are near.
      std::optional<SurfacePoint> carrier = carrier_of(point, kTrimGap);
      if (!carrier) carrier = carrier_of(point, 2 * kSmallPiece);
      if (carrier) trims[point] = *carrier;
    }
    return true;
  };
  for (const auto& [label, piece] : pieces) {
    throw_if_cancelled();
    if (std::ranges::all_of(piece.points, [&](Index point) { return worn[point]; })) continue;
    if (!add_if_trim(piece, false)) add_if_trim(piece, true);
  }
  return trims;
}

std::vector<bool> fastened_points(const CharacterSurface& character, const Vec3& axis,
                                  bool hangs_from_props) {
  const std::size_t count = character.surface.points.size();
  std::vector<bool> fastened =
      attached_points(character.surface, std::vector<bool>(count, false), axis);
  if (!hangs_from_props) return fastened;
  const std::map<Index, PieceSize> pieces = measure_pieces(character);
  const std::vector<bool> on_props = points_on_props(character, pieces);
  for (const auto& [label, piece] : pieces) {
    if (std::ranges::none_of(piece.points, [&](Index point) { return on_props[point]; })) continue;
    for (const Index point : piece.points) fastened[point] = on_props[point];
  }
  return fastened;
}

}  // namespace clothbake
