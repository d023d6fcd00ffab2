#include "io/report/inspection_text.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/names.h"

namespace clothbake {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t kDeepestIndent = 40;

std::string shown(const Report& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  return value.is_number_float() ? fmt::format("{:.4g}", value.get<double>()) : value.dump();
}

/// Formats a position in metres, rounded to the millimetre.
std::string place_text(const Report& vector) {
  std::vector<std::string> parts;
  for (const Report& each : vector) {
    parts.push_back(each.is_number()
                        ? fmt::format("{}", std::round(each.get<double>() * 1000) / 1000 + 0.0)
                        : shown(each));
  }
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string bounds_text(const Report& bounds) {
  return bounds.is_null()
             ? ""
             : fmt::format("{} to {}", place_text(bounds["min"]), place_text(bounds["max"]));
}

/// The rows in aligned columns, under `header`; nothing if there are none.
std::string section(const Cells& header, std::vector<Cells> rows) {
  if (rows.empty()) return "";
  for (Cells& row : rows) row[0].insert(0, "  ");
  rows.insert(rows.begin(), header);
  std::vector<std::size_t> widths(header.size(), 0);
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      widths[i] = std::max(widths[i], static_cast<std::size_t>(std::ranges::count_if(
                                          row[i], std::not_fn(continues_character))));
    }
  }
  std::string text;
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + '\n';
}

std::string meshes_text(const Report& meshes) {
  std::vector<Cells> rows;
  std::vector<Cells> attributes;
  for (const Report& mesh : meshes) {
    std::string moved = mesh["skinned"] == true ? "skinned" : "rigid";
    if (!mesh["carried_by"].is_null()) moved += " on " + shown(mesh["carried_by"]);
    if (mesh["morph_targets"] != 0) {
      moved += fmt::format(", {} morphs", shown(mesh["morph_targets"]));
    }
    if (mesh.contains("control_points")) {
      moved += fmt::format(", {} control points", shown(mesh["control_points"]));
    }
    rows.push_back({shown(mesh["name"]), shown(mesh["vertices"]), shown(mesh["triangles"]), moved,
                    bounds_text(mesh["bounds"])});
    std::size_t index = 0;
    for (const Report& each : mesh["primitives"]) {
      const std::string material =
          each["material"].get<std::string>().empty() ? "(no material)" : shown(each["material"]);
      rows.push_back({fmt::format("  {}: {}", index++, material)});
      if (mesh["primitives"].size() == 1) continue;
      rows.back().insert(rows.back().end(), {shown(each["vertices"]), shown(each["triangles"]), "",
                                             bounds_text(each["bounds"])});
    }
    for (const Report& each : mesh["attributes"]) {
      attributes.push_back({shown(each["name"]), shown(mesh["name"]), shown(each["channels"]),
                            shown(each["min"]), shown(each["max"])});
    }
  }
  std::ranges::stable_sort(attributes, {}, [](const Cells& row) { return row[0]; });
  return section({"Meshes and materials", "vertices", "triangles", "", "bind shape, in metres"},
                 rows) +
         section({"Attributes", "mesh", "channels", "min", "max"}, attributes);
}

std::string maps_text(const char* title, const Report& maps) {
  std::vector<Cells> rows;
  for (const Report& map : maps) {
    std::string name = shown(map["name"]);
    if (map["meshes"].empty()) rows.push_back({name, "(no vertices)"});
    for (const Report& mesh : map["meshes"]) {
      rows.push_back({std::exchange(name, ""), shown(mesh["name"]), shown(mesh["vertices"]),
                      shown(mesh["min"]), shown(mesh["mean"]), shown(mesh["max"])});
    }
  }
  return section({title, "mesh", "vertices", "min", "mean", "max"}, rows);
}

template <class MakeRow>
std::string list_text(const Cells& header, const Report& list, const MakeRow& make_row) {
  std::vector<Cells> rows;
  for (const Report& item : list) rows.push_back(make_row(item));
  return section(header, rows);
}

}  // namespace

std::string inspection_text(const Report& report) {
  std::string text = meshes_text(report["meshes"]);
  text += list_text({"Bones", "bind position", ""}, report["bones"], [](const Report& bone) {
    return Cells{std::string(2 * std::min(bone["depth"].get<std::size_t>(), kDeepestIndent), ' ') +
                     shown(bone["name"]),
                 place_text(bone["position"]), bone.value("human", "")};
  });
  if (report.contains("matches")) {
    text +=
        list_text({"Matched bones", "follows", "of"}, report["matches"], [](const Report& match) {
          return Cells{shown(match["bone"]), shown(match["follows"]), shown(match["file"])};
        });
  }
  text += list_text({"Clips", "seconds", ""}, report["clips"], [](const Report& clip) {
    return Cells{shown(clip["name"]), shown(clip["duration"]),
                 clip.contains("fps") ? shown(clip["fps"]) + " fps" : ""};
  });
  text += list_text({"Levels of detail, finest first"}, report["lods"], [](const Report& group) {
    return Cells{printable(fmt::format("{}", fmt::join(group["levels"].get<Cells>(), ", ")))};
  });
  text += list_text({"Likely garments, for --cloth", "because"}, report["likely_garments"],
                    [](const Report& garment) {
                      return Cells{shown(garment["cloth"]), shown(garment["reason"])};
                    });
  text += maps_text("Maps", report["maps"]) + maps_text("Coefficients", report["coefficients"]);
  text.pop_back();
  return text;
}

}  // namespace clothbake
