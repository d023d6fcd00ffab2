#include "core/analysis/map_query.h"
#include "core/bake/baker.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

WeightMap queried(const Mesh& mesh, const BakeSettings& settings, const std::string& name) {
  Warnings warnings;
  return query_map(scene_with(mesh), settings, name, warnings).meshes.at(0).values;
}

std::string first_warning(const Mesh& mesh, const BakeSettings& settings) {
  Warnings warnings;
  bake_frames(scene_with(mesh), settings, &warnings);
  return warnings.take().at(0);
}

}  // namespace

TEST_CASE("strokes blend in order, and change only what they name") {
  Mesh mesh = banner(1);
  BakeSettings settings = free_cloth(0);
  std::vector<Stroke>& strokes = settings.cloths[0].strokes;
  strokes.push_back({paint(mesh, "_TOP", [](Vec3 p) { return p.y; }), {constant_map(0.4F)}});
  strokes.push_back(
      {paint(mesh, "_RIGHT", [](Vec3 p) { return p.x / 4; }), {constant_map(0), constant_map(1)}});
  const WeightMap distances = queried(mesh, settings, "max_distance");
  CHECK(distances[0] == 0.4F);
  CHECK(distances[1] == Approx(0.3));
  CHECK((distances[2] == kInfinity && distances[3] == kInfinity));
  CHECK(queried(mesh, settings, "max_distance_bias") == WeightMap{0, 0.25F, 0, 0.25F});
  CHECK(queried(mesh, settings, "collision_sphere_distance") == WeightMap(4, 0));
}

TEST_CASE("region scales the offset from the skin") {
  BakeSettings settings = free_cloth(0.5);
  settings.cloths[0].coefficients[kRegion] = constant_map(0.25F);
  CHECK(position(bake_frames(scene_with(banner(2)), settings).back()).y ==
        Approx(1 - 0.25 * 9.81 / 8).margin(0.002));
}

TEST_CASE("outside its region a mesh is exactly skinned, and is not in the solver") {
  Mesh mesh = banner(20);
  BakeSettings settings = free_cloth(0.5);
  settings.cloths[0].external_acceleration = {0, 0, 20};
  settings.cloths[0].fabric.material.damping = 0.6;
  settings.cloths[0].coefficients[kRegion] =
      paint(mesh, "_HEM", [](Vec3 p) { return p.y < 0.12F; });
  const Scene scene = scene_with(mesh);
  const Shape last = bake_frames(scene, settings).back().meshes[0].shape;
  constexpr std::size_t kRow = 21;
  CHECK(largest_gap(std::span(last.positions).first(18 * kRow),
                    std::span(mesh.shape.positions).first(18 * kRow)) == 0);
  CHECK(largest_gap(std::span(last.normals).first(18 * kRow),
                    std::span(mesh.shape.normals).first(18 * kRow)) == 0);
  CHECK(last.positions.back().z > 0.05);
  Warnings warnings;
  CHECK(Baker(scene, settings, warnings).garments().at(0).fabric.partition.slot_of.size() ==
        5 * kRow);
}

TEST_CASE("cloth that cannot move, and a stroke that paints nothing, say why") {
  const MapSpec elsewhere{.source = ShapeSource{{Vec3(5), Vec3(6)}}, .place = "the box"};
  BakeSettings settings = free_cloth(0);
  settings.cloths[0].strokes = {{elsewhere, {constant_map(0)}}};
  CHECK_THAT(first_warning(banner(1), settings),
             Contains("paints nothing") && Contains("from [0, 0, 0] to [1, 1, 0]"));
  settings.cloths[0].strokes[0].where.invert = true;
  CHECK_THAT(first_warning(banner(1), settings),
             Contains("max_distance is 0 all over it, because of the strokes"));
  settings.cloths[0].coefficients[kRegion] =
      MapSpec{CombinedSource{Combination::kProduct, {constant_map(1), elsewhere}}};
  CHECK_THAT(first_warning(banner(1), settings),
             Contains("region is 0 all over it, because of the box: it misses"));
}

}  // namespace clothbake::test
