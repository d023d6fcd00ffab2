#include "io/spec/read_garment.h"

#include "core/base/names.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

GarmentPose read_garment_pose(const Setting& setting) {
  if (!std::holds_alternative<Table>(setting.value)) {
    return {static_cast<GarmentPose::Kind>(as_choice(setting, {"bind", "stored"}))};
  }
  GarmentPose pose{GarmentPose::Kind::kClip};
  read_table(setting,
             {{"clip", [&](const Setting& value) { pose.clip = as_text(value); }},
              {"time", [&](const Setting& value) { pose.time = as_number(value, kSeconds); }}});
  require_key(setting, "clip", "\"Idle\"");
  return pose;
}

UpAxis read_up_axis(Setting setting) {
  setting.value = lower_case(as_text(setting));
  return static_cast<UpAxis>(as_choice(setting, {"y", "z"}));
}

GarmentFile read_garment(const Setting& table) {
  GarmentFile garment;
  GarmentFit& fit = garment.fit;
  read_table(table,
             {
                 {"file", [&](const Setting& value) { garment.file = as_path(value); }},
                 {"metres_per_unit",
                  [&](const Setting& value) {
                    fit.metres_per_unit = as_number(value, {1e-6, 1e6});
                  }},
                 {"up", [&](const Setting& value) { fit.up = read_up_axis(value); }},
                 {"offset",
                  [&](const Setting& value) {
                    fit.offset = as_vector(value, {-1e6, 1e6});
                  }},
                 {"pose", [&](const Setting& value) { fit.pose = read_garment_pose(value); }},
                 {"sew", [&](const Setting& value) { fit.sews = as_switch(value); }},
             });
  return garment;
}

}  // namespace

std::vector<GarmentFile> read_garments(const Setting* tables, std::span<const Path> files) {
  std::vector<GarmentFile> garments;
  GarmentFit common;
  for (const Setting& table : tables != nullptr ? as_tables(*tables) : std::span<const Setting>()) {
    GarmentFile garment = read_garment(table);
    if (files.empty()) require_key(table, "file", "\"Dress.obj\"");
    if (garment.file.empty()) common = garment.fit;
    if (!garment.file.empty()) garments.push_back(std::move(garment));
  }
  for (const Path& file : files) {
    const auto is_it = [&](const GarmentFile& other) {
      std::error_code error;
      return equivalent(other.file, file, error);
    };
    if (std::ranges::none_of(garments, is_it)) garments.push_back({file, common});
  }
  return garments;
}

std::string garment_text(const GarmentFile& garment, const Path& folder) {
  const auto& [units, up, offset, pose, sews] = garment.fit;
  std::error_code error;
  const Path file = garment.file.is_absolute()
                        ? garment.file
                        : proximate(absolute(garment.file, error), absolute(folder, error), error);
  std::string text = fmt::format("\n[[garment]]\nfile = {}\n", in_quotes(file.generic_string()));
  if (units) text += fmt::format("metres_per_unit = {}\n", *units);
  if (up) text += fmt::format("up = \"{}\"\n", *up == UpAxis::kY ? 'y' : 'z');
  text += fmt::format("offset = [{}, {}, {}]  # Metres.\n", offset.x, offset.y, offset.z);
  if (pose && pose->kind == GarmentPose::Kind::kClip) {
    text += fmt::format("pose = {{ clip = {}, time = {} }}\n", in_quotes(pose->clip), pose->time);
  } else if (pose) {
    text +=
        fmt::format("pose = \"{}\"\n", pose->kind == GarmentPose::Kind::kBind ? "bind" : "stored");
  }
  return sews ? text : text + "sew = false\n";
}

}  // namespace clothbake
