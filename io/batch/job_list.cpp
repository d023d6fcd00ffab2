#include "io/batch/job_list.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/patterns.h"
#include "io/spec/spec.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

/// `text` with its placeholders filled in, in one pass, since a file's name may look like one.
std::string filled_in(const std::string& text, const Path& input, const std::string& place) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = text[at] == '{'
                                ? text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at + 1)
                                : std::string::npos;
    const std::string word =
        end != std::string::npos && text[end] == '}' ? text.substr(at + 1, end - at - 1) : "";
    if (word.empty() || word == "clip") {
      result += text[at];
      continue;
    }
    if (word != "stem" && word != "folder") {
      fail(Fault::kUsage,
           "{}: {{{}}} stands for nothing; there are {{stem}}, {{folder}} and {{clip}}", place,
           word);
    }
    result += word == "stem" ? input.stem() : input.has_parent_path() ? input.parent_path() : ".";
    at = end;
  }
  return result;
}

void fill_in(Setting& setting, const Path& input) {
  setting.folder.clear();
  if (auto* text = std::get_if<std::string>(&setting.value)) {
    *text = filled_in(*text, input, setting.place);
  }
  if (auto* list = std::get_if<List>(&setting.value)) {
    for (Setting& item : list->items) fill_in(item, input);
  }
}

/// Lays a table's keys over what the job has. Overrides add up, and the later ones win.
void read_job_keys(Setting table, BatchJob& job) {
  as_members(table);
  for (Setting& each : std::get<Table>(table.value).members) {
    if (each.key != "input") fill_in(each, job.input);
  }
  if (find_member(table, "spec") != nullptr && find_member(table, "cloth") != nullptr) {
    fail(Fault::kUsage, "{}: it has both spec and cloth; keep one", table.place);
  }
  std::vector<Key> keys{
      {"input", as_texts},
      {"name", [&](const Setting& value) { job.name = as_text(value); }},
      {"spec",
       [&](const Setting& value) {
         job.spec = as_text(value);
         job.cloths.clear();
       }},
      {"cloth",
       [&](const Setting& value) {
         job.cloths = as_texts(value);
         job.spec.reset();
       }},
      {"set",
       [&](const Setting& value) {
         for (const std::string& text : as_texts(value)) {
           job.overrides.push_back(within(value.place, [&] { return parse_override(text); }));
         }
       }},
      {"check", [&](const Setting& value) {
         for (const Setting& each : as_members(value)) {
           job.overrides.push_back({"check." + each.key, each});
         }
       }}};
  for (const std::string_view name : bake_key_names()) {
    keys.push_back({name, [&](const Setting& value) {
                      job.overrides.push_back({"bake." + value.key, value});
                    }});
  }
  read_table(table, keys);
}

/// A mistake in the list itself stops the batch before any job begins.
void check_own_keys(const BatchJob& job) {
  std::vector<Override> own = job.overrides;
  std::erase_if(own, [](const Override& each) {
    return !each.path.starts_with("bake.") && !each.path.starts_with("check.");
  });
  read_spec(overridden({.value = Table{}}, own));
}

void add_jobs(const Setting& table, const Setting* defaults, std::vector<BatchJob>& jobs) {
  const bool has_own = find_member(table, "input") != nullptr || defaults == nullptr;
  const Setting* inputs = find_member(has_own ? table : *defaults, "input");
  if (inputs == nullptr) {
    BatchJob unnamed;
    read_job_keys(table, unnamed);  // Which names a misspelt key.
    return require_key(table, "input", "\"characters/*.glb\"");
  }
  for (const std::string& input : as_texts(*inputs)) {
    std::error_code error;
    const bool is_matched = is_pattern(input) && !std::filesystem::exists(input, error);
    const std::vector<Path> paths = is_matched ? find_files(input) : std::vector<Path>{input};
    if (paths.empty()) {
      fail(Fault::kUsage, "{}: no file matches {}; paths are relative to the list's folder",
           inputs->place, in_quotes(input));
    }
    for (const Path& path : paths) {
      BatchJob& job = jobs.emplace_back(BatchJob{path, path, is_matched});
      if (defaults != nullptr) read_job_keys(*defaults, job);
      read_job_keys(table, job);
      check_own_keys(job);
    }
  }
}

}  // namespace

std::vector<BatchJob> read_job_list(const Setting& root) {
  check_version(root, kJobListVersion);
  std::vector<BatchJob> jobs;
  read_table(root, {{"version", [](const Setting&) {}},
                    {"defaults", as_members},
                    {"job", [&](const Setting& value) {
                       for (const Setting& table : as_tables(value)) {
                         add_jobs(table, find_member(root, "defaults"), jobs);
                       }
                     }}});
  if (jobs.empty()) {
    fail(Fault::kUsage, "{}: there is no job; add a [[job]] with an input and an output",
         root.place);
  }
  return jobs;
}

}  // namespace clothbake
