#include "io/batch/job_list.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/patterns.h"
#include "io/formats/writer_registry.h"
#include "io/spec/spec.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

constexpr const char* kWordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
constexpr std::array kPathKeys{"input", "spec",    "anim",    "output",   "preview", "report",
                               "junit", "summary", "depfile", "bone_map", "garment"};

template <class Change>
void change_texts(Setting& setting, const Change& change) {
  if (auto* text = std::get_if<std::string>(&setting.value)) change(*text);
  if (auto* list = std::get_if<List>(&setting.value)) {
    for (Setting& item : list->items) change_texts(item, change);
  }
}

/// Returns `table` with its paths relative to the working directory, and backslashes turned to `/`
/// unless a file has that very name.
Setting with_plain_paths(Setting table) {
  as_members(table);
  for (Setting& each : std::get<Table>(table.value).members) {
    each.folder.clear();
    if (std::ranges::count(kPathKeys, each.key) == 0) continue;
    change_texts(each, [&](std::string& text) {
      std::error_code error;
      if (!std::filesystem::exists(text, error)) std::ranges::replace(text, '\\', '/');
    });
  }
  return table;
}

/// Returns `text` with {stem} and {folder} filled in. It takes one pass, since a file's name may
/// itself look like a placeholder.
std::string filled_in(const std::string& text, const Path& input, const std::string& place) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end =
        text[at] == '{' ? text.find_first_not_of(kWordLetters, at + 1) : std::string::npos;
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

/// Applies a table's keys to the job. Overrides accumulate, and the later ones win.
void read_job_keys(Setting table, BatchJob& job) {
  for (Setting& each : std::get<Table>(table.value).members) {
    if (each.key == "input") continue;
    change_texts(each, [&](std::string& text) { text = filled_in(text, job.input, each.place); });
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

/// Validates the job's own keys, so that a mistake in the list stops the batch before any job runs.
void check_own_keys(const BatchJob& job, const std::string& place) {
  std::vector<Override> own = job.overrides;
  std::erase_if(own, [](const Override& each) {
    return !each.path.starts_with("bake.") && !each.path.starts_with("check.");
  });
  const Spec spec = read_spec(overridden({.value = Table{}}, own));
  within(place, [&] {
    for (const Path& path : spec.outputs) format_of(path, Purpose::kCache);
    for (const Path& path : spec.previews) format_of(path, Purpose::kPicture);
    if (job.spec || !spec.outputs.empty() || !spec.previews.empty()) return;
    fail(Fault::kUsage, "it has no output; add a line such as output = \"out/{{stem}}.glb\"");
  });
}

void add_jobs(const Setting& table, const Setting& defaults, std::vector<BatchJob>& jobs) {
  const Setting* inputs =
      find_member(find_member(table, "input") != nullptr ? table : defaults, "input");
  if (inputs == nullptr) {
    BatchJob unnamed;
    read_job_keys(table, unnamed);  // Reports a misspelt key, if there is one.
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
      read_job_keys(defaults, job);
      read_job_keys(table, job);
      check_own_keys(job, table.place);
    }
  }
}

}  // namespace

std::vector<BatchJob> read_job_list(const Setting& root) {
  check_version(root, kJobListVersion);
  std::vector<BatchJob> jobs;
  Setting defaults{.value = Table{}};
  read_table(root, {{"version", [](const Setting&) {}},
                    {"defaults", [&](const Setting& value) { defaults = with_plain_paths(value); }},
                    {"job", [&](const Setting& value) {
                       for (const Setting& table : as_tables(value)) {
                         add_jobs(with_plain_paths(table), defaults, jobs);
                       }
                     }}});
  if (jobs.empty()) {
    fail(Fault::kUsage, "{}: there is no job; add a [[job]] with an input and an output",
         root.place);
  }
  return jobs;
}

}  // namespace clothbake
