#include "io/pipeline/output_plan.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Replaces each character other than letters, digits and `._-` with `_`. So too the dots of `.`
/// and
/// `..`, which would lead to another folder.
std::string safe_name(std::string_view name) {
  const bool is_all_dots = name.find_first_not_of('.') == std::string_view::npos;
  std::string safe;
  for (const char each : name) {
    if (continues_character(each)) continue;
    const bool is_plain = std::isalnum(static_cast<unsigned char>(each)) != 0 || each == '-' ||
                          (each == '.' && !is_all_dots);
    safe += is_plain ? each : '_';
  }
  return safe;
}

void add_file_for_each_take(const Path& name, const Format& format, std::span<const Take> takes,
                            std::vector<Output>& outputs) {
  std::map<Path, const Take*> owners;
  for (const Take& take : takes) {
    const auto [owner, is_new] =
        owners.emplace(with_mark_filled(name.native(), kClipMark, safe_name(take.name)), &take);
    if (!is_new) {
      fail(Fault::kUsage,
           "clips {} and {} would both be written to {}; bake them apart, or rename one",
           in_quotes(owner->second->name), in_quotes(take.name), owner->first.string());
    }
    outputs.push_back({owner->first, &format, {&take, 1}});
  }
}

}  // namespace

std::string with_mark_filled(std::string_view name, std::string_view mark, std::string_view text) {
  std::string filled;
  for (std::size_t at = name.find(mark); at != std::string_view::npos; at = name.find(mark)) {
    filled.append(name.substr(0, at)).append(text);
    name.remove_prefix(at + mark.size());
  }
  return filled.append(name);
}

void add_outputs(std::span<const Path> names, Purpose purpose, std::span<const Take> takes,
                 std::vector<Output>& outputs) {
  for (const Path& name : names) {
    const Format& format = format_of(name, purpose);
    if (name.string().find(kClipMark) != std::string::npos) {
      add_file_for_each_take(name, format, takes, outputs);
    } else if (takes.size() == 1 || format.holds_several_takes) {
      outputs.push_back({name, &format, takes});
    } else {
      fail(Fault::kUsage,
           "{} can hold one clip, but {} are chosen; choose one, or put {} in its name",
           name.string(), takes.size(), kClipMark);
    }
  }
}

}  // namespace clothbake
