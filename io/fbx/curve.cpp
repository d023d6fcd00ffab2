#include "io/fbx/curve.h"

#include <algorithm>

namespace clothbake::fbx {
namespace {

constexpr std::int64_t kHeld = 0x2;
constexpr std::int64_t kCurved = 0x8;
constexpr std::int64_t kHoldsNext = 0x100;

constexpr std::size_t kNumbersPerSpan = 4;
constexpr double kSameTime = 1e-6;  ///< Seconds. Frames are rounded to ticks.

bool runs_on(const Object& curve, std::string_view side) {
  const Field& type = field(child(child(*curve.record, side), "Type"));
  return (!type.bytes.empty() && type.bytes != "C") || (type.whole != 0 && type.whole != 'C');
}

/// From version 7200 on, the ASCII form writes a slope as the integer that has its bits.
double slope_from(double stored, const File& file) {
  const bool is_bits = !is_binary(file.bytes()) && file.version() >= 7200 &&
                       stored == std::floor(stored) && std::abs(stored) < 0x1p32;
  if (!is_bits) return stored;
  const auto slope =
      std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(stored)));
  return std::isfinite(slope) ? slope : 0.0;
}

}  // namespace

double seconds_per_tick(const File& file) {
  constexpr std::int64_t kOldTicks = 127;
  const Record& definition = child(child(file.header(), "OtherFlags"), "TCDefinition");
  const bool is_new = field(child(file.header(), "FBXHeaderVersion")).whole >= 1004 &&
                      !definition.fields.empty() && field(definition).whole != kOldTicks;
  return 1 / (is_new ? 141'120'000.0 : 46'186'158'000.0);
}

Curve::Curve(File& file, const Object& curve)
    : values_(file.numbers(curve, "KeyValueFloat")),
      runs_on_before_(runs_on(curve, "Pre-Extrapolation")),
      runs_on_after_(runs_on(curve, "Post-Extrapolation")) {
  const double tick = seconds_per_tick(file);
  for (const double ticks : file.numbers(curve, "KeyTime")) times_.push_back(ticks * tick);
  if (times_.size() != values_.size() || !std::ranges::is_sorted(times_)) {
    fail(Fault::kInput,
         "a curve's times go backwards, or do not match its values; export the file again");
  }
  read_spans(file, curve);
}

void Curve::read_spans(File& file, const Object& curve) {
  const std::vector<std::int64_t> flags = file.wholes(curve, "KeyAttrFlags");
  const std::vector<std::int64_t> counts = file.wholes(curve, "KeyAttrRefCount");
  const Record& data = child(*curve.record, "KeyAttrDataFloat");
  const std::vector<double> numbers = array_in<double>(data, file.budget(), NonFinite::kKeep);
  file.budget().spend(times_.size(), sizeof(Span));
  const std::size_t runs =
      std::min({flags.size(), counts.size(), numbers.size() / kNumbersPerSpan});
  for (std::size_t run = 0; run < runs; ++run) {
    spans_.insert(spans_.end(),
                  std::min(static_cast<std::size_t>(counts[run]), times_.size() - spans_.size()),
                  {flags[run], slope_from(numbers[kNumbersPerSpan * run], file),
                   slope_from(numbers[kNumbersPerSpan * run + 1], file)});
  }
  spans_.resize(times_.size());
}

double Curve::at(double time) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(times_, time + kSameTime) - times_.begin());
  if (next == 0) return values_.front();
  const std::size_t key = next - 1;
  if (next == times_.size() || time < times_[key] + kSameTime) return values_[key];
  const auto& [flags, slope_out, slope_in] = spans_[key];
  if ((flags & kHeld) != 0) return values_[(flags & kHoldsNext) != 0 ? next : key];
  const double length = times_[next] - times_[key];
  const double t = (time - times_[key]) / length;
  const double rise = values_[next] - values_[key];
  if ((flags & kCurved) == 0) return values_[key] + rise * t;
  return values_[key] + rise * t * t * (3 - 2 * t) +
         length * t * (1 - t) * ((1 - t) * slope_out - t * slope_in);
}

bool Curve::bends_over(double gap, double start, double stop) const {
  constexpr double kUnseen = 1e-3;  // Degrees, per cent or units of length.
  for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
    const auto& [flags, slope_out, slope_in] = spans_[key];
    const double length = times_[key + 1] - times_[key];
    const bool is_within = times_[key + 1] > start + kSameTime && times_[key] < stop - kSameTime;
    if ((flags & kCurved) == 0 || length <= gap || !is_within) continue;
    const double rise = values_[key + 1] - values_[key];
    if (std::max({std::abs(rise), std::abs(slope_out * length), std::abs(slope_in * length)}) >
        kUnseen) {
      return true;
    }
  }
  return false;
}

bool Curve::extrapolates(double start, double stop) const {
  return times_.size() > 1 && ((runs_on_before_ && start < times_.front() - kSameTime) ||
                               (runs_on_after_ && stop > times_.back() + kSameTime));
}

}  // namespace clothbake::fbx
