#include "io/report/depfile.h"

#include <absl/strings/str_replace.h>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

std::string make_word(const std::string& path) {
  if (path.find_first_of("\n\r") != std::string::npos) {
    fail(Fault::kUsage, "a depfile cannot name {}, which has a line break; rename it",
         in_quotes(path));
  }
  std::string word;
  for (const char each : path) {
    if (each == ' ' || each == '#' || each == ':') word += '\\';
    if (each == '$') word += '$';
    word += each;
  }
  return word;
}

/// In a list of prerequisites, a bar would begin those that only set an order.
std::string make_prerequisite(const std::string& path) {
  return absl::StrReplaceAll(make_word(path), {{"|", "\\|"}});
}

std::vector<std::string> rule_targets(const Json& report) {
  const Json& outputs = report["outputs"];
  const bool has_cache = std::any_of(outputs.begin(), outputs.end(),
                                     [](const Json& file) { return file["kind"] == "cache"; });
  std::vector<std::string> paths;
  for (const Json& file : outputs) {
    if (file["path"] != file["part_of"] || (has_cache && file["kind"] != "cache")) continue;
    paths.push_back(file["path"]);
  }
  return paths;
}

std::vector<std::string> rule_inputs(const Json& report) {
  std::vector<std::string> paths;
  for (const Json& file : report["inputs"]) {
    if (!file["hash"].is_null()) paths.push_back(file["path"]);
  }
  return paths;
}

}  // namespace

std::string depfile_text(const Json& report) {
  std::string rule;
  for (const std::string& path : rule_targets(report)) {
    rule += (rule.empty() ? "" : " ") + make_word(path);
  }
  rule += ':';
  // An empty rule for each input makes Make bake again, and not fail, if that input is deleted.
  std::string empty_rules;
  for (const std::string& path : rule_inputs(report)) {
    rule += fmt::format(" \\\n  {}", make_prerequisite(path));
    empty_rules += make_word(path) + ":\n";
  }
  return rule + '\n' + empty_rules;
}

std::vector<std::string> depfile_remarks(const Json& report) {
  // Neither has an escape for these.
  constexpr std::array<std::array<const char*, 2>, 2> kMisread{
      {{"Ninja", "&'\"|;<>*?^`\t"}, {"Make", "%=;\t"}}};
  std::vector<std::string> paths = rule_targets(report);
  std::ranges::move(rule_inputs(report), std::back_inserter(paths));
  std::vector<std::string> remarks;
  for (const auto& [tool, letters] : kMisread) {
    for (const std::string& path : paths) {
      const std::size_t place = path.find_first_of(letters);
      if (place == std::string::npos) continue;
      remarks.push_back(fmt::format(
          "note: {} may misread the {} of {} in a depfile, and then bakes on every run or fails; "
          "rename the file",
          tool, path[place], in_quotes(path)));
    }
  }
  return remarks;
}

}  // namespace clothbake
