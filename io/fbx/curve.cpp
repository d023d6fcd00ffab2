#include "io/fbx/curve.h"

#include <algorithm>

namespace clothbake::fbx {
namespace {

constexpr double kSameTime = 1e-6;  ///< Seconds. Frames are rounded to ticks.

/// From version 7200 on, the ASCII form writes a key's number as the integer that has its bits.
float number_from(double stored, const File& file) {
  const bool is_bits = !is_binary(file.bytes()) && file.version() >= 7200 &&
                       stored == std::floor(stored) && std::abs(stored) < 0x1p32;
  const float number =
      is_bits ? std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(stored)))
              : static_cast<float>(stored);
  return std::isfinite(number) ? number : 0.0F;
}

/// Returns the attributes of `count` keys, which the file stores once for each run of equal ones.
std::vector<KeyAttributes> read_attributes(File& file, const Object& curve, std::size_t count) {
  const std::vector<std::int64_t> flags = file.wholes(curve, "KeyAttrFlags");
  const std::vector<std::int64_t> lengths = file.wholes(curve, "KeyAttrRefCount");
  const Record& data = child(*curve.record, "KeyAttrDataFloat");
  const std::vector<double> numbers = array_in<double>(data, file.budget(), NonFinite::kKeep);
  file.budget().spend(count, sizeof(KeyAttributes) + sizeof(KeyTangents));
  std::vector<KeyAttributes> keys;
  for (std::size_t run = 0; run < std::min({flags.size(), lengths.size(), numbers.size() / 4});
       ++run) {
    KeyAttributes own{flags[run]};
    for (std::size_t i = 0; i < 4; ++i) own.data[i] = number_from(numbers[4 * run + i], file);
    keys.insert(keys.end(), std::min(static_cast<std::size_t>(lengths[run]), count - keys.size()),
                own);
  }
  keys.resize(count);
  return keys;
}

/// Returns the cubic Bézier curve from 0 over `first` and `second` to `end`, at `t`.
double bezier(double first, double second, double end, double t) {
  return t * (3 * (1 - t) * ((1 - t) * first + t * second) + t * t * end);
}

/// Returns the parameter at which a span with these handles has covered `share` of its time.
double parameter_at(double share, const Tangent& out, const Tangent& in) {
  if (out.weight == Tangent().weight && in.weight == Tangent().weight) return share;
  std::array range{0.0, 1.0};
  for (int i = 0; i < 40; ++i) {
    const double middle = (range[0] + range[1]) / 2;
    range[bezier(out.weight, 1 - in.weight, 1, middle) < share ? 0 : 1] = middle;
  }
  return range[0];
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
      attributes_(read_attributes(file, curve, values_.size())),
      before_(read_extrapolation(child(*curve.record, "Pre-Extrapolation"))),
      after_(read_extrapolation(child(*curve.record, "Post-Extrapolation"))) {
  const double tick = seconds_per_tick(file);
  for (const double ticks : file.numbers(curve, "KeyTime")) times_.push_back(ticks * tick);
  if (times_.size() != values_.size() || !std::ranges::is_sorted(times_)) {
    fail(Fault::kInput,
         "a curve's times go backwards, or do not match its values; export the file again");
  }
  tangents_ = find_tangents(times_, values_, attributes_);
}

Curve::Extrapolation Curve::read_extrapolation(const Record& record) {
  const Field& type = field(child(record, "Type"));
  const char mode =
      type.whole != 0 || type.bytes.empty() ? static_cast<char>(type.whole) : type.bytes[0];
  const Record& repetition = child(record, "Repetition");
  const auto count =
      static_cast<std::int32_t>(repetition.fields.empty() ? -1 : field(repetition).whole);
  const bool runs_on = mode == 'K' || (count != 0 && (mode == 'R' || mode == 'M' || mode == 'A'));
  return {runs_on ? mode : 'C', count < 0 ? kDoubleInfinity : count};
}

double Curve::at(double time) const {
  const bool is_keyed = time > times_.front() - kSameTime && time < times_.back() + kSameTime;
  return is_keyed || times_.back() == times_.front() ? between_keys(time) : beyond_keys(time);
}

double Curve::between_keys(double time) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(times_, time + kSameTime) - times_.begin());
  if (next == 0) return values_.front();
  const std::size_t key = next - 1;
  if (next == times_.size() || time < times_[key] + kSameTime) return values_[key];
  const std::int64_t flags = attributes_[key].flags;
  if ((flags & kHeld) != 0) return values_[(flags & kHoldsNext) != 0 ? next : key];
  const double length = times_[next] - times_[key];
  const double share = (time - times_[key]) / length;
  const double rise = values_[next] - values_[key];
  if ((flags & kCurved) == 0) return values_[key] + rise * share;
  const Tangent& out = tangents_[key].out;
  const Tangent& in = tangents_[next].in;
  return values_[key] + bezier(length * out.weight * out.slope,
                               rise - length * in.weight * in.slope, rise,
                               parameter_at(share, out, in));
}

double Curve::beyond_keys(double time) const {
  const bool is_after = time > times_.back();
  const auto [mode, most_cycles] = is_after ? after_ : before_;
  const std::size_t key = is_after ? times_.size() - 1 : 0;
  if (mode == 'C') return values_[key];
  if (mode == 'K') {
    return values_[key] +
           (time - times_[key]) * (is_after ? tangents_[key].in : tangents_[key].out).slope;
  }
  // Cycles count outwards from the keys, and `phase` is the way through one of them.
  const double period = times_.back() - times_.front();
  const double distance = std::abs(time - times_[key]);
  const double cycle = std::min(std::floor((distance + kSameTime) / period), most_cycles - 1);
  const double phase = std::clamp(distance - cycle * period, 0.0, period);
  const bool is_reversed = mode == 'M' && std::fmod(cycle, 2) == 0;
  const double value =
      between_keys(is_after != is_reversed ? times_.front() + phase : times_.back() - phase);
  return mode == 'A' ? value + (cycle + 1) * (values_[key] - values_[times_.size() - 1 - key])
                     : value;
}

}  // namespace clothbake::fbx
