#include "core/scene/bones.h"
#include "core/scene/levels.h"
#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("bones are found with or without a prefix, and by pattern") {
  const Scene scene{
      .nodes = {{"mixamorig:Hips"}, {"mixamorig1_Spine"}, {"Spine1"}, {"Hips"}, {"Socket"}},
      .parents_first = {0, 1, 2, 3, 4},
      .skins = {{{0, 1, 2}}}};
  CHECK(find_bones(scene, "Hips") == std::vector<Index>{0});
  CHECK(find_bones(scene, "mixamorig:Spine1") == std::vector<Index>{2});
  CHECK(find_bones(scene, "Spine*") == std::vector<Index>{1, 2});
  CHECK(find_bones(scene, "Socket") == std::vector<Index>{4});
  CHECK_THAT(error_of(Fault::kUsage, [&] { find_bones(scene, "hip"); }),
             Contains("mixamorig:Hips"));
}

TEST_CASE("levels of detail are grouped by name and ordered by number") {
  Scene scene = scene_with(banner(1));
  for (const char* name :
       {"Cloth_LOD10", "Cloth.lod2", "Melody1", "LOD1", "Hat_LOD_1", "Hat_LOD_0"}) {
    add_mesh_node(scene, name, banner(1));
  }
  group_levels_by_name(scene);
  REQUIRE(scene.level_groups.size() == 2);
  CHECK(levels_of(scene, 2) == std::vector<Index>{1, 3, 2});
  CHECK(find_mesh_nodes(scene, std::vector<std::string>{"Hat"}) == std::vector<Index>{6, 7});
  CHECK(find_mesh_nodes(scene, std::vector<std::string>{"Cloth"}) == std::vector<Index>{1});
}

}  // namespace clothbake::test
