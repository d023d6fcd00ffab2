#include "io/proof.h"

#include <glm/trigonometric.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/portable_math.h"
#include "core/scene/listing.h"

namespace clothbake {
namespace {

constexpr double kFloatError = 1e-5;  ///< As a share of the largest coordinate.
constexpr double kUnseenAngle = 0.1;  ///< Degrees.

struct Findings {
  float squared_sine = 0.0F;
  float largest_coordinate = 0.0F;
  /// For each take and mesh. Values are squares, and vertices count along the mesh's part of a row.
  std::vector<std::vector<Worst>> gaps;
};

void compare_rows(const Layout& layout, const Row& wanted, const Row& found, std::size_t take,
                  std::size_t frame, Findings& findings) {
  for (const Segment& segment : layout.segments) {
    for (std::size_t i = segment.first; i < segment.first + segment.count; ++i) {
      if (is_direction(segment)) {
        findings.squared_sine = std::max(findings.squared_sine, squared_sine(wanted[i], found[i]));
        continue;
      }
      const Vec3 size = glm::abs(wanted[i]);
      findings.largest_coordinate = std::max({findings.largest_coordinate, size.x, size.y, size.z});
      // This also takes NaN to the largest number.
      const float square =
          std::min(std::numeric_limits<float>::max(), squared_length(found[i] - wanted[i]));
      include(findings.gaps[take][segment.mesh], square, frame,
              segment.first_vertex + static_cast<Index>(i - segment.first));
    }
  }
}

/// Rows have either the listed vertices or all of them, which may be in another `order`.
Index as_listed(const Mesh& mesh, std::span<const Segment> segments, std::span<const Index> order,
                Index place) {
  std::size_t count = 0;
  for (const Segment& segment : segments) count += is_direction(segment) ? 0 : segment.count;
  if (place == kNoIndex || count != vertex_count(mesh)) return place;
  return listed_vertex(mesh, order.empty() ? place : order[place]);
}

void record_errors(const SinkRequest& request, const Layout& layout, const Findings& findings,
                   std::span<const std::vector<Index>> orders) {
  for (std::size_t take = 0; take < request.takes.size(); ++take) {
    for (std::size_t mesh = 0; mesh < layout.nodes.size(); ++mesh) {
      const auto& [square, frame, place] = findings.gaps[take][mesh];
      const Index node = layout.nodes[mesh];
      include((*request.errors)[{&request.takes[take], node}],
              std::sqrt(square) * static_cast<float>(request.metres_per_unit), frame,
              as_listed(mesh_of(request.scene, node), segments_of(layout, mesh),
                        orders.empty() ? std::span<const Index>() : orders[mesh], place));
    }
  }
}

/// The largest distance, and a text that gives it with its place.
std::pair<double, std::string> largest_error(const SinkRequest& request, const Layout& layout,
                                             const Findings& findings) {
  float largest = 0.0F;
  std::string place;
  for (std::size_t take = 0; take < request.takes.size(); ++take) {
    for (std::size_t mesh = 0; mesh < layout.nodes.size(); ++mesh) {
      const Worst& gap = findings.gaps[take][mesh];
      if (gap.value <= largest) continue;
      largest = gap.value;
      place = fmt::format(" (mesh {}, clip {}, frame {})",
                          in_quotes(request.scene.nodes[layout.nodes[mesh]].name),
                          in_quotes(request.takes[take].name), gap.frame);
    }
  }
  const double distance = std::sqrt(largest);
  return {distance, fmt::format("{:.4f} mm{}", 1000 * distance * request.metres_per_unit, place)};
}

}  // namespace

void prove(const SinkRequest& request, Recording& simulated, const Decode& decode, double tolerance,
           Warnings& warnings, std::span<const std::vector<Index>> orders) {
  const Layout& layout = simulated.layout();
  const std::vector<Cue> cues = cues_of(request.takes);
  Row wanted(layout.width);
  Row found(layout.width);
  Findings findings;
  findings.gaps.assign(request.takes.size(), std::vector<Worst>(layout.nodes.size()));
  for (std::size_t frame = 0; frame < cues.size(); ++frame) {
    const Cue& cue = cues[frame];
    simulated.read(frame, 0, wanted);
    decode(frame, cue, found);
    compare_rows(layout, wanted, found, cue.take, cue.frame - request.takes[cue.take].first_written,
                 findings);
  }
  if (request.errors != nullptr) record_errors(request, layout, findings, orders);

  const std::string file = request.path.string();
  const auto [distance, worst] = largest_error(request, layout, findings);
  const double angle = glm::degrees(std::asin(std::sqrt(std::min(findings.squared_sine, 1.0F))));
  if (distance > tolerance + kFloatError * findings.largest_coordinate) {
    fail(Fault::kCheck,
         "{} would be off by {} when it is read back, which is past its tolerance; write it "
         "without --keep-skin, --tolerance and --meshopt",
         file, worst);
  }
  if (distance > tolerance && is_lossy(request.packing)) {
    warnings.add(
        "{} is off by {}, which is past its tolerance: floats are too coarse {:.0f} m from the "
        "origin. Move the character nearer to it",
        file, worst, findings.largest_coordinate * request.metres_per_unit);
  }
  const bool has_directions = std::ranges::any_of(layout.segments, is_direction);
  warnings.note("{} was read back: its largest error is {}{}", file, worst,
                has_directions ? fmt::format(", and {:.1f}° in normals", angle) : "");
  if (angle > request.packing.normal_tolerance + kUnseenAngle) {
    warnings.add(
        "{}: normals are off by up to {:.1f}°{}; raise --max-targets or --normal-tolerance{}", file,
        angle, findings.squared_sine < 1 ? "" : " or more",
        request.takes.size() > 1 ? ", or put fewer clips in a file" : "");
  }
}

float normal_margin(const Packing& packing) {
  return static_cast<float>(portable::sin(glm::radians(packing.normal_tolerance)));
}

std::string as_tolerance(double metres) {
  const double step = std::pow(10.0, std::floor(std::log10(1000 * metres)) - 2);
  return fmt::format("{:.6g}mm", std::ceil(1000 * metres / step) * step);
}

}  // namespace clothbake
