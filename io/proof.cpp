#include "io/proof.h"

#include <glm/trigonometric.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/portable_math.h"

namespace clothbake {
namespace {

constexpr double kFloatError = 1e-5;  ///< As a share of the largest coordinate.
constexpr double kUnseenAngle = 0.1;  ///< Degrees.

struct Findings {
  Margin squares;
  float largest_coordinate = 0.0F;
  std::size_t frame = 0;  ///< Of the largest distance.
  std::size_t mesh = 0;
};

void compare_rows(const Layout& layout, const Row& wanted, const Row& found, std::size_t frame,
                  Findings& findings) {
  Margin& squares = findings.squares;
  for (const Segment& segment : layout.segments) {
    for (std::size_t i = segment.first; i < segment.first + segment.count; ++i) {
      if (is_direction(segment)) {
        squares.sine = std::max(squares.sine, squared_sine(wanted[i], found[i]));
        continue;
      }
      const Vec3 size = glm::abs(wanted[i]);
      findings.largest_coordinate = std::max({findings.largest_coordinate, size.x, size.y, size.z});
      const float square = squared_length(found[i] - wanted[i]);
      if (square <= squares.distance) continue;
      squares.distance = square;
      if (std::isnan(square)) squares.distance = kInfinity;
      findings.frame = frame;
      findings.mesh = segment.mesh;
    }
  }
}

}  // namespace

void prove(const SinkRequest& request, Recording& simulated, const Decode& decode, double tolerance,
           Warnings& warnings) {
  const Layout& layout = simulated.layout();
  const std::vector<Cue> cues = cues_of(request.takes);
  Row wanted(layout.width);
  Row found(layout.width);
  Findings findings;
  for (std::size_t frame = 0; frame < cues.size(); ++frame) {
    simulated.read(frame, 0, wanted);
    decode(frame, cues[frame], found);
    compare_rows(layout, wanted, found, frame, findings);
  }

  const std::string file = request.path.string();
  const double distance = std::sqrt(findings.squares.distance);
  const double angle = glm::degrees(std::asin(std::sqrt(std::min(findings.squares.sine, 1.0F))));
  const Cue& cue = cues[findings.frame];
  std::string worst = fmt::format("{:.4f} mm", 1000 * distance * request.metres_per_unit);
  if (distance > 0) {
    worst += fmt::format(" (mesh {}, clip {}, frame {})",
                         in_quotes(request.scene.nodes[layout.nodes[findings.mesh]].name),
                         in_quotes(request.takes[cue.take].name), cue.frame);
  }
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
        angle, findings.squares.sine < 1 ? "" : " or more",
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
