#include "core/maps/map_evaluator.h"

#include "core/maps/references.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

const MapSpec kAttached{.source = AttachedSource{}};

WeightMap compute(const Mesh& mesh, const MapSpec& map, const NamedMaps& named = {}) {
  const Scene scene = scene_with(mesh);

  Warnings warnings;
  return MapEvaluator({scene, named, 1, warnings}, kCloth, {{kCloth}, {}, true}).compute(map);
}

WeightMap values_of(const Mesh& mesh, const std::function<float(const Vec3&)>& value) {
  WeightMap values;
  for (const Vec3& point : mesh.shape.positions) values.push_back(value(point));
  return values;
}

}  // namespace

TEST_CASE("a cape is attached along its top, and a skirt around its waist") {
  const Mesh mesh = GENERATE(banner(6), skirt(12, 6));
  CHECK(compute(mesh, kAttached) == values_of(mesh, [](Vec3 p) { return p.y == 1; }));
}

TEST_CASE("a slanting waist is attached all the way round") {
  Mesh mesh = skirt(12, 6);
  const WeightMap waist = values_of(mesh, [](Vec3 p) { return p.y == 1; });
  for (Vec3& point : mesh.shape.positions) point.y += 0.3F * point.z;
  CHECK(compute(mesh, kAttached) == waist);
}

TEST_CASE("each loose piece is attached at its own top") {
  Mesh mesh = banner(3);
  append(mesh, grid(3, 3, {2, 0.5F, 0}, {0.2F, 0, 0}, {0, -0.4F, 0}), "Tassel");
  CHECK(compute(mesh, kAttached) ==
        values_of(mesh, [](Vec3 p) { return p.y == (p.x < 1.5F ? 1 : 0.5F); }));
}

TEST_CASE("a cloth that was modelled lying flat is attached at its end nearest the body") {
  const Mesh mesh = grid(4, 6, {-0.1F, 1, 0.5F}, {0.2F, 0, 0}, {0, 0, 1});
  CHECK(compute(mesh, kAttached) == values_of(mesh, [](Vec3 p) { return p.z == 0.5F; }));
}

TEST_CASE("distance_from runs from 0 to 1 across seams, and then takes invert and range") {
  const Mesh mesh = skirt(24, 5);
  const MapSpec map{
      .source = DistanceSource{std::make_shared<MapSpec>(MapSpec{.source = NamedSource{"waist"}})},
      .invert = true,
      .range = {{1, 3}}};
  const WeightMap expected = values_of(mesh, [](Vec3 p) { return 3 - 4 * (1 - p.y); });
  CHECK_THAT(compute(mesh, map, {{"waist", kAttached}}),
             Catch::Matchers::Approx(expected).margin(0.02F));
}

TEST_CASE("0 times infinity is 0 in a range") {
  Mesh mesh = banner(1);
  MapSpec map = paint(mesh, "_PIN", [](Vec3 p) { return p.x * 0.5F; });
  map.range = {0, kInfinity};
  CHECK(compute(mesh, map) == WeightMap{0, kInfinity, 0, kInfinity});
}

TEST_CASE("an attribute gives one channel, as stored or as it was painted") {
  Mesh mesh = banner(1);
  mesh.attributes = {{"COLOR_0", 2, {0, 0, 0, 0.21404F, 0, 1, 0, 0.002F}, {true}}};
  CHECK(compute(mesh, {.source = AttributeSource{"COLOR_0", 1}}) ==
        WeightMap{0, 0.21404F, 1, 0.002F});
  CHECK_THAT(compute(mesh, {.source = AttributeSource{"COLOR_0", 1, ColorSpace::kSrgb}}),
             Catch::Matchers::Approx(WeightMap{0, 0.5F, 1, 0.02584F}).margin(1e-5F));
  CHECK_THAT(error_of(Fault::kUsage, [&] { compute(mesh, {.source = AttributeSource{"COLOR0"}}); }),
             Contains("did you mean \"COLOR_0\""));
}

TEST_CASE("a cycle among maps is an error that shows it") {
  const NamedMaps maps{{"a", {.source = NamedSource{"b"}}}, {"b", {.source = NamedSource{"a"}}}};
  CHECK_THAT(error_of(Fault::kUsage, [&] { check_references(maps, {}); }),
             Contains(R"("a" -> "b" -> "a")"));
}

}  // namespace clothbake::test
