#include "core/autosetup/auto_setup.h"

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

Mesh cape(Index cells, float depth = 0.2F) {
  return grid(cells, cells, {-0.5F, 1, depth}, {1, 0, 0}, {0, -1, 0});
}

SuggestedSettings fit(const Scene& scene, const std::string& name = "Cloth",
                      double metres_per_unit = 1) {
  Warnings warnings;
  return suggest_settings(scene, find_loose_parts(scene, metres_per_unit), name, metres_per_unit,
                          warnings)
      .at(0);
}

}  // namespace

TEST_CASE("a fitting scales with the garment") {
  const double scale = GENERATE(0.1, 1.0, 100.0);
  const SuggestedSettings suggested = fit(scene_with(cape(8)), "Cloth", scale);
  CHECK(suggested.length == Approx(scale).epsilon(0.01));
  CHECK(suggested.max_distance == Approx(0.7 * scale).epsilon(0.01));
  CHECK(suggested.sphere_radius == Approx(scale).epsilon(0.01));
  CHECK(suggested.sphere_distance == Approx(0.25 * scale).epsilon(0.01));
}

TEST_CASE("a garment may sink half way to the body") {
  Scene scene = scene_with(cape(8));
  add_mesh_node(scene, "Body", cape(3, 0.15F));
  CHECK(fit(scene).sphere_distance == Approx(0.025).epsilon(0.1));
}

TEST_CASE("a coarse garment gets stiffer bending") {
  const auto bending_length = [](Index cells) {
    const Material fabric = fit(scene_with(cape(cells))).fabric;
    return std::cbrt(0.0025 * std::pow(fabric.bending_stiffness, 3) / (fabric.density * 9.81));
  };
  CHECK(bending_length(50) == Approx(0.065).epsilon(0.01));
  CHECK(bending_length(4) == Approx(std::sqrt(2) / 4).epsilon(0.01));  // A cell's diagonal.
}

TEST_CASE("a skirt that the legs pull apart gets give, and no tethers to hitch it up") {
  Mesh mesh = skirt(12, 4);
  mesh.influences_per_vertex = 1;
  for (const Vec3& point : mesh.shape.positions) {
    mesh.influences.push_back({point.x > 0.01F ? 0U : 1U, 1});
  }
  Scene scene = scene_with(mesh);
  CHECK(fit(scene).fabric.stretching_stiffness == 0.8);
  scene.skins = {{{kRoot, kCloth}, std::vector(2, Matrix(1.0))}};
  scene.nodes[kCloth].skin = 0;
  CHECK(fit(scene).fabric.stretching_stiffness == 0.6);
  CHECK_FALSE(fit(scene).has_tethers);
}

TEST_CASE("a garment that faces the body has its normals flipped, with a note") {
  Warnings warnings;
  const Scene scene = scene_with(cape(4, -0.3F));
  CHECK(suggest_settings(scene, find_loose_parts(scene, 1), "Cloth", 1, warnings)[0].flips_normals);
  CHECK_THAT(warnings.take_notes().at(0), Contains("face the body"));
}

TEST_CASE("an exact name wins over a split at a colon or a comma") {
  Mesh mesh = cape(2);
  append(mesh, cape(2, 0.3F), "rig:Red, dark");
  append(mesh, cape(2, 0.4F), "Blue");
  Scene scene = scene_with(mesh);
  add_mesh_node(scene, "Cloth:Blue", mesh);
  CHECK(fit(scene, "Cloth:Blue").mesh == "Cloth:Blue");
  CHECK(fit(scene, "Cloth:Cotton, Blue").materials == std::vector<std::string>{"Cotton", "Blue"});
  CHECK(fit(scene, "Cloth:rig:Red, dark").materials == std::vector<std::string>{"rig:Red, dark"});
  CHECK_THAT(error_of(Fault::kUsage, [&] { fit(scene, "Cloth:Coton"); }),
             Contains("did you mean \"Cotton\""));
}

}  // namespace clothbake::test
