#include "io/spec/read_collider.h"

#include <algorithm>

#include "core/base/error.h"
#include "io/spec/read_shapes.h"

namespace clothbake {
namespace {

constexpr Range kPlaceRange{-1e6, 1e6};
constexpr Range kRadius{0, 1e4, true};

Key bone_key(std::string_view name, BonePoint& point) {
  return {name, [&point](const Setting& value) { point.bone = as_text(value); }};
}

Key offset_key(std::string_view name, BonePoint& point) {
  return {name, [&point](const Setting& value) { point.offset = as_vector(value, kPlaceRange); }};
}

Key place_key(std::string_view name, BonePoint& point) {
  return {name, [&point](const Setting& value) { point.place = as_vector(value, kPlaceRange); }};
}

/// Returns the key of a capsule's end, which takes a bone's name or a position in the world.
Key end_key(std::string_view name, BonePoint& point) {
  return {name, [&point](const Setting& value) {
            (std::holds_alternative<List>(value.value) ? place_key("", point) : bone_key("", point))
                .read(value);
          }};
}

CapsuleSettings read_capsule(const Setting& table) {
  CapsuleSettings capsule;
  const auto read_radii = [&](const Setting& value) {
    const std::vector<double> radii = std::holds_alternative<List>(value.value)
                                          ? as_numbers(value, 2, kRadius)
                                          : std::vector(2, as_number(value, kRadius));
    capsule.radii = {static_cast<float>(radii[0]), static_cast<float>(radii[1])};
  };
  read_table(table, {end_key("from", capsule.ends[0]),
                     end_key("to", capsule.ends[1]),
                     offset_key("from_offset", capsule.ends[0]),
                     offset_key("to_offset", capsule.ends[1]),
                     {"radius", read_radii}});
  require_key(table, "from", R"("thigh_l")");
  require_key(table, "radius", "[0.09, 0.06]");
  if (find_member(table, "to") != nullptr) return capsule;
  if (find_member(table, "to_offset") == nullptr) require_key(table, "to", R"("shin_l")");
  capsule.ends[1].bone = capsule.ends[0].bone;
  capsule.ends[1].place = capsule.ends[0].place;
  return capsule;
}

CapsuleSettings read_ball(const Setting& table) {
  BonePoint centre;
  float radius = 0.0F;
  read_table(table, {bone_key("bone", centre),
                     place_key("center", centre),
                     place_key("centre", centre),
                     offset_key("offset", centre),
                     {"radius", [&](const Setting& value) {
                        radius = static_cast<float>(as_number(value, kRadius));
                      }}});
  if (!centre.place) require_key(table, "bone", R"("head")");
  require_key(table, "radius", "0.1");
  return {{centre, centre}, {radius, radius}};
}

PlaneSettings read_plane(const Setting& table) {
  PlaneSettings plane;
  read_table(table,
             {bone_key("bone", plane.point),
              place_key("point", plane.point),
              offset_key("offset", plane.point),
              {"normal",
               [&](const Setting& value) { plane.normal = glm::normalize(read_direction(value)); }},
              {"height", [&](const Setting& value) {
                 plane.point.offset +=
                     plane.normal * static_cast<float>(as_number(value, kPlaceRange));
               }}});
  return plane;
}

BoxSettings read_box_collider(const Setting& table) {
  BoxSettings box;
  read_table(table, {bone_key("bone", box.centre),
                     place_key("center", box.centre),
                     place_key("centre", box.centre),
                     offset_key("offset", box.centre),
                     {"size", [&](const Setting& value) {
                        box.size = std::holds_alternative<List>(value.value)
                                       ? as_vector(value, kRadius)
                                       : DVec3(as_number(value, kRadius));
                      }}});
  if (box.centre.bone.empty()) require_key(table, "center", "[0, 0.25, 0]");
  require_key(table, "size", "[0.5, 0.5, 0.5]");
  return box;
}

}  // namespace

ColliderSettings read_collider(const Setting& table) {
  ColliderSettings collider{.place = table.place};
  read_table(table,
             {
                 {"capsule", [&](const Setting& value) { collider.shape = read_capsule(value); }},
                 {"sphere", [&](const Setting& value) { collider.shape = read_ball(value); }},
                 {"plane", [&](const Setting& value) { collider.shape = read_plane(value); }},
                 {"box", [&](const Setting& value) { collider.box = read_box_collider(value); }},
                 {"thickness",
                  [&](const Setting& value) { collider.thickness = as_number(value, kThickness); }},
                 {"friction",
                  [&](const Setting& value) { collider.friction = as_number(value, kFriction); }},
                 {"cloth", [&](const Setting& value) { collider.cloths = as_texts(value); }},
                 {"fitted", [&](const Setting& value) { collider.is_fitted = as_switch(value); }},
             });
  const auto is_given = [&](const char* key) { return find_member(table, key) != nullptr; };
  if (std::ranges::count_if(std::array{"capsule", "sphere", "plane", "box"}, is_given) != 1) {
    fail(Fault::kUsage,
         "{}: a collider has one capsule, sphere or plane, or a box, as in "
         R"(capsule = {{ from = "thigh_l", to = "shin_l", radius = 0.08 }})",
         table.place);
  }
  return collider;
}

Wind read_wind(const Setting& table) {
  constexpr Range kCoefficient{0, 10};
  Wind wind;
  read_table(
      table,
      {
          {"velocity",
           [&](const Setting& value) {
             wind.velocity = as_vector(value, {-200, 200});
           }},
          {"gusts", [&](const Setting& value) { wind.gusts = as_number(value, kCoefficient); }},
          {"drag", [&](const Setting& value) { wind.drag = as_number(value, kCoefficient); }},
          {"lift", [&](const Setting& value) { wind.lift = as_number(value, kCoefficient); }},
      });
  return wind;
}

}  // namespace clothbake
