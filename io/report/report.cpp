#include "io/report/report.h"

#include <fmt/format.h>

#include "core/base/names.h"
#include "core/scene/listing.h"

namespace clothbake {
namespace {

Json worst_json(const Worst& worst, Json figures = Json::object()) {
  const bool is_anywhere = worst.vertex != kNoIndex;
  figures["max"] = worst.value;
  figures["frame"] = is_anywhere ? Json(worst.frame) : Json();
  figures["vertex"] = is_anywhere ? Json(worst.vertex) : Json();
  return figures;
}

Json garment_json(const Scene& scene, const Garment& garment, const ClothMetrics& measures) {
  const auto listed = [&](Worst worst) {
    if (worst.vertex != kNoIndex) {
      worst.vertex = listed_vertex(mesh_of(scene, garment.node), worst.vertex);
    }
    return worst;
  };
  return {{"name", garment.settings.name},
          {"mesh", scene.nodes[garment.node].name},
          {"stretch", worst_json(listed(measures.stretch),
                                 {{"mean", measures.mean_stretch}, {"p99", measures.stretch_p99}})},
          {"penetration", worst_json(listed(measures.penetration))},
          {"jitter", worst_json(listed(measures.jitter), {{"rms", measures.rms_jitter},
                                                          {"rms_at_end", measures.end_jitter}})},
          {"offset", worst_json(listed(measures.offset), {{"mean", measures.mean_offset}})},
          {"loop_seam", worst_json(listed(measures.seam))},
          {"packing_error", nullptr}};
}

Json check_json(const CheckKind& kind, double limit, double value, const std::string& subject,
                const std::string& place) {
  constexpr double kRounding = 1e-6;  // So that a limit of 0 can be met.
  const bool passes = value <= limit + kRounding;
  return {{"name", kind.key},
          {"subject", subject},
          {"limit", limit},
          {"value", value},
          {"passed", passes},
          {"message", fmt::format("{}: {} is {} {} = {}{}", subject, figure_text(value, kind.unit),
                                  passes ? "within" : "past", kind.key,
                                  figure_text(limit, kind.unit), place)}};
}

void check_garments(const CheckKind& kind, double limit, const Json& clip, Json& checks) {
  const auto name_in = [](const Json& holder, const char* key) {
    return in_quotes(holder[key].get<std::string>());
  };
  for (const Json& garment : clip["garments"]) {
    const Json& measure = garment[kind.measure];
    if (measure.is_null()) continue;
    const std::string place = worst_place(measure, garment["mesh"]);
    checks.push_back(check_json(
        kind, limit, measure[kind.figure],
        fmt::format("clip {}, cloth {}", name_in(clip, "name"), name_in(garment, "name")), place));
    checks.back().update({{"clip", clip["name"]},
                          {"frame", measure["frame"]},
                          {"mesh", garment["mesh"]},
                          {"vertex", measure["vertex"]}});
  }
}

/// Checks the size of each cache, counting the files that are written beside it.
void check_sizes(const CheckKind& kind, double limit, const Json& outputs, Json& checks) {
  std::map<std::string, double> sizes;
  for (const Json& file : outputs) {
    if (file["kind"] == "cache") sizes[file["part_of"]] += file["bytes"].get<double>();
  }
  for (const auto& [path, size] : sizes) checks.push_back(check_json(kind, limit, size, path, ""));
}

}  // namespace

Json report_header(const char* kind) {
  return {{"version", kReportVersion}, {"kind", kind}, {"program", CLOTHBAKE_VERSION}};
}

Json file_json(const Path& path, const Fingerprint& fingerprint) {
  if (fingerprint.hash.empty()) {
    return {{"path", path.string()}, {"bytes", nullptr}, {"hash", nullptr}};
  }
  return {{"path", path.string()}, {"bytes", fingerprint.size}, {"hash", fingerprint.hash}};
}

Json clip_json(const Baker& baker, const Take& take, std::span<const ClothMetrics> measures,
               const PackingErrors& errors) {
  Json json{{"name", take.name},
            {"frames", written_frames(take)},
            {"fps", take.fps},
            {"garments", Json::array()}};
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const Garment& garment = baker.garments()[i];
    Json& own = json["garments"].emplace_back(garment_json(baker.scene(), garment, measures[i]));
    const auto error = errors.find({&take, garment.node});
    if (error != errors.end()) own["packing_error"] = worst_json(error->second);
  }
  return json;
}

Json bone_fit_json(const BoneFit& fit) {
  return {{"bones", fit.bones},
          {"rms_error", fit.rms_error},
          {"max_error", fit.max_error},
          {"rms_offset", fit.rms_offset}};
}

void add_checks(const Checks& checks, Json& report) {
  Json results = Json::array();
  for (const CheckKind& kind : kCheckKinds) {
    const auto limit = checks.find(kind.key);
    if (limit == checks.end()) continue;
    if (kind.unit == Unit::kBytes) {
      check_sizes(kind, limit->second, report["outputs"], results);
      continue;
    }
    for (const Json& clip : report["clips"]) check_garments(kind, limit->second, clip, results);
  }
  report["passed"] = std::all_of(results.begin(), results.end(),
                                 [](const Json& each) { return each["passed"] == true; });
  report["checks"] = std::move(results);
}

std::string worst_place(const Json& figure, const std::string& mesh) {
  if (figure["vertex"].is_null()) return "";
  return fmt::format("; it is worst in frame {}, at vertex {} of mesh {}", figure["frame"].dump(),
                     figure["vertex"].dump(), in_quotes(mesh));
}

std::string figure_text(double value, Unit unit) {
  if (unit == Unit::kShare) return fmt::format("{:.4g} %", 100 * value);
  if (unit == Unit::kBytes) return fmt::format("{:.0f} bytes", value);
  return fmt::format("{:.3f} mm", 1000 * value);
}

}  // namespace clothbake
