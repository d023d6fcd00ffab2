#include "io/pipeline/batch_worker.h"

#include "io/pipeline/batch_plan.h"
#include "io/pipeline/run_bake.h"
#include "io/platform/temporaries.h"
#include "io/report/batch_report.h"

namespace clothbake {
namespace {

/// Unlike `json_of`, this keeps the order of members, their places and their folders.
Json encode_setting(const Setting& setting) {
  Json json{{"key", setting.key}, {"place", setting.place}, {"folder", setting.folder.string()}};
  const auto encode_all = [&](const char* key, const std::vector<Setting>& settings) {
    json[key] = Json::array();
    for (const Setting& each : settings) json[key].push_back(encode_setting(each));
  };
  std::visit(
      [&]<class Kind>(const Kind& value) {
        if constexpr (std::is_same_v<Kind, List>) {
          encode_all("items", value.items);
        } else if constexpr (std::is_same_v<Kind, Table>) {
          encode_all("members", value.members);
        } else if constexpr (!std::is_same_v<Kind, std::monostate>) {
          json["value"] = value;
        }
      },
      setting.value);
  return json;
}

Setting decode_setting(const Json& json) {
  const auto decode_all = [&](const char* key) {
    std::vector<Setting> settings;
    for (const Json& each : json[key]) settings.push_back(decode_setting(each));
    return settings;
  };
  Setting setting{json["key"], json["place"], {}, json["folder"].get<std::string>()};
  const Json& value = member(json, "value");
  if (json.contains("items")) setting.value = List{decode_all("items")};
  if (json.contains("members")) setting.value = Table{decode_all("members")};
  if (value.is_boolean()) setting.value = value.get<bool>();
  if (value.is_number_integer()) setting.value = value.get<std::int64_t>();
  if (value.is_number_float()) setting.value = value.get<double>();
  if (value.is_string()) setting.value = value.get<std::string>();
  return setting;
}

}  // namespace

Bytes encode_order(const WorkOrder& order) {
  const BatchJob& job = order.job;
  Json json{{"name", job.name},
            {"input", job.input},
            {"spec", job.spec ? Json(*job.spec) : Json()},
            {"cloths", job.cloths},
            {"reason", order.reason},
            {"state_folder", order.state_folder.string()},
            {"list", order.list},
            {"allowed_folders", order.allowed_folders},
            {"cores", order.cores},
            {"summary", order.summary.string()}};
  for (const auto& [path, setting] : job.overrides) {
    json["overrides"].push_back({{"path", path}, {"setting", encode_setting(setting)}});
  }
  Bytes bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

WorkOrder decode_order(ByteView bytes) {
  const Json json = Json::from_cbor(bytes);
  BatchJob job{.name = json["name"], .input = json["input"], .cloths = json["cloths"]};
  if (!json["spec"].is_null()) job.spec = json["spec"].get<std::string>();
  for (const Json& each : member(json, "overrides")) {
    job.overrides.push_back({each["path"], decode_setting(each["setting"])});
  }
  return {std::move(job),
          json["reason"],
          json["state_folder"].get<std::string>(),
          json["list"],
          json["allowed_folders"],
          json["cores"],
          json["summary"].get<std::string>()};
}

Json run_order(const WorkOrder& order, Diagnostics& diagnostics) {
  const BatchJob& job = order.job;
  const Records records(order.state_folder, order.list);
  JobRequest request = request_of(job, order.allowed_folders);
  request.most_cores = order.cores;
  request.owns_process = true;
  diagnostics.info(fmt::format("baking, since {}", order.reason));

  BakeResult result;
  try {
    const Descriptor claim = records.claim(job);
    tag_temporaries(records.tag_of(job));
    BakeOptions options{.always_reports = true, .makes_folders = true};
    if (!order.summary.empty()) {
      options.batch_summary = order.summary.string() + '.' + records.tag_of(job);
    }
    result = run_bake(request, diagnostics, options);
    diagnostics.require_none(result.failed_checks);
    records.save(job, result.report, result.report_files);
    return job_json(job.name, "baked", order.reason, "", result.report);
  } catch (...) {
    const Error error = current_error();
    diagnostics.error(error.what());
    return job_json(job.name, "failed", order.reason, error.what(),
                    result.failed_checks.empty() ? Json() : result.report);
  }
}

}  // namespace clothbake
