#include "io/spec/spec.h"

#include "io/spec/overrides.h"
#include "io/spec/spec_template.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

Spec read(const std::string& text, const std::vector<std::string>& assignments = {}) {
  std::vector<Override> overrides(assignments.size());
  std::ranges::transform(assignments, overrides.begin(), parse_override);
  return read_spec(overridden(parse_toml(text, "a.toml"), overrides));
}

constexpr const char* kTwoCloths = R"(
  [[cloth]]
  mesh = "body.001"
  substeps_per_second = 900
  max_distance = { attached = true }
  [[cloth]]
  mesh = "Cape"
  name = "cape"
)";

}  // namespace

TEST_CASE("a cloth's defaults are the documented ones") {
  const ClothSettings cloth = read("[[cloth]]\nmesh = 'Cape'").settings.cloths.at(0);
  const Material& material = cloth.fabric.material;
  CHECK(std::tuple(material.stretching_stiffness, material.bending_stiffness, material.damping,
                   material.density) == std::tuple(1.0, 0.2, 0.1, 0.15));
  CHECK(std::tuple(cloth.world_velocity_scale, cloth.world_acceleration_scale) ==
        std::tuple(0.5, 1.0));
  CHECK((cloth.use_gravity && cloth.enabled && cloth.fabric.tethers &&
         cloth.fabric.quality == Quality::kNormal));
}

TEST_CASE("every key of a cloth reaches its setting") {
  const ClothSettings cloth = read(R"(
    [[cloth]]
    mesh = ["A", "B"]
    name = "both"
    materials = "Red"
    max_distance = inf
    max_distance_bias = -1
    collision_sphere_radius = { attribute = "COLOR_0", channel = "G", color_space = "srgb", range = [1, 2] }
    collision_sphere_distance = { distance_from = { attached = true }, invert = true }
    stretching_stiffness = 0.1
    bending_stiffness = 0.3
    damping = 0.4
    density = 0.5
    use_gravity = false
    external_acceleration = [1, 2, 3]
    random_acceleration = [4, 5, 6]
    world_velocity_scale = 0.6
    world_acceleration_scale = 0.7
    root = "Hips"
    travel = [7, 8, 9.5]
    enabled = false
    quality = "high"
    tethers = false
    fade = [{ at = 2, enabled = false }, { at = 1, enabled = true, over = 0 }]
  )")
                                  .settings.cloths.at(0);
  CHECK(cloth.meshes == std::vector<std::string>{"A", "B"});
  CHECK(std::tuple(cloth.name, cloth.materials.at(0), cloth.root) ==
        std::tuple("both", "Red", "Hips"));
  const auto map = [&](std::size_t index) { return cloth.coefficients[index].value_or(MapSpec()); };
  CHECK(std::get<ConstantSource>(map(kMaxDistance).source).value == kInfinity);
  CHECK(std::get<ConstantSource>(map(kBias).source).value == -1);
  const auto painted = std::get<AttributeSource>(map(kSphereRadius).source);
  CHECK(std::tuple(painted.name, painted.channel, painted.color_space) ==
        std::tuple("COLOR_0", 1U, ColorSpace::kSrgb));
  CHECK(map(kSphereRadius).range == std::array{1.0F, 2.0F});
  CHECK(map(kSphereDistance).invert);
  const Material& material = cloth.fabric.material;
  CHECK(std::tuple(material.stretching_stiffness, material.bending_stiffness, material.damping,
                   material.density) == std::tuple(0.1, 0.3, 0.4, 0.5));
  CHECK(std::tuple(cloth.external_acceleration, cloth.random_acceleration, cloth.travel) ==
        std::tuple(DVec3(1, 2, 3), DVec3(4, 5, 6), DVec3(7, 8, 9.5)));
  CHECK(std::tuple(cloth.world_velocity_scale, cloth.world_acceleration_scale) ==
        std::tuple(0.6, 0.7));
  CHECK_FALSE((cloth.use_gravity || cloth.enabled || cloth.fabric.tethers));
  CHECK(cloth.fabric.quality == Quality::kHigh);
  CHECK(std::tuple(cloth.fades.at(0).at, cloth.fades.at(0).over, cloth.fades.at(1).over) ==
        std::tuple(1.0, 0.0, 0.5));
}

TEST_CASE("a wrong spec gets a message with the line, the key and the mend") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"dampng = 1", R"(a.toml:3: cloth.dampng: unknown key "dampng"; did you mean "damping"?)"},
      {"damping = 2", "a.toml:3: cloth.damping: must be a number from 0 to 1, not 2"},
      {"damping = nan", "not nan"},
      {"damping = '0.1'", R"(not the text "0.1")"},
      {"damping = 0,1", "a.toml:3: this is not valid TOML"},
      {"stretching_stiffness = 0", "above 0 and at most 1"},
      {"max_distance = -1", "from 0 up"},
      {"max_distance = true", "a number, the name of a map, or a map in braces"},
      {"max_distance = 'hem'", R"(a.toml:3: cloth.max_distance: no map named "hem")"},
      {"max_distance = { range = [0, 1] }", "needs a source"},
      {"max_distance = { attached = true, attribute = '_A' }", "one source"},
      {"max_distance = { attached = true, channel = 1 }", "only with `attribute`"},
      {"travel = [1, 2]", "a list of 3 numbers, not a list of 2"},
      {"quality = 'best'", R"(one of "draft", "normal", "high")"},
      {"use_gravity = 1", "true or false"},
      {"[[cloth.fade]]\nenabled = true", R"(the key "at" is missing)"},
      {"[[cloth]]\ndamping = 0.1", R"(a.toml:3: cloth: the key "mesh" is missing)"},
      {"[bake]\nstart = 2\nend = 1", "a.toml:5: bake.end: must be at or after the start"},
      {"[bakes]", R"(did you mean "bake"?)"},
  }));
  const std::string text = "[[cloth]]\nmesh = 'Cape'\n" + line;
  CHECK_THAT(error_of(Fault::kUsage, [&] { read(text); }), Contains(message));
}

TEST_CASE("a key that is nested absurdly deep is refused") {
  std::string text;
  for (int depth = 0; depth < 200'000; ++depth) text += "a.";
  CHECK_THAT(error_of(Fault::kUsage, [&] { read(text + "a = 1"); }), Contains("1000 dots"));
}

TEST_CASE("a spec of a later version is refused as that, whatever its keys") {
  CHECK_THAT(error_of(Fault::kUsage, [] { read("new_key = 1\nversion = 2"); }),
             Contains("use a newer one"));
}

TEST_CASE("an override changes every cloth, or the one of that name") {
  const Spec spec =
      read(kTwoCloths,
           {"cloth.damping=.25", "cloth.cape.damping = 0.5", "cloth.body.001.root=Left Hip",
            "cloth.body.001.max_distance.range=[0, 2]", "cloth.quality=draft", "bake.fps=24"});
  const std::vector<ClothSettings>& cloths = spec.settings.cloths;
  CHECK(cloths[0].fabric.material.damping == 0.25);
  CHECK(cloths[1].fabric.material.damping == 0.5);
  CHECK(std::tuple(cloths[0].root, cloths[1].root) == std::tuple("Left Hip", ""));
  CHECK(cloths[0].coefficients[kMaxDistance].value_or(MapSpec()).range == std::array{0.0F, 2.0F});
  CHECK(cloths[0].fabric.substeps_per_second == 0);
  CHECK(spec.settings.timing.fps == 24);
}

TEST_CASE("a wrong --set is named in its message") {
  const auto [assignment, message] = GENERATE(table<std::string, std::string>({
      {"cloth.damping", "KEY=VALUE"},
      {"cloth.damping=5", "--set cloth.damping: must be a number from 0 to 1"},
      {"cloth.dampin=0", R"(did you mean "damping"?)"},
      {"cloth.cap.damping=0", R"(no cloth named "cap"; did you mean "cape"?)"},
      {"cloth.travel=[1,2", "not a valid TOML value"},
  }));
  const std::vector assignments{assignment};
  CHECK_THAT(error_of(Fault::kUsage, [&] { read(kTwoCloths, assignments); }), Contains(message));
}

TEST_CASE("any name survives the trip through a starter spec") {
  const std::string name = GENERATE("Cape \"2\" \\ #1", "a\n[[cloth]]", "{mesh} Ünï");
  Scene scene = scene_with(skirt(8, 3));
  scene.nodes[kCloth].name = name;
  scene.clips = {{.name = name}};
  Warnings warnings;
  const Spec spec = read(spec_template(scene, {{name, name}}, 1, warnings));
  REQUIRE(spec.settings.cloths.size() == 1);
  CHECK(spec.settings.cloths[0].meshes == std::vector{name});
}

}  // namespace clothbake::test
