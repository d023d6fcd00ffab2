#include "core/binding/missing_skin.h"

#include "core/geometry/ray.h"

namespace clothbake {
namespace {

// Shares of the wearer's height. The radii are those of a very slim adult.
constexpr float kTubeStep = 0.02F;
constexpr float kTrunkRadius = 0.06F;
constexpr float kLegRadius = 0.03F;
constexpr float kArmRadius = 0.018F;
constexpr float kThickestBody = 0.3F;

/// A bone from its joint to the next.
struct BoneSegment {
  Index node = kNoIndex;
  BodyRegion region = BodyRegion::kTrunk;
  float radius = 0.0F;
  Vec3 from{0};
  Vec3 to{0};
  Vec3 way{0};  ///< As in `LimbPlace`.
};

std::vector<BoneSegment> bone_segments(const WearerBody& wearer) {
  std::vector<BoneSegment> segments;
  const auto add_chain = [&](std::vector<std::string> names, BodyRegion region, float radius,
                             const Vec3& way) {
    std::erase_if(names, [&](const std::string& name) { return !wearer.joints.contains(name); });
    for (std::size_t i = 0; i + 1 < names.size(); ++i) {
      const Vec3 from = wearer.joints.at(names[i]);
      const Vec3 to = wearer.joints.at(names[i + 1]);
      segments.push_back({wearer.human.at(names[i]), region, radius * wearer.height, from, to,
                          region == BodyRegion::kArm ? to - from : way});
    }
  };
  add_chain({"hips", "spine", "chest", "upperChest", "neck"}, BodyRegion::kTrunk, kTrunkRadius, {});
  for (std::size_t i = 0; i < 2; ++i) {
    const std::string& side = kSides[i];
    add_chain({side + "UpperArm", side + "LowerArm", side + "Hand"}, BodyRegion::kArm, kArmRadius,
              {});
    add_chain({side + "UpperLeg", side + "LowerLeg", side + "Foot"}, BodyRegion::kLeg, kLegRadius,
              wearer.joints.at(kSides[1 - i] + "LowerLeg") - wearer.joints.at(side + "LowerLeg"));
  }
  return segments;
}

/// Returns whether most of the rays from `centre` along `spokes` leave through no skin.
bool is_bare(const WearerBody& wearer, const Vec3& centre, std::span<const Vec3> spokes) {
  const auto misses = std::ranges::count_if(spokes, [&](const Vec3& spoke) {
    return first_hit_within({centre, spoke}, kThickestBody * wearer.height, *wearer.tree,
                            wearer.surface.points,
                            [](const Triangle& /*any*/) { return true; }) == kInfinity;
  });
  return static_cast<std::size_t>(misses) * 2 > spokes.size();
}

/// Adds a ring of points around `centre`, and joins it to the ring before it if `continues`.
void add_ring(const BoneSegment& bone, const Vec3& centre, std::span<const Vec3> spokes,
              bool continues, WearerBody& wearer) {
  const auto first = static_cast<Index>(wearer.surface.points.size());
  const auto count = static_cast<Index>(spokes.size());
  for (Index i = 0; i < count; ++i) {
    wearer.surface.points.push_back(centre + spokes[i] * bone.radius);
    wearer.is_open.push_back(true);
    wearer.weights.push_back({{bone.node, 1.0F}});
    wearer.region_at.push_back(bone.region);
    wearer.limb_at.push_back({centre, bone.way});
    if (!continues) continue;
    const Index own = first + i;
    const Index next = first + (i + 1) % count;
    wearer.surface.triangles.push_back({own - count, next - count, next});
    wearer.surface.triangles.push_back({own - count, next, own});
  }
}

}  // namespace

bool add_missing_skin(WearerBody& wearer) {
  if (wearer.human.empty()) return false;
  const std::size_t before = wearer.surface.triangles.size();
  for (const BoneSegment& bone : bone_segments(wearer)) {
    const float length = glm::distance(bone.from, bone.to) / wearer.height;
    if (!(length > 0 && length < 1)) continue;
    const std::array<Vec3, 8> spokes = spokes_around(glm::normalize(bone.to - bone.from));
    const int steps = static_cast<int>(length / kTubeStep) + 1;
    bool continues = false;
    for (int i = 0; i <= steps; ++i) {
      const Vec3 centre =
          glm::mix(bone.from, bone.to, static_cast<float>(i) / static_cast<float>(steps));
      const bool is_needed = is_bare(wearer, centre, spokes);
      if (is_needed) add_ring(bone, centre, spokes, continues, wearer);
      continues = is_needed;
    }
  }
  return wearer.surface.triangles.size() > before;
}

}  // namespace clothbake
