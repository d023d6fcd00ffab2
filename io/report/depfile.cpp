#include "io/report/depfile.h"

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

}  // namespace

std::string depfile_text(const Json& report) {
  const Json& outputs = report["outputs"];
  const bool has_cache = std::any_of(outputs.begin(), outputs.end(),
                                     [](const Json& file) { return file["kind"] == "cache"; });
  std::string rule;
  for (const Json& file : outputs) {
    if (file["path"] != file["part_of"] || (has_cache && file["kind"] != "cache")) continue;
    if (!rule.empty()) rule += ' ';
    rule += make_word(file["path"]);
  }
  rule += ':';
  // An empty rule for each input makes Make bake again, and not fail, if that input is deleted.
  std::string empty_rules;
  for (const Json& file : report["inputs"]) {
    if (file["hash"].is_null()) continue;
    rule += fmt::format(" \\\n  {}", make_word(file["path"]));
    empty_rules += make_word(file["path"]) + ":\n";
  }
  return rule + '\n' + empty_rules;
}

}  // namespace clothbake
