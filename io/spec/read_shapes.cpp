#include "io/spec/read_shapes.h"

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace clothbake {
namespace {

constexpr Range kCoordinate{-1e9, 1e9};

Key point_key(std::string_view name, Vec3& target, const Range& range = kCoordinate) {
  return {name, [&target, range](const Setting& value) {
            const DVec3 point = as_vector(value, range);
            target = {to_float(point.x), to_float(point.y), to_float(point.z)};
          }};
}

Key length_key(std::string_view name, float& target) {
  return {name, [&target](const Setting& value) { target = to_float(as_number(value, kLength)); }};
}

}  // namespace

ShapeSource read_box(const Setting& table) {
  constexpr Range kAnywhere{-kUnbounded, kUnbounded};
  ShapeSource shape;
  auto& [min, max] = shape.box;
  read_table(table, {point_key("min", min, kAnywhere), point_key("max", max, kAnywhere),
                     length_key("falloff", shape.falloff)});
  require_key(table, "min", "[-1, 0.9, -1]");
  require_key(table, "max", "[1, 2, 1]");
  if (glm::any(glm::greaterThan(min, max))) {
    fail(Fault::kUsage, "{}: min must not be above max on any axis", table.place);
  }
  return shape;
}

ShapeSource read_sphere(const Setting& table) {
  ShapeSource shape;
  read_table(table, {point_key("center", shape.box.min), point_key("centre", shape.box.min),
                     length_key("radius", shape.radius), length_key("falloff", shape.falloff)});
  if (find_member(table, "centre") == nullptr) require_key(table, "center", "[0, 1, 0]");
  require_key(table, "radius", "0.1");
  shape.box.max = shape.box.min;
  return shape;
}

GradientSource read_gradient(const Setting& table) {
  GradientSource gradient{};
  read_table(table, {point_key("from", gradient.from), point_key("to", gradient.to)});
  require_key(table, "from", "[0, 1, 0]");
  require_key(table, "to", "[0, 0.5, 0]");
  if (!std::isnormal(squared_length(gradient.to - gradient.from))) {
    fail(Fault::kUsage, "{}: from and to must be apart", table.place);
  }
  return gradient;
}

Vec3 read_direction(const Setting& setting) {
  const Vec3 direction = unit_or(as_vector(setting, kCoordinate), Vec3(0));
  if (direction == Vec3(0)) {
    fail(Fault::kUsage, "{}: must be a direction, such as [0, 0, 1] for the front", setting.place);
  }
  return direction;
}

PieceSource read_piece(const Setting& table, bool is_uv_island) {
  PieceSource piece{.ends_at_uv_seams = is_uv_island};
  std::vector<Key> keys{point_key("at", piece.at)};
  if (is_uv_island) {
    keys.push_back({"uv", [&](const Setting& value) {
                      piece.uv = static_cast<std::size_t>(as_whole(value, {0, 99}));
                    }});
  }
  read_table(table, keys);
  require_key(table, "at", "[0, 1, 0.1]");
  return piece;
}

}  // namespace clothbake
