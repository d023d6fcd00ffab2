#include "core/retarget/human_bones.h"

namespace clothbake {
namespace {

std::vector<HumanBone> make_human_bone_table() {
  std::vector<HumanBone> table{{"hips"},
                               {"spine", "hips"},
                               {"chest", "spine"},
                               {"upperChest", "chest"},
                               {"neck", "upperChest"},
                               {"head", "neck"}};
  for (const std::string& side : kSides) {
    const DVec3 outward(side == "left" ? 1 : -1, 0, 0);
    const DVec3 down(0, -1, 0);
    table.insert(table.end(), {{side + "Shoulder", "upperChest"},
                               {side + "UpperArm", side + "Shoulder", side + "LowerArm", outward},
                               {side + "LowerArm", side + "UpperArm", side + "Hand", outward},
                               {side + "Hand", side + "LowerArm"},
                               {side + "UpperLeg", "hips", side + "LowerLeg", down},
                               {side + "LowerLeg", side + "UpperLeg", side + "Foot", down},
                               {side + "Foot", side + "LowerLeg"},
                               {side + "Toes", side + "Foot"}});
    for (const std::string& finger : kFingers) {
      for (std::size_t joint = 0; joint < 3; ++joint) {
        table.push_back(
            {finger_bone(side, finger, joint), joint == 0 ? side + "Hand" : table.back().name});
      }
    }
  }
  return table;
}

}  // namespace

std::span<const HumanBone> human_bone_table() {
  static const std::vector<HumanBone> table = make_human_bone_table();
  return table;
}

std::string finger_bone(const std::string& side, const std::string& finger, std::size_t joint) {
  return side + finger +
         (finger == "Thumb" ? std::array{"Metacarpal", "Proximal", "Distal"}
                            : std::array{"Proximal", "Intermediate", "Distal"})[joint];
}

std::string human_name(const HumanBones& bones, Index node) {
  const auto found = std::ranges::find(bones, node, &HumanBones::value_type::second);
  return found == bones.end() ? "" : found->first;
}

Index human_parent(const HumanBones& bones, const std::string& name) {
  const std::span<const HumanBone> table = human_bone_table();
  const auto own = std::ranges::find(table, name, &HumanBone::name);
  if (own == table.end()) return kNoIndex;
  return bones.contains(own->parent) ? bones.at(own->parent) : human_parent(bones, own->parent);
}

bool has_limbs(const HumanBones& bones) {
  return std::ranges::all_of(kSides, [&](const std::string& side) {
    return std::ranges::all_of(std::array{"UpperArm", "LowerArm", "UpperLeg", "LowerLeg", "Foot"},
                               [&](const char* part) { return bones.contains(side + part); });
  });
}

}  // namespace clothbake
