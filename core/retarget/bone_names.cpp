#include "core/retarget/bone_names.h"

#include <fmt/format.h>

#include <cctype>

#include "core/base/names.h"
#include "core/scene/bones.h"

namespace clothbake {
namespace {

using Words = std::initializer_list<std::string_view>;

const Words kUpperArmWords{"upperarm", "uparm", "armupper", "shldr", "bicep", "humerus"};
const Words kLowerArmWords{"forearm", "lowerarm", "lowarm", "armlower", "elbow", "radius"};
const Words kUpperLegWords{"upperleg", "upleg", "legupper", "thigh", "femur"};
const Words kLowerLegWords{"lowerleg", "lowleg", "leglower", "shin", "calf", "knee", "tibia"};
const Words kFillerWords{"base", "bend", "bind", "bn", "bone", "def", "jnt", "joint", "m", "skin"};
const Words kControlWords{"control", "ctrl", "ik", "mch", "pole", "target", "twist", "vis"};

bool is_among(std::string_view word, Words words) { return std::ranges::count(words, word) > 0; }

/// Splits a name into words in lower case, at capitals, digits and punctuation.
std::vector<std::string> words_of(std::string_view name) {
  const auto is = [&](int (*kind)(int), std::size_t i) {
    return i < name.size() && kind(static_cast<unsigned char>(name[i])) != 0;
  };
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is(std::isalpha, i)) continue;
    const bool is_capital =
        is(std::isupper, i) && (is(std::islower, i - 1) || is(std::islower, i + 1));
    if (!is(std::isalpha, i - 1) || is_capital) words.emplace_back();
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

struct NamedBone {
  Index node;
  std::string side;  ///< "left", "right" or empty.
  /// Its last word, and its last two run together, such as "arm" and "forearm".
  std::string last;
  std::string last_two;
};

std::vector<NamedBone> read_bone_names(const Skeleton& skeleton) {
  std::vector<NamedBone> named;
  for (const Index node : skeleton.bones) {
    NamedBone bone{node};
    bool is_control = false;
    for (const std::string& word : words_of(bare_name(skeleton.scene->nodes[node].name))) {
      is_control = is_control || is_among(word, kControlWords);
      if (is_among(word, {"l", "left", "lf", "r", "right", "rt"})) {
        bone.side = kSides[word.starts_with('l') ? 0 : 1];
      } else if (!is_among(word, kFillerWords) && word.size() > 1) {
        bone.last_two = bone.last + word;
        bone.last = word;
      }
    }
    for (const Words& words : {kUpperArmWords, kLowerArmWords, kUpperLegWords, kLowerLegWords}) {
      if (is_among(bone.last_two, words)) bone.last = bone.last_two;
    }
    if (!is_control) named.push_back(std::move(bone));
  }
  // A rig may have a bone that deforms and one that only guides it, under the same word.
  std::stable_partition(named.begin(), named.end(),
                        [&](const NamedBone& bone) -> bool { return skeleton.is_used[bone.node]; });
  return named;
}

class NameSearch {
 public:
  explicit NameSearch(const Skeleton& skeleton)
      : skeleton_(skeleton), scene_(*skeleton.scene), named_(read_bone_names(skeleton)) {}

  HumanBones run() {
    keep("hips", find("", {"hips", "hip", "pelvis"}));
    keep("neck", find("", {"neck"}));
    keep("head", find("", {"head"}));
    for (const std::string& side : kSides) {
      find_arm(side);
      find_leg(side);
    }
    return bones_;
  }

 private:
  /// Returns the topmost bone with one of the `words`, strictly under `above` if that is given.
  [[nodiscard]] Index find(const std::string& side, Words words, Index above = kNoIndex) const {
    const auto found = std::ranges::find_if(named_, [&](const NamedBone& bone) {
      return bone.side == side && is_among(bone.last, words) && is_under(bone.node, above);
    });
    return found == named_.end() ? kNoIndex : found->node;
  }

  [[nodiscard]] bool is_under(Index node, Index above) const {
    return above == kNoIndex || (node != above && is_at_or_under(scene_, node, above));
  }

  [[nodiscard]] Index first_child(Index node) const {
    return skeleton_.children[node].empty() ? kNoIndex : skeleton_.children[node].front();
  }

  /// Keeps the first of the `candidates` that was found, and returns it.
  template <class... Nodes>
  Index keep(const std::string& name, Nodes... candidates) {
    for (const Index node : {candidates...}) {
      if (node != kNoIndex) return bones_[name] = node;
    }
    return kNoIndex;
  }

  // "Shoulder" is the collar bone in some schemes, and the upper arm in others.
  void find_arm(const std::string& side) {
    const Index upper = keep(side + "UpperArm", find(side, kUpperArmWords), find(side, {"arm"}),
                             find(side, {"shoulder"}));
    if (upper == kNoIndex) return;
    const Index shoulder = find(side, {"shoulder"});
    keep(side + "Shoulder", find(side, {"clavicle", "clav", "collar"}),
         shoulder == upper ? kNoIndex : shoulder);
    const Index lower = keep(side + "LowerArm", find(side, kLowerArmWords, upper));
    if (lower == kNoIndex) return;
    const Index hand = keep(side + "Hand", find(side, {"wrist", "hand", "fist"}, lower),
                            find(side, {"wrist", "hand"}));
    if (hand != kNoIndex) find_fingers(side, hand);
  }

  // "Leg" is the thigh in some schemes, and the shin in others.
  void find_leg(const std::string& side) {
    const Index upper = keep(side + "UpperLeg", find(side, kUpperLegWords), find(side, {"leg"}),
                             find(side, {"hip"}));
    if (upper == kNoIndex) return;
    const Index lower =
        keep(side + "LowerLeg", find(side, kLowerLegWords, upper), find(side, {"leg"}, upper));
    if (lower == kNoIndex) return;
    const Index foot = keep(side + "Foot", find(side, {"foot", "ankle"}, lower),
                            find(side, {"foot", "ankle"}), first_child(lower));
    if (foot != kNoIndex) keep(side + "Toes", find(side, {"toe", "toes", "ball", "foot"}, foot));
  }

  void find_fingers(const std::string& side, Index hand) {
    constexpr std::array kStems{"thumb", "index", "mid", "ring", "pink"};
    for (std::size_t finger = 0; finger < kFingers.size(); ++finger) {
      std::vector<Index> chain;
      const std::string numbered = fmt::format("*finger{}*", finger);
      for (const Index node : skeleton_.bones) {
        if (!is_under(node, chain.empty() ? hand : chain.back())) continue;
        const std::string& name = scene_.nodes[node].name;
        const auto names_it = [&](const std::string& word) {
          return word.starts_with(kStems[finger]) || word == lower_case(kFingers[finger]);
        };
        const bool is_biped = name.starts_with("Bip") && matches(numbered, lower_case(name));
        if (is_biped || std::ranges::any_of(words_of(name), names_it)) chain.push_back(node);
      }
      // A fourth bone is the tip, or else a metacarpal that starts at the wrist.
      if (finger > 0 && chain.size() > 3 &&
          distance(hand, chain[0]) < distance(chain[0], chain[1])) {
        chain.erase(chain.begin());
      }
      for (std::size_t joint = 0; joint < std::min<std::size_t>(chain.size(), 3); ++joint) {
        bones_[finger_bone(side, kFingers[finger], joint)] = chain[joint];
      }
    }
  }

  [[nodiscard]] double distance(Index a, Index b) const {
    return glm::distance(place_of(skeleton_, a), place_of(skeleton_, b));
  }

  const Skeleton& skeleton_;
  const Scene& scene_;
  std::vector<NamedBone> named_;
  HumanBones bones_;
};

}  // namespace

HumanBones bones_by_name(const Skeleton& skeleton) { return NameSearch(skeleton).run(); }

}  // namespace clothbake
