// Computes `CapsuleField::gap` and `closing_bound` for a SIMD vector of collision samples at a
// time.
#include "core/collision/contact_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/contact_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

/// Holds how near each sample of a block is to one capsule, and how fast it approaches.
struct Approaches {
  FloatBlock along;
  FloatBlock room;     ///< Metres from touching.
  FloatBlock closing;  ///< The most metres that the gap can shrink in the step.
};

/// Returns an upper bound on what each sample's motion adds to the distance at which it may touch.
HWY_INLINE FloatBlock reaches_of(const SampleBlock& block) {
  FloatBlock reaches;
  for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    const Vector motion = load(block.motions, lane);
    store(mul_add(hn::Sqrt(dot(motion, motion)), all(1.5F), all(2 * kUnforeseenMotion)), reaches,
          lane);
  }
  return reaches;
}

/// Returns whether no sample can reach the capsule. The test avoids square roots by giving the
/// whole capsule the radius of its wider end.
HWY_INLINE bool is_far(const SampleBlock& block, const FloatBlock& reaches,
                       const CapsuleField& field, float radius) {
  for (std::size_t lane = 0; lane < block.collision_samples.size(); lane += kLanes) {
    const Vector run = splat(field.run);
    const Vector arm = load(block.points, lane) - splat(field.from);
    const Vector outward = sub_scaled(
        arm, run, hn::Min(hn::Max(dot(arm, run) * all(field.per_squared), all(0)), all(1)));
    const Float reach = load(reaches, lane) + all(radius);
    if (!none(dot(outward, outward) < reach * reach)) return false;
  }
  return true;
}

/// Fills `found`, and returns whether any sample may touch the capsule in the step.
HWY_INLINE bool find_approaches(const SampleBlock& block, const Moving<Capsule>& capsule,
                                const CapsuleField& field, Approaches& found) {
  const auto& [before, after, contact_material] = capsule;
  bool is_any_near = false;
  for (std::size_t lane = 0; lane < block.collision_samples.size(); lane += kLanes) {
    const Vector run = splat(field.run);
    const Vector arm = load(block.points, lane) - splat(field.from);
    const Float foot = dot(arm, run) * all(field.per_squared);
    const Vector aside = sub_scaled(arm, run, foot);
    const Float along = hn::Min(
        hn::Max(mul_add(all(field.lean), hn::Sqrt(dot(aside, aside)), foot), all(0)), all(1));
    const Vector outward = sub_scaled(arm, run, along);
    const Float length = hn::Sqrt(dot(outward, outward) + all(1e-18F));
    const Float room =
        length + load(block.depths, lane) -
        mul_add(all(field.growth), along, all(field.radius + contact_material.thickness));
    const Vector motion = mix(splat(after.from - before.from), splat(after.to - before.to), along) -
                          load(block.motions, lane);
    const Float closing = hn::Max(dot(motion, outward) / length, all(0)) +
                          mul_add(hn::Sqrt(dot(motion, motion)), all(0.5F), all(kUnforeseenMotion));
    store(along, found.along, lane);
    store(room, found.room, lane);
    store(closing, found.closing, lane);
    is_any_near = is_any_near || !none(room < closing);
  }
  return is_any_near;
}

}  // namespace

void add_capsule_contacts(const SampleBlock& block, std::span<const NearCapsule> chosen,
                          std::span<const Moving<Capsule>> capsules,
                          std::span<const CapsuleField> fields, std::vector<Contact>& contacts) {
  const FloatBlock reaches = reaches_of(block);
  Approaches found;
  for (const auto& [capsule, radius] : chosen) {
    if (is_far(block, reaches, fields[capsule], radius)) continue;
    if (!find_approaches(block, capsules[capsule], fields[capsule], found)) continue;
    const auto& [before, after, contact_material] = capsules[capsule];
    for (std::size_t i = 0; i < block.collision_samples.size(); ++i) {
      if (!(found.room[i] < found.closing[i])) continue;
      const float pace = 1 / found.closing[i];
      contacts.push_back(
          {.sample = &block.collision_samples[i],
           .capsule = capsule,
           .motion = glm::mix(after.from - before.from, after.to - before.to, found.along[i]),
           .clearance = contact_material.thickness - block.depths[i],
           .friction = contact_material.friction,
           .pace = pace,
           .earliest = found.room[i] * pace});
    }
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(add_capsule_contacts);

void add_capsule_contacts(const SampleBlock& block, std::span<const NearCapsule> chosen,
                          std::span<const Moving<Capsule>> capsules,
                          std::span<const CapsuleField> fields, std::vector<Contact>& contacts) {
  HWY_DYNAMIC_DISPATCH(add_capsule_contacts)(block, chosen, capsules, fields, contacts);
}

}  // namespace clothbake
#endif
