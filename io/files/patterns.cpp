#include "io/files/patterns.h"

#include <set>

#include "core/base/cancellation.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

void find_under(const Path& place, std::span<const Path> parts, std::set<Path>& found) {
  throw_if_cancelled();
  std::error_code error;
  if (parts.empty()) {
    if (is_regular_file(place, error)) found.insert(place);
    return;
  }
  if (!is_pattern(parts[0])) return find_under(place / parts[0], parts.subspan(1), found);
  const bool is_deep = parts[0] == "**" && parts.size() > 1;
  if (is_deep) find_under(place, parts.subspan(1), found);
  for (std::filesystem::directory_iterator each(place / ".", error); each != end(each);
       each.increment(error)) {
    const std::string name = each->path().filename();
    if (name.starts_with('.') && !parts[0].native().starts_with('.')) continue;
    if (is_deep && !each->is_symlink(error)) find_under(place / name, parts, found);
    if (!is_deep && matches(parts[0].native(), name)) {
      find_under(place / name, parts.subspan(1), found);
    }
  }
}

}  // namespace

std::vector<Path> find_files(const Path& pattern) {
  std::set<Path> found;
  find_under({}, std::vector<Path>(pattern.begin(), pattern.end()), found);
  return {found.begin(), found.end()};
}

std::optional<Path> find_in_any_case(const Path& folder, const Path& relative) {
  std::error_code error;
  Path found;
  for (const Path& name : relative) {
    Path own = name;
    if (!exists(folder / found / name, error)) {
      own.clear();
      for (std::filesystem::directory_iterator each(folder / found / ".", error); each != end(each);
           each.increment(error)) {
        const Path other = each->path().filename();
        if (lower_case(other.string()) == lower_case(name.string())) own = std::max(own, other);
      }
      if (own.empty()) return std::nullopt;
    }
    found /= own;
  }
  return is_regular_file(folder / found, error) ? std::optional(found) : std::nullopt;
}

}  // namespace clothbake
