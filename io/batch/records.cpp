#include "io/batch/records.h"

#include <absl/strings/escaping.h>

#include "core/base/error.h"
#include "io/files/input.h"
#include "io/files/output.h"
#include "io/files/patterns.h"
#include "io/platform/text_encoding.h"
#include "io/report/report.h"
#include "io/report/settings_json.h"

namespace clothbake {
namespace {

constexpr std::size_t kLargestRecord = std::size_t{1} << 28U;
constexpr const char* kExactPath = "path_base64";

/// Of all that the list says of the job, but for what changes no byte.
std::string settings_hash(const BatchJob& job) {
  Json settings = Json::array({job.input, job.spec.value_or(""), job.cloths});
  for (const auto& [path, setting] : job.overrides) {
    if (path != "bake.threads" && path != "bake.simd") {
      settings.push_back(Json::array({path, json_of(setting)}));
    }
  }
  return hash_of(as_document(settings));
}

template <class Visit>
void for_each_file(Json& record, const Visit& visit) {
  for (Json* files :
       {&record.at("report").at("inputs"), &record["report"].at("outputs"), &record.at("others")}) {
    for (Json& file : *files) visit(file);
  }
}

/// JSON cannot hold a name that is not UTF-8, so a record has such a path in base64 as well.
void keep_exact_path(Json& file) {
  const std::string path = file.at("path");
  if (as_utf8(path) != path) file[kExactPath] = absl::Base64Escape(path);
}

void restore_exact_path(Json& file) {
  if (!file.contains(kExactPath)) return;
  std::string path;
  if (absl::Base64Unescape(file[kExactPath].get<std::string>(), &path)) file["path"] = path;
  file.erase(kExactPath);
}

}  // namespace

Records::Verdict Records::judge(const BatchJob& job) {
  std::error_code error;
  if (!exists(Path(job.input), error)) return {job.input + " is missing"};
  if (!exists(path_of(job), error)) return {"no good bake of it is on record"};
  try {
    Json record = parse_json(read_file(path_of(job), kLargestRecord));
    if (record.at("version") != kRecordVersion ||
        record.at("report").at("program") != CLOTHBAKE_VERSION) {
      return {"it was baked by another version of clothbake"};
    }
    if (record.at("settings") != settings_hash(job)) return {"its settings have changed"};
    for_each_file(record, restore_exact_path);
    Json report = record["report"];
    for (const Json& files : {report.at("inputs"), report.at("outputs"), record.at("others")}) {
      if (std::string change = first_change(files); !change.empty()) return {std::move(change)};
    }
    report["folder"] = std::filesystem::current_path().string();
    std::vector<Path> written;
    for (const Json& files : {report["outputs"], record["others"]}) {
      for (const Json& file : files) written.emplace_back(file["path"].get<std::string>());
    }
    return {"", std::move(report), std::move(written)};
  } catch (const Error&) {
  } catch (const Json::exception&) {
  }
  return {"its record is damaged"};
}

std::string Records::first_change(const Json& files) {
  for (const Json& file : files) {
    const std::string path = file.at("path");
    if (!hashes_.contains(path)) hashes_[path] = file_json(path, fingerprint_of_file(path))["hash"];
    const Json& hash = hashes_[path];
    // An FBX's texture is found in any letter case.
    const std::optional<Path> namesake = hash.is_null() ? find_in_any_case({}, path) : std::nullopt;
    const auto is_namesake = [&](const Json& other) {
      return other.at("path") == namesake->string();
    };
    if (namesake && std::none_of(files.begin(), files.end(), is_namesake)) {
      return namesake->string() + " is new";
    }
    if (hash == file.at("hash")) continue;
    if (hash.is_null()) return path + " is missing";
    return path + (file["hash"].is_null() ? " is new" : " has changed");
  }
  return "";
}

Descriptor Records::claim(const BatchJob& job) const {
  const Path path = path_of(job).replace_extension(".lock");
  Descriptor file = open_locked(path);
  if (!file.is_open()) fail(Fault::kOutput, "cannot write {}: {}", path.string(), system_reason());
  return file;
}

void Records::save(const BatchJob& job, const Json& report, std::span<const Path> others) const {
  Json record{{"version", kRecordVersion},
              {"settings", settings_hash(job)},
              {"report", report},
              {"others", Json::array()}};
  record["report"].erase("folder");
  for (const Path& path : others) {
    record["others"].push_back(file_json(path, fingerprint_of_file(path)));
  }
  for_each_file(record, keep_exact_path);
  closed_file(path_of(job), as_document(record)).publish();
}

std::string Records::tag_of(const BatchJob& job) const {
  return hash_of(list_ + '/' + job.name).substr(0, 16);
}

}  // namespace clothbake
