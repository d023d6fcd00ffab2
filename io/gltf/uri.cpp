#include "io/gltf/uri.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/extensions.h"
#include "io/files/input.h"

namespace clothbake::gltf {
namespace {

bool is_data(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view digits = text.substr(i + 1, 2);
    unsigned char byte = 0;
    const bool is_escape =
        text[i] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

/// Unlike tinygltf's decoder, this takes any media type, and does not stop quietly at damage.
Bytes base64_decoded(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<unsigned, 256> values{};
  values.fill(kDigits.size());
  for (unsigned i = 0; i < kDigits.size(); ++i) values[static_cast<unsigned char>(kDigits[i])] = i;

  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  unsigned bits = 0;
  unsigned bit_count = 0;
  for (const char each : text) {
    const auto digit = static_cast<unsigned char>(each);
    if (values[digit] == kDigits.size()) {
      if (digit == '=' || std::isspace(digit) != 0) continue;
      fail(Fault::kInput, "its embedded base64 data is damaged; export the file again");
    }
    bits = bits << 6U | values[digit];
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

}  // namespace

std::optional<Path> path_of_uri(std::string_view uri, const Path& model) {
  if (is_data(uri) || uri.find("://") != std::string_view::npos) return std::nullopt;
  // Some exporters escape nothing, and those on Windows may write backslashes.
  std::string name = percent_decoded(uri);
  std::ranges::replace(name, '\\', '/');
  const Path decoded = model.parent_path() / name;
  const Path literal = model.parent_path() / uri;
  std::error_code error;
  return !exists(decoded, error) && exists(literal, error) ? literal : decoded;
}

Bytes load_uri(std::string_view uri, const Path& model, std::size_t most_bytes,
               const Confinement& confinement) {
  if (const std::optional<Path> path = path_of_uri(uri, model)) {
    std::error_code error;
    if (exists(*path, error) && !is_regular_file(*path, error)) {
      fail(Fault::kInput, "cannot read {}: it is not an ordinary file", path->string());
    }
    if (exists(*path, error)) confinement.require(*path);
    return read_file(*path, most_bytes);
  }
  if (!is_data(uri)) {
    fail(Fault::kInput, "{} is not a relative path; put the file beside the model", in_quotes(uri));
  }
  const std::string_view header = uri.substr(0, uri.find(','));
  const std::string_view data = uri.substr(std::min(header.size() + 1, uri.size()));
  return header.ends_with(";base64") ? base64_decoded(data) : percent_decoded(data);
}

std::optional<Path> buffer_beside(const Path& output) {
  if (!has_extension(output, {".gltf"})) return std::nullopt;
  return Path(output).replace_extension(".bin");
}

std::string moved_uri(const std::string& uri, const Path& from, const Path& to) {
  const std::optional<Path> file = path_of_uri(uri, from);
  std::error_code error;
  const Path folder = absolute(to, error).parent_path();
  if (!file || equivalent(folder, absolute(from, error).parent_path(), error)) return uri;
  return uri_of_name(relative(absolute(*file, error), folder, error).generic_string());
}

std::string uri_of_name(std::string_view name) {
  std::string uri;
  for (const char each : name) {
    const auto byte = static_cast<unsigned char>(each);
    const bool is_plain =
        std::isalnum(byte) != 0 || each == '.' || each == '-' || each == '_' || each == '/';
    uri += is_plain ? std::string(1, each) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace clothbake::gltf
