#include "io/gltf/uri.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <uriparser/Uri.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/extensions.h"
#include "io/files/input.h"

namespace clothbake::gltf {
namespace {

bool is_data(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

std::string percent_decoded(std::string_view text) {
  std::string decoded(text);
  const char* end = uriUnescapeInPlaceExA(decoded.data(), URI_FALSE, URI_BR_DONT_TOUCH);
  decoded.resize(static_cast<std::size_t>(end - decoded.data()));
  return decoded;
}

/// Unlike tinygltf's decoder, this does not stop quietly at damage. Padding is not checked.
Bytes base64_decoded(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '=');
  Bytes bytes;
  if (!absl::Base64Unescape(digits, &bytes)) {
    fail(Fault::kInput, "its embedded base64 data is damaged; export the file again");
  }
  return bytes;
}

}  // namespace

std::optional<Path> path_of_uri(std::string_view uri, const Path& model) {
  if (is_data(uri) || uri.find("://") != std::string_view::npos) return std::nullopt;
  // Some exporters escape nothing, and those on Windows may write backslashes.
  const std::string decoded = percent_decoded(uri);
  const Path usual = model.parent_path() / absl::StrReplaceAll(decoded, {{"\\", "/"}});
  for (const Path& path : {usual, model.parent_path() / uri, model.parent_path() / decoded}) {
    std::error_code error;
    if (exists(path, error)) return path;
  }
  return usual;
}

Bytes load_uri(std::string_view uri, const Path& model, std::size_t most_bytes,
               const AllowedPaths& allowed_paths) {
  if (const std::optional<Path> path = path_of_uri(uri, model)) {
    std::error_code error;
    if (exists(*path, error) && !is_regular_file(*path, error)) {
      fail(Fault::kInput, "cannot read {}: it is not an ordinary file", path->string());
    }
    if (exists(*path, error)) allowed_paths.require(*path);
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
  const std::string text(name);
  std::string uri(3 * text.size(), '\0');
  uriEscapeA(text.c_str(), uri.data(), URI_FALSE, URI_FALSE);
  return absl::StrReplaceAll(uri.c_str(), {{"%2F", "/"}});
}

}  // namespace clothbake::gltf
