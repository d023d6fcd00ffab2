// The project's JSON type (nlohmann::json), with helpers to parse, print and look up members.
#pragma once

#include <nlohmann/json.hpp>

namespace clothbake {

using Json = nlohmann::json;

/// Parses `text`, and refuses what is damaged or nested too deeply.
Json parse_json(std::string_view text);

/// Returns `json` as indented text with a final newline. Invalid UTF-8, which a file's name may
/// contain, is replaced.
inline std::string as_document(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Returns the member `key` of `object`; null, which iterates as an empty list, if there is none.
inline const Json& member(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

/// Copies the members called `keys` that `from` has.
inline void copy_members(const Json& from, std::initializer_list<const char*> keys, Json& to) {
  for (const char* key : keys) {
    if (from.contains(key)) to[key] = from[key];
  }
}

}  // namespace clothbake
