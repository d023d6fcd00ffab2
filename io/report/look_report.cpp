#include "io/report/look_report.h"

#include "core/base/names.h"
#include "core/scene/listing.h"
#include "io/report/report.h"

namespace clothbake {
namespace {

bool is_minimum(const LookCheck& check) { return std::string_view(check.key).starts_with("min_"); }

/// Returns the limit that `look = true` sets for a garment with this "look", or 0 if it sets none.
double usual_limit(const LookCheck& check, const Json& look) {
  const double usual = check.usual_limit.value_or(0);
  if (check.value != &LookMetrics::body_crossing) return usual;
  // A leg that goes right through a fine mesh crosses very little of its area.
  return std::clamp(look["one_limb"].get<double>() / 3, usual / 6, usual);
}

Json look_check_json(const LookCheck& check, double limit, const Json& clip, const Json& garment) {
  const Json& figure = garment["look"][check.figure];
  const double value = figure["value"];
  const bool passes = is_minimum(check) ? value >= limit : value <= limit + 1e-6;
  const std::string subject =
      fmt::format("clip {}, cloth {}{}", in_quotes(clip["name"].get<std::string>()),
                  in_quotes(garment["name"].get<std::string>()),
                  check.value == &LookMetrics::self_crossing ? " with itself" : "");
  const std::string comparison =
      fmt::format("{} is {} {} = {}", figure_text(value, check.unit), passes ? "within" : "past",
                  check.key, figure_text(limit, check.unit));
  const std::string place = worst_place(figure, garment["mesh"]);
  return {{"name", check.key},
          {"subject", subject},
          {"limit", limit},
          {"value", value},
          {"passed", passes},
          {"clip", clip["name"]},
          {"frame", figure["frame"]},
          {"mesh", garment["mesh"]},
          {"vertex", figure["vertex"]},
          {"message", passes ? fmt::format("{}: {}{}", subject, comparison, place)
                             : fmt::format("{}: {}: {}{}; {}", subject, check.fault, comparison,
                                           place, check.remedy)}};
}

}  // namespace

Json look_json(const std::optional<LookMetrics>& metrics, const Mesh& mesh) {
  if (!metrics) return {};
  Json json{{"body_moves", metrics->body_moves}, {"one_limb", metrics->one_limb}};
  for (const LookCheck& check : kLookChecks) {
    const auto& [value, frame, vertex] = (*metrics).*check.value;
    json[check.figure] = {
        {"value", value},
        {"frame", vertex == kNoIndex ? Json() : Json(frame)},
        {"vertex", vertex == kNoIndex ? Json() : Json(listed_vertex(mesh, vertex))}};
  }
  return json;
}

void add_look_checks(const Checks& limits, bool uses_usual, Json& report) {
  for (const LookCheck& check : kLookChecks) {
    const auto given = limits.find(check.key);
    const bool is_given = given != limits.end();
    if (!is_given && !(uses_usual && check.usual_limit)) continue;
    for (const Json& clip : report["clips"]) {
      for (const Json& garment : clip["garments"]) {
        const Json& look = garment["look"];
        if (look.is_null() || (is_minimum(check) && look["body_moves"] != true)) continue;
        const double limit = is_given ? given->second : usual_limit(check, look);
        Json result = look_check_json(check, limit, clip, garment);
        if (result["passed"] != true) report["passed"] = false;
        report["checks"].push_back(std::move(result));
      }
    }
  }
}

void warn_of_bad_look(const LookMetrics& metrics, const Garment& garment, const Scene& scene,
                      const Take& take, Warnings& warnings) {
  const Json look = look_json(metrics, mesh_of(scene, garment.node));
  for (const LookCheck& check : kLookChecks) {
    const double value = (metrics.*check.value).value;
    const double limit = usual_limit(check, look);
    if (is_minimum(check) || !check.usual_limit || value <= limit) continue;
    const std::string message =
        fmt::format("clip {}, cloth {}: {} ({}, where {} is usual at most){}; to try: {}",
                    in_quotes(take.name), in_quotes(garment.settings.name), check.fault,
                    figure_text(value, check.unit), figure_text(limit, check.unit),
                    worst_place(look[check.figure], scene.nodes[garment.node].name), check.remedy);
    // Just past a limit the cloth often looks fine, and a warning would fail a --strict bake.
    if (value > 1.5 * limit) {
      warnings.add("{}", message);
    } else {
      warnings.note("{}", message);
    }
  }
}

}  // namespace clothbake
