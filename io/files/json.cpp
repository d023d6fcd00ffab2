#include "io/files/json.h"

#include <algorithm>

#include "core/base/error.h"

namespace clothbake {
namespace {

/// The limit on nesting. JSON is copied and written recursively, so depth costs stack.
constexpr int kDeepestJson = 200;

void require_shallow(const Json& json, int depth) {
  if (depth > kDeepestJson) {
    fail(Fault::kInput, "its JSON is nested more than {} deep", kDeepestJson);
  }
  for (const Json& item : json) {
    if (item.is_structured()) require_shallow(item, depth + 1);
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  try {
    Json json = Json::parse(text);
    require_shallow(json, 1);
    return json;
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) {
      fail(Fault::kInput, "the file is cut off within its JSON; copy or export it again");
    }
    const auto line = std::ranges::count(text.substr(0, error.byte - 1), '\n') + 1;
    fail(Fault::kInput, "its JSON is damaged at byte {} (line {}); mend it or export it again",
         error.byte, line);
  } catch (const Json::out_of_range&) {
    fail(Fault::kInput, "its JSON holds a number too large to read; export it again");
  }
}

}  // namespace clothbake
