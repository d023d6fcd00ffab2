#include "io/cache/usd_text.h"

#include <fmt/ranges.h>

#include <fmt/compile.h>

#include <cctype>
#include <charconv>

#include "core/base/names.h"

namespace clothbake::usd {
namespace {

/// Returns the power of ten that makes the last kept digit the units digit; 0 for no rounding.
double scale_of(double step) {
  if (step < 1e-9) return 0.0;
  double scale = 1.0;
  while (step * scale < 1) scale *= 10;
  return scale;
}

float round_by(float value, double scale) {
  return scale == 0 ? value : static_cast<float>(std::rint(value * scale) / scale) + 0.0F;
}

}  // namespace

std::string literal(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') result += '\\';
    result += code < 0x20 || code == 0x7F ? fmt::format("\\{:03o}", code) : std::string(1, letter);
  }
  return result + '"';
}

std::string identifier(std::string_view name, std::set<std::string>& taken) {
  std::string plain;
  for (const char letter : name) {
    if (continues_character(letter)) continue;
    plain += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  }
  if (plain.empty() || std::isdigit(static_cast<unsigned char>(plain[0])) != 0) {
    plain.insert(plain.begin(), '_');
  }
  std::string unique = plain;
  for (int number = 2; !taken.insert(unique).second; ++number) {
    unique = fmt::format("{}_{}", plain, number);
  }
  return unique;
}

std::string array(std::span<const float> values, std::size_t channels, double step) {
  const double scale = scale_of(step);
  std::string text = "[";
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) text += ',';
    if (channels > 1 && i % channels == 0) text += '(';
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), round_by(values[i], scale));
    if (channels > 1 && (i + 1) % channels == 0) text += ')';
  }
  return text + ']';
}

std::string array(std::span<const Vec3> vectors, double step) {
  std::vector<float> values;
  values.reserve(3 * vectors.size());
  for (const Vec3& vector : vectors) values.insert(values.end(), {vector.x, vector.y, vector.z});
  return array(values, 3, step);
}

std::string array(std::span<const Index> indices) {
  return fmt::format("[{}]", fmt::join(indices, ","));
}

std::vector<ByteView> samples_in(ByteView file, std::string_view opening) {
  std::vector<ByteView> samples;
  bool is_inside = false;
  while (!file.empty()) {
    const ByteView whole = file.substr(0, file.find('\n'));
    const ByteView line = trimmed(whole);
    file.remove_prefix(std::min(whole.size() + 1, file.size()));
    if (is_inside && line != "}") {
      samples.push_back(line.substr(std::min(line.find('['), line.size())));
    } else {
      is_inside = line == opening;
    }
  }
  return samples;
}

bool parse_vectors(ByteView text, std::span<Vec3> vectors) {
  constexpr std::string_view kMarks = "[](), ";
  for (std::size_t i = 0; i < 3 * vectors.size(); ++i) {
    text.remove_prefix(std::min(text.find_first_not_of(kMarks), text.size()));
    const auto [end, error] =
        std::from_chars(text.begin(), text.end(), vectors[i / 3][static_cast<int>(i % 3)]);
    if (error != std::errc()) return false;
    text = {end, text.end()};
  }
  return text.find_first_not_of(kMarks) == ByteView::npos;
}

}  // namespace clothbake::usd
