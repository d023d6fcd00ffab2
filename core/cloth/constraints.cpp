#include "core/cloth/constraints.h"

#include <algorithm>
#include <bit>

namespace clothbake {
namespace {

/// A triangle thinner than this share of its base has no direction to bend from.
constexpr double kThinnest = 1e-3;

/// The largest fraction of its error that a hinge corrects at once. It is solved only every third
/// substep, and its neighbours correct the same error, so a larger value makes flat cloth flutter.
constexpr double kLargestShare = 0.25;

/// One triangle of a hinge, seen from the shared edge.
struct Wing {
  double along = 0.0;   ///< Where the tip's foot is: 0 at the edge's start, 1 at its end.
  double height = 0.0;  ///< Metres.
  DVec3 outward{0.0};   ///< From the foot to the tip, at unit length.
};

Wing make_wing(const DVec3& edge, const DVec3& tip) {
  const double along = glm::dot(tip, edge) / glm::dot(edge, edge);
  const DVec3 rise = tip - edge * along;
  const double height = glm::length(rise);
  return {along, height, rise / height};
}

/// Returns the fraction of its error that a hinge would have to correct each time it is solved, if
/// hinges did not interact.
double ideal_share(const Hinge& hinge, double substep) {
  return kCovers * substep * substep * hinge.stiffness * hinge.mobility;
}

/// Returns the greatest stiffness at which a hinge is stable. One that is folded at rest also
/// pushes along its wings, and flutters if it does so harder than their edges resist. The factor
/// was fitted to pleated, elastic skirts.
double strongest_hinge(const Hinge& hinge, const QuadConstraints<float>& quad, double modulus,
                       double wing_area) {
  double weakest = std::numeric_limits<double>::infinity();
  for (const std::size_t tip : {2U, 3U}) {
    const double height = 1 / (tip == 2 ? hinge.left : hinge.right);
    double resistance = 0.0;
    for (std::size_t edge = 0; edge < kQuadEdges.size(); ++edge) {
      if (kQuadEdges[edge][0] != tip && kQuadEdges[edge][1] != tip) continue;
      const double squared_sine = height * height / quad.rest_squared[edge];
      resistance += modulus * wing_area * squared_sine * squared_sine;
    }
    weakest = std::min(weakest, resistance);
  }
  const double fold = hinge.sine * hinge.sine * quad.rest_squared.back();
  return 0.02 * weakest / std::max(fold, 1e-12);
}

/// Packs two numbers into one float, each to within 0.4 %. The float itself is the first number,
/// and its lower 16 bits, shifted up, are the second.
float paired(double first, double second) {
  const auto bits = [](double number) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::clamp(number, 1e-30, 1e30)));
  };
  const std::uint32_t lower = (bits(second) + 0x8000U) >> 16U;
  return std::bit_cast<float>(((bits(first) + 0x8000U - lower) & 0xFFFF'0000U) | lower);
}

/// Returns constraints with the quad's rest lengths, which are 0 for the edges that it lacks.
QuadConstraints<float> with_rest_lengths(const Quad& quad, const RestState& rest) {
  QuadConstraints<float> constraints{};
  for (std::size_t edge = 0; edge < kQuadEdges.size(); ++edge) {
    const auto [from, to] = kQuadEdges[edge];
    if (quad[to] == kNoIndex) continue;
    constraints.rest_squared[edge] =
        squared_length(rest.points[quad[to]] - rest.points[quad[from]]);
  }
  return constraints;
}

/// Sets the yields of each edge that can move to `yields_of(edge, squared length, mobility)`.
template <class YieldsOf>
void set_yields(const Quad& quad, const RestState& rest, const YieldsOf& yields_of,
                QuadConstraints<float>& constraints) {
  for (std::size_t edge = 0; edge < kQuadEdges.size(); ++edge) {
    const auto [from, to] = kQuadEdges[edge];
    const double squared = constraints.rest_squared[edge];
    if (squared == 0) {
      constraints.rest_squared[edge] = kIdleConstraints.rest_squared[edge];
      continue;
    }
    const double mobility = rest.inverse_masses[quad[from]] + rest.inverse_masses[quad[to]];
    if (mobility > 0) constraints.yields[edge] = yields_of(edge, squared, mobility);
  }
}

/// Makes the hinge correct the fraction `share` of its error each time that it is solved.
void set_hinge(const Hinge& hinge, double share, QuadConstraints<float>& constraints) {
  constraints.left = hinge.left;
  constraints.right = hinge.right;
  constraints.shift = hinge.shift;
  constraints.cosine = static_cast<float>(hinge.cosine * share / hinge.mobility);
  constraints.sine = static_cast<float>(hinge.sine * share / hinge.mobility);
}

}  // namespace

Hinge make_hinge(const Quad& quad, const RestState& rest, const Material& material) {
  if (is_lone_triangle(quad)) return {};
  const auto from_start = [&](std::size_t corner) {
    return DVec3(rest.points[quad[corner]]) - DVec3(rest.points[quad[0]]);
  };
  const auto weight = [&](std::size_t corner) { return rest.inverse_masses[quad[corner]]; };
  const DVec3 edge = from_start(1);
  const double length = glm::length(edge);
  const Wing c = make_wing(edge, from_start(2));
  const Wing d = make_wing(edge, from_start(3));
  if (!(c.height > kThinnest * length && d.height > kThinnest * length)) return {};

  const DVec3 sum = c.outward + d.outward;
  const DVec3 normal = glm::cross(edge / length, c.outward - d.outward);
  const double sine = std::copysign(glm::length(sum) / 2, glm::dot(sum, normal));
  const double left = 1 / c.height;
  const double right = 1 / d.height;
  const double shift = c.along * left + d.along * right;
  const double start = shift - left - right;

  // The hinge stands for the cloth on both sides of it, but a clamped triangle cannot bend.
  const bool edge_is_pinned = weight(0) == 0 && weight(1) == 0;
  const double span = (edge_is_pinned && weight(2) == 0 ? 0 : c.height / 2) +
                      (edge_is_pinned && weight(3) == 0 ? 0 : d.height / 2);
  if (span == 0) return {};
  return {.left = static_cast<float>(left),
          .right = static_cast<float>(right),
          .shift = static_cast<float>(shift),
          .cosine = static_cast<float>(glm::length(normal) / 2),
          .sine = static_cast<float>(sine / length),
          .stiffness = static_cast<float>(bending_rigidity(material) * length / span),
          .mobility = static_cast<float>(weight(0) * start * start + weight(1) * shift * shift +
                                         weight(2) * left * left + weight(3) * right * right)};
}

double substep_rate_for(const Hinge& hinge) {
  return std::sqrt(ideal_share(hinge, 1.0) / kLargestShare);
}

QuadConstraints<float> make_constraints(const Quad& quad, const RestState& rest,
                                        const Material& material, double substep,
                                        double warm_start) {
  QuadConstraints<float> constraints = with_rest_lengths(quad, rest);

  // Each triangle gives each of its edges a stiffness of modulus × area / length².
  const auto wing_area = [&](Index tip) { return area(rest.points, {quad[0], quad[1], tip}); };
  const double mean_area =
      std::max<double>((wing_area(quad[2]) + wing_area(quad[is_lone_triangle(quad) ? 2 : 3])) / 2,
                       0.05 * std::ranges::max(constraints.rest_squared));
  const double stretch = stretch_modulus(material);
  const double compression = compression_modulus(material, std::sqrt(2 * mean_area));
  const auto yields_of = [&](std::size_t edge, double squared, double mobility) {
    const double triangles = edge + 1 == kQuadEdges.size() ? 2 : 1;
    const auto yield = [&](double modulus) {
      const double stiffness =
          triangles * modulus * mean_area * substep * substep / squared / warm_start;
      return stiffness / (2 * squared * (1 + mobility * stiffness));
    };
    return paired(yield(stretch), yield(compression));
  };
  set_yields(quad, rest, yields_of, constraints);

  Hinge hinge = make_hinge(quad, rest, material);
  if (hinge.stiffness == 0 || hinge.mobility == 0) return constraints;
  const double strongest = strongest_hinge(hinge, constraints, stretch, mean_area);
  hinge.stiffness = static_cast<float>(std::min<double>(hinge.stiffness, strongest));
  set_hinge(hinge, std::min(ideal_share(hinge, substep), kLargestShare) / warm_start, constraints);
  return constraints;
}

QuadConstraints<float> make_relaxing_constraints(const Quad& quad, const RestState& rest,
                                                 double compression, double bending) {
  QuadConstraints<float> constraints = with_rest_lengths(quad, rest);
  const auto yields_of = [&](std::size_t /*edge*/, double squared, double mobility) {
    const double in_full = 1 / (2 * squared * mobility);
    return paired(in_full, compression * in_full);
  };
  set_yields(quad, rest, yields_of, constraints);
  const Hinge hinge = make_hinge(quad, rest, Material());
  if (hinge.mobility > 0) set_hinge(hinge, bending, constraints);
  return constraints;
}

}  // namespace clothbake
