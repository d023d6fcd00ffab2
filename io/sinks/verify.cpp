#include "io/sinks/verify.h"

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
  /// The worst squared distance for each take and mesh. Vertices count along the mesh's part of a
  /// row.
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

/// Converts a vertex's index in a row to its number in the input file. A row holds either the
/// file's own points, or all render vertices, possibly in another `order`.
Index as_listed(const Mesh& mesh, std::span<const Segment> segments, std::span<const Index> order,
                Index place) {
  std::size_t count = 0;
  for (const Segment& segment : segments) count += is_direction(segment) ? 0 : segment.count;
  if (place == kNoIndex || count != vertex_count(mesh)) return place;
  return listed_vertex(mesh, order.empty() ? place : order[place]);
}

void record_errors(const ExportContext& context, const Layout& layout, const Findings& findings,
                   std::span<const std::vector<Index>> orders) {
  for (std::size_t take = 0; take < context.takes.size(); ++take) {
    for (std::size_t mesh = 0; mesh < layout.nodes.size(); ++mesh) {
      const auto& [square, frame, place] = findings.gaps[take][mesh];
      const Index node = layout.nodes[mesh];
      include((*context.errors)[{&context.takes[take], node}],
              std::sqrt(square) * static_cast<float>(context.metres_per_unit), frame,
              as_listed(mesh_of(context.scene, node), segments_of(layout, mesh),
                        orders.empty() ? std::span<const Index>() : orders[mesh], place));
    }
  }
}

/// Returns the largest position error, and a text that gives it with its mesh, clip and frame.
std::pair<double, std::string> largest_error(const ExportContext& context, const Layout& layout,
                                             const Findings& findings) {
  float largest = 0.0F;
  std::string place;
  for (std::size_t take = 0; take < context.takes.size(); ++take) {
    for (std::size_t mesh = 0; mesh < layout.nodes.size(); ++mesh) {
      const Worst& gap = findings.gaps[take][mesh];
      if (gap.value <= largest) continue;
      largest = gap.value;
      place = fmt::format(" (mesh {}, clip {}, frame {})",
                          in_quotes(context.scene.nodes[layout.nodes[mesh]].name),
                          in_quotes(context.takes[take].name), gap.frame);
    }
  }
  const double distance = std::sqrt(largest);
  return {distance, fmt::format("{:.4f} mm{}", 1000 * distance * context.metres_per_unit, place)};
}

}  // namespace

void verify_frames(const ExportContext& context, FrameSpool& simulated, const Decode& decode,
                   double tolerance, Warnings& warnings,
                   std::span<const std::vector<Index>> orders) {
  const Layout& layout = simulated.layout();
  const std::vector<FrameRef> frame_refs = frame_refs_of(context.takes);
  Row wanted(layout.width);
  Row found(layout.width);
  Findings findings;
  findings.gaps.assign(context.takes.size(), std::vector<Worst>(layout.nodes.size()));
  for (std::size_t frame = 0; frame < frame_refs.size(); ++frame) {
    const FrameRef& frame_ref = frame_refs[frame];
    simulated.read(frame, 0, wanted);
    decode(frame, frame_ref, found);
    compare_rows(layout, wanted, found, frame_ref.take,
                 frame_ref.frame - context.takes[frame_ref.take].first_written, findings);
  }
  if (context.errors != nullptr) record_errors(context, layout, findings, orders);

  const std::string file = context.path.string();
  const auto [distance, worst] = largest_error(context, layout, findings);
  const double angle = glm::degrees(std::asin(std::sqrt(std::min(findings.squared_sine, 1.0F))));
  if (distance > tolerance + kFloatError * findings.largest_coordinate) {
    fail(Fault::kCheck,
         "{} would be off by {} when it is read back, which is past its tolerance; write it "
         "without --keep-skin, --tolerance and --meshopt",
         file, worst);
  }
  if (distance > tolerance && is_lossy(context.packing)) {
    warnings.add(
        "{} is off by {}, which is past its tolerance: floats are too coarse {:.0f} m from the "
        "origin. Move the character nearer to it",
        file, worst, findings.largest_coordinate * context.metres_per_unit);
  }
  const bool has_directions = std::ranges::any_of(layout.segments, is_direction);
  warnings.note("{} was read back: its largest error is {}{}", file, worst,
                has_directions ? fmt::format(", and {:.1f}° in normals", angle) : "");
  if (angle > context.packing.normal_tolerance + kUnseenAngle) {
    warnings.add(
        "{}: normals are off by up to {:.1f}°{}; raise --max-targets or --normal-tolerance{}", file,
        angle, findings.squared_sine < 1 ? "" : " or more",
        context.takes.size() > 1 ? ", or put fewer clips in a file" : "");
  }
}

float normal_margin(const CompressionOptions& packing) {
  return static_cast<float>(portable::sin(glm::radians(packing.normal_tolerance)));
}

std::string as_tolerance(double metres) {
  const double step = std::pow(10.0, std::floor(std::log10(1000 * metres)) - 2);
  return fmt::format("{:.6g}mm", std::ceil(1000 * metres / step) * step);
}

}  // namespace clothbake
