#include "io/gltf/write/write_morphs.h"

#include <fmt/format.h>

#include "io/gltf/constants.h"

namespace clothbake::gltf {
namespace {

constexpr float kLargestMantissa = 0x7F'FFFF;  ///< In meshopt's exponential form.
constexpr std::size_t kReferenceText = 16;     ///< Bytes of JSON that refer to an accessor.

/// Returns each of `counts` as three integers, and a fourth for padding.
template <class Integer>
Bytes padded_integers(std::span<const Vec3> counts) {
  std::vector<glm::vec<4, Integer>> integers(counts.size());
  std::ranges::transform(counts, integers.begin(), [](const Vec3& each) { return Vec4(each, 0); });
  return Bytes(bytes_of(integers));
}

Bytes exponential_form(std::span<const Vec3> counts, int exponent) {
  std::vector<glm::uvec3> words(counts.size());
  std::ranges::transform(counts, words.begin(), [&](const Vec3& each) {
    return (glm::uvec3(glm::ivec3(each)) & 0xFF'FFFFU) | static_cast<unsigned>(exponent) << 24U;
  });
  return Bytes(bytes_of(words));
}

void make_sparse(std::span<const Index> places, ByteView values, Assembler& out, Json& accessor) {
  Json& sparse = accessor["sparse"];
  sparse["count"] = places.size();
  sparse["indices"]["componentType"] = kUnsignedInt;
  out.pool(bytes_of(places), {}, sparse["indices"]);
  out.pool(values, {}, sparse["values"]);
}

class Scales : public Assembler {
 public:
  std::size_t append(ByteView bytes) override { return std::exchange(size_, size_ + bytes.size()); }

 private:
  std::size_t size_ = 0;
};

}  // namespace

std::size_t OffsetWriter::add(const Target& target, const Segment& segment, float unit) {
  std::span<const Vec3> offsets = part_of(target.offsets, segment);
  if (is_zero(offsets)) return zeros(offsets.size());
  const float step = is_direction(segment) ? target.steps.direction : target.steps.position;
  if (step > 0 && out_.compresses()) {
    if (auto accessor = as_integers(offsets, segment, step, unit)) {
      return out_.add("accessors", std::move(*accessor));
    }
  }
  Row scaled;
  if (unit > 0 && !is_direction(segment)) {
    for (const Vec3& offset : offsets) scaled.push_back(offset / unit);
    offsets = scaled;
  }
  if (!leaves_zeros_out_ || 2 * std::ranges::count(offsets, Vec3(0)) <= std::ssize(offsets)) {
    return out_.add_vectors(offsets, !is_direction(segment));
  }
  Json accessor = as_sparse(offsets);
  if (!is_direction(segment)) set_bounds(bounds_of(offsets), accessor);
  return out_.add("accessors", std::move(accessor));
}

std::optional<Json> OffsetWriter::as_integers(std::span<const Vec3> offsets, const Segment& segment,
                                              float step, float unit) {
  Row counts(offsets.size());
  std::ranges::transform(offsets, counts.begin(),
                         [&](const Vec3& offset) { return rounded_to_even(offset / step); });
  const Bounds bounds = bounds_of(counts);
  const Vec3 sizes = glm::max(bounds.max, -bounds.min);
  const float largest = std::max({sizes.x, sizes.y, sizes.z});
  const bool is_position = !is_direction(segment);
  const float scale = is_position && unit > 0 ? step / unit : step;

  Json accessor = describe(kFloat, "VEC3", offsets.size());
  if (is_position) set_bounds({bounds.min * scale, bounds.max * scale}, accessor);
  const bool may_be_integers = unit > 0 && scale == (is_position ? 1.0F : kByteStep);
  if (may_be_integers && largest <= (is_position ? 32767.0F : 127.0F)) {
    const bool is_narrow = largest <= 127;
    accessor["componentType"] = is_narrow ? kByte : kShort;
    if (!is_position) accessor["normalized"] = true;
    for (const char* end : {"min", "max"}) {
      if (is_position) accessor[end] = accessor[end].get<std::array<int, 3>>();
    }
    out_.require(kQuantization);
    out_.pool(
        is_narrow ? padded_integers<std::int8_t>(counts) : padded_integers<std::int16_t>(counts),
        {is_narrow ? 4U : 8U, true}, accessor);
    return accessor;
  }
  const int exponent = std::ilogb(scale);
  if (scale != binary_step(scale) || largest > kLargestMantissa || std::abs(exponent) > 100) {
    return std::nullopt;
  }
  out_.pool(exponential_form(counts, exponent), {sizeof(Vec3), true, true}, accessor);
  return accessor;
}

Json OffsetWriter::as_sparse(std::span<const Vec3> offsets) {
  std::vector<Index> places;
  Row values;
  for (Index i = 0; i < offsets.size(); ++i) {
    if (offsets[i] == Vec3(0)) continue;
    places.push_back(i);
    values.push_back(offsets[i]);
  }
  Json accessor = describe(kFloat, "VEC3", offsets.size());
  make_sparse(places, bytes_of(values), out_, accessor);
  return accessor;
}

std::size_t OffsetWriter::zeros(std::size_t count, std::size_t channels) {
  const auto [entry, is_new] = zeros_.try_emplace({count, channels});
  if (!is_new) return entry->second;
  Json accessor = describe(kFloat, vector_type(channels), count);
  accessor["min"] = accessor["max"] = std::vector(channels, 0);
  const std::size_t stride = channels * sizeof(float);
  if (leaves_zeros_out_) {
    // An accessor with no data at all is legal, but some readers refuse it.
    make_sparse(std::array{Index{0}}, Bytes(stride, '\0'), out_, accessor);
  } else {
    out_.pool(Bytes(count * stride, '\0'), {stride, true}, accessor);
  }
  return entry->second = out_.add("accessors", std::move(accessor));
}

void OffsetWriter::fill_gaps(Json& targets, const std::map<std::string, std::size_t>& channels,
                             std::size_t count) {
  for (Json& target : targets) {
    for (const auto& [name, width] : channels) {
      if (!target.contains(name)) target[name] = zeros(count, width);
    }
  }
}

std::size_t add_weights(std::span<const WeightKey> keys, std::size_t width, Assembler& out) {
  return add_weights(keys, width, {}, out);
}

std::size_t add_weights(std::span<const WeightKey> keys, std::size_t width,
                        const CompressionOptions& packing, Assembler& out) {
  std::vector<Index> places;
  std::vector<float> values;
  for (std::size_t key = 0; key < keys.size(); ++key) {
    for (const auto& [target, value] : keys[key].weights) {
      places.push_back(static_cast<Index>(key * width + target));
      values.push_back(value);
    }
  }
  const std::size_t count = keys.size() * width;
  Json accessor = describe(kFloat, "SCALAR", count);
  // Where each key has a target of its own, a full table would grow with the square of the keys.
  if (!packing.has_dense_weights && width > kPortableTargets && !places.empty() &&
      4 * places.size() < count) {
    make_sparse(places, bytes_of(values), out, accessor);
    return out.add("accessors", std::move(accessor));
  }
  const auto has_step = [](float value) {
    return value >= 0 && value <= 1 &&
           value == std::min(std::rint(value / kWeightStep) * kWeightStep, 1.0F);
  };
  if (out.compresses() && std::ranges::all_of(values, has_step)) {
    std::vector<std::uint16_t> shorts(count, 0);
    for (std::size_t i = 0; i < places.size(); ++i) {
      shorts[places[i]] = static_cast<std::uint16_t>(std::rint(values[i] / kWeightStep));
    }
    accessor.update({{"componentType", kUnsignedShort}, {"normalized", true}});
    return out.add_accessor(accessor, bytes_of(shorts));
  }
  std::vector<float> table(count, 0.0F);
  for (std::size_t i = 0; i < places.size(); ++i) table[places[i]] = values[i];
  return out.add_accessor(accessor, bytes_of(table));
}

void add_target_name(const std::string& name, std::set<std::string>& taken, Json& names) {
  std::string unique = name;
  for (int number = 2; !taken.insert(unique).second; ++number) {
    unique = fmt::format("{}_{}", name, number);
  }
  names.push_back(unique);
}

std::string target_name(const Target& target, std::size_t number,
                        std::span<const FrameRef> frame_refs, std::span<const Take> takes) {
  if (target.frame == kNoIndex) return fmt::format("cloth_{:04}", number);
  return fmt::format("{}_{:04}", takes[frame_refs[target.frame].take].name,
                     frame_refs[target.frame].frame);
}

std::size_t stored_size(std::span<const Segment> segments, const Morphs& morphs, float unit,
                        bool compresses) {
  Scales scales;
  if (compresses) scales.compress();
  OffsetWriter writer(scales, true);
  for (const Target& target : morphs.targets) {
    for (const Segment& segment : segments) writer.add(target, segment, unit);
  }
  if (!morphs.targets.empty()) add_weights(morphs.keys, morphs.targets.size(), scales);
  scales.close();
  return scales.append({}) + scales.json().dump().size() +
         kReferenceText * morphs.targets.size() * segments.size();
}

}  // namespace clothbake::gltf
