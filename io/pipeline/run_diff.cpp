#include "io/pipeline/run_diff.h"

#include <map>

#include "core/base/names.h"
#include "core/compare/difference.h"
#include "core/draw/difference_picture.h"
#include "io/files/extensions.h"
#include "io/files/images.h"
#include "io/formats/cache_reader.h"
#include "io/pipeline/commit_outputs.h"
#include "io/pipeline/output_guard.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

/// The error that playing a glTF may add, as a share of the largest coordinate.
constexpr double kRoundingShare = 2e-6;
constexpr double kLeastShown = 1e-3;  ///< Millimetres.
constexpr std::size_t kMostMeshesShown = 5;

using ClipPair = std::array<const Clip*, 2>;

std::vector<const Clip*> compared_clips(const BakedFile& file,
                                        std::span<const std::string> wanted) {
  if (file.clips().empty()) return {nullptr};
  std::vector<std::string> names(file.clips().size());
  std::ranges::transform(file.clips(), names.begin(), &Clip::name);
  std::vector<const Clip*> clips;
  const std::vector<std::string> all{"*"};
  for (const std::size_t place : within(file.path().string(), [&] {
         return find_all_names(wanted.empty() ? all : wanted, names, "clip");
       })) {
    clips.push_back(&file.clips()[place]);
  }
  return clips;
}

/// Two lone clips are a pair whatever their names. Other clips without a namesake go to `faults`.
std::vector<ClipPair> pair_clips(const BakedFile& a, const BakedFile& b,
                                 std::span<const std::string> wanted,
                                 std::vector<std::string>& faults) {
  const std::vector<const Clip*> ours = compared_clips(a, wanted);
  std::vector<const Clip*> theirs = compared_clips(b, wanted);
  if (ours.size() == 1 && theirs.size() == 1) return {{ours[0], theirs[0]}};
  if (ours[0] == nullptr || theirs[0] == nullptr) {
    fail(Fault::kUsage, "{} has several clips; choose the one to compare with --clip NAME",
         (ours[0] == nullptr ? b : a).path().string());
  }
  const auto note_lone = [&](std::span<const Clip* const> clips, const BakedFile& file) {
    std::vector<std::string> names(clips.size());
    std::ranges::transform(clips, names.begin(), &Clip::name);
    if (names.empty()) return;
    faults.push_back(fmt::format("only {} has clip {}; to compare the rest alone, use --clip",
                                 file.path().string(), listed(names)));
  };
  std::vector<const Clip*> lone;
  std::vector<ClipPair> pairs;
  for (const Clip* clip : ours) {
    const auto twin = std::ranges::find(theirs, clip->name, &Clip::name);
    if (twin == theirs.end()) {
      lone.push_back(clip);
      continue;
    }
    pairs.push_back({clip, *twin});
    theirs.erase(twin);
  }
  note_lone(lone, a);
  note_lone(theirs, b);
  return pairs;
}

/// One clip of both files, with the one that knows its meshes first.
struct Comparison {
  std::string label;
  Playback first;
  Playback second;
  Difference difference;
  Worst worst;
};

/// Returns none, and adds a fault, if the two differ in their number of frames or points.
std::optional<Comparison> compare_clips(const BakedFile& a, const BakedFile& b,
                                        const ClipPair& clips, std::optional<double> fps,
                                        std::vector<std::string>& faults) {
  const Clip* named = clips[0] != nullptr ? clips[0] : clips[1];
  if (!fps) {
    fps = a.frames() || b.frames() ? likely_fps(named, a.frames() ? a.frames() : b.frames())
                                   : std::max(likely_fps(clips[0], {}), likely_fps(clips[1], {}));
  }
  const double rate = fps.value_or(kDefaultFrameRate);
  Comparison result{named == nullptr ? "" : fmt::format("clip {}: ", in_quotes(named->name)),
                    a.play(clips[0], rate), b.play(clips[1], rate)};
  auto& [label, first, second, difference, worst] = result;
  if (first.frames != second.frames || point_count(first) != point_count(second)) {
    faults.push_back(fmt::format("{}{} has {} frames of {} points, but {} has {} of {}", label,
                                 a.path().string(), first.frames, point_count(first),
                                 b.path().string(), second.frames, point_count(second)));
    return std::nullopt;
  }
  if (a.frames() || (a.is_reordered() && !b.frames())) std::swap(first, second);
  if (a.is_reordered() || b.is_reordered()) second = in_order_of(first, second);
  difference = difference_between(first, second);
  for (const auto& [value, frame, vertex] : difference.parts) include(worst, value, frame, vertex);
  return result;
}

std::string comparison_text(const Comparison& comparison, double millimetres) {
  const auto& [label, first, second, difference, worst] = comparison;
  std::string text = fmt::format(
      "{}{} frames of {} points are at most {:.4f} mm apart, and {:.4f} mm on average\n", label,
      first.frames, point_count(first), worst.value * millimetres, difference.mean * millimetres);
  std::multimap<float, std::size_t, std::greater<>> parts;
  for (std::size_t i = 0; i < first.parts.size(); ++i) {
    if (difference.parts[i].value * millimetres >= kLeastShown) {
      parts.emplace(difference.parts[i].value, i);
    }
  }
  while (parts.size() > kMostMeshesShown) parts.erase(std::prev(parts.end()));
  for (const auto& [value, part] : parts) {
    const std::string& name = first.parts[part].name;
    text += fmt::format("  {:.4f} mm in frame {}, at vertex {}{}\n", value * millimetres,
                        difference.parts[part].frame, difference.parts[part].vertex,
                        name.empty() ? "" : " of mesh " + in_quotes(name));
  }
  return text;
}

void draw_comparison(const Comparison& comparison, double millimetres, std::span<const Path> paths,
                     const Diagnostics& diagnostics) {
  const auto& [label, first, second, difference, worst] = comparison;
  if (paths.empty() || first.frames == 0) return;
  std::vector<float> distances = distances_at(first, second, worst.frame);
  for (float& distance : distances) distance *= static_cast<float>(millimetres);
  commit_outputs(paths,
                 encode_png(draw_difference(
                     first, worst.frame, distances,
                     fmt::format("{}millimetres apart in frame {}", label, worst.frame))),
                 diagnostics);
}

}  // namespace

DiffResult run_diff(const DiffRequest& request, const Diagnostics& diagnostics) {
  const double tolerance = as_length(parse_value(request.tolerance, "--tolerance"), 1000);
  for (const Path& path : request.pictures) choose_by_extension(path, {".png"});
  guard_outputs(request.pictures, request.files);
  const BakedFile a(request.files[0]);
  const BakedFile b(request.files[1]);
  const double millimetres = 1000 * request.metres_per_unit;

  std::vector<std::string> faults;
  std::optional<Comparison> furthest;
  for (const ClipPair& clips : pair_clips(a, b, request.clips, faults)) {
    std::optional<Comparison> found = compare_clips(a, b, clips, request.fps, faults);
    if (!found) continue;
    diagnostics.print(comparison_text(*found, millimetres));
    const double rounding =
        a.frames() && b.frames() ? 0.0 : kRoundingShare * found->difference.largest_coordinate;
    if ((found->worst.value - rounding) * request.metres_per_unit > tolerance) {
      faults.push_back(fmt::format(
          "{}the bakes are {:.4f} mm apart in frame {}, which is past the tolerance of {:g} mm",
          found->label, found->worst.value * millimetres, found->worst.frame, 1000 * tolerance));
    }
    if (!furthest || found->worst.value > furthest->worst.value) furthest = std::move(found);
  }
  if (!furthest) return {0.0, faults};
  draw_comparison(*furthest, millimetres, request.pictures, diagnostics);
  return {furthest->worst.value * request.metres_per_unit, faults};
}

}  // namespace clothbake
