// Each vector kernel against a plain twin in doubles.
#include "core/cloth/kernels.h"

#include <bit>
#include <numbers>

#include "core/collision/contact_kernel.h"

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

using Blocks = std::vector<ParticleBlock>;

DVec4 get(const Blocks& blocks, std::size_t slot) {
  const float* const row = &blocks[slot / kBlockSize][4 * (slot % kBlockSize)];
  return {row[0], row[1], row[2], row[3]};
}

void put(Blocks& blocks, std::size_t slot, const Vec4& value) {
  for (std::size_t i = 0; i < 4; ++i) {
    blocks[slot / kBlockSize][4 * (slot % kBlockSize) + i] = value[static_cast<int>(i)];
  }
}

/// With no effort, it is the stiff sweep.
void plain_quad(const Corners& corners, const QuadConstraints<FloatBlock>& constraints,
                std::size_t lane, std::optional<float> effort, std::vector<DVec4>& particles) {
  const auto at = [&](std::size_t corner) -> DVec4& {
    return particles[corners[corner][lane] / 4];
  };
  const auto arm = [&](std::size_t from, std::size_t to) { return DVec3(at(to) - at(from)); };
  const auto push = [&](std::size_t corner, const DVec3& by) {
    at(corner) += DVec4(by * at(corner).w, 0);
  };

  const double left = constraints.left[lane];
  const double right = constraints.right[lane];
  const double shift = constraints.shift[lane];
  const double hinge_squared = constraints.rest_squared[4][lane];
  const DVec3 bent = arm(0, 2) * left + arm(0, 3) * right - arm(0, 1) * shift;
  const DVec3 normal = glm::cross(arm(0, 1), arm(0, 2) * left - arm(0, 3) * right) * 2.0 /
                       (glm::dot(arm(0, 1), arm(0, 1)) / hinge_squared + 1);
  const DVec3 error =
      bent * double{constraints.cosine[lane]} - normal * double{constraints.sine[lane]};
  const std::array gradient{shift - left - right, -shift, left, right};
  for (std::size_t corner = 0; corner < 4; ++corner) {
    push(corner, -error * gradient[corner] * double{effort.value_or(1)});
  }

  for (std::size_t edge = 0; edge < kQuadEdges.size(); ++edge) {
    const auto [from, to] = kQuadEdges[edge];
    const DVec3 along = arm(from, to);
    const double squared = glm::dot(along, along);
    const double rest = constraints.rest_squared[edge][lane];
    const float pair = constraints.yields[edge][lane];
    const double yield =
        squared < rest ? std::bit_cast<float>(std::bit_cast<std::uint32_t>(pair) << 16U) : pair;
    const double pull = yield * (effort ? *effort * 2 * rest * (squared - rest) / (squared + rest)
                                        : std::min(squared - rest, rest / 4));
    push(from, along * pull);
    push(to, -along * pull);
  }
}

/// The nearest point of the ellipse with these semi-axes, by trying many.
glm::dvec2 plain_nearest(const glm::dvec2& point, const glm::dvec2& axes) {
  if (glm::length(point / axes) <= 1) return point;
  glm::dvec2 nearest(0);
  for (int i = 0; i <= 5000; ++i) {
    const double angle = (i / 5000.0 - 0.5) * std::numbers::pi;
    const glm::dvec2 candidate(axes.x * std::cos(angle), axes.y * std::sin(angle));
    if (glm::distance(candidate, point) < glm::distance(nearest, point)) nearest = candidate;
  }
  return nearest;
}

}  // namespace

TEST_CASE("a sweep matches its plain twin") {
  Random random(GENERATE(1U, 2U));
  const auto effort = GENERATE(as<std::optional<float>>(), std::nullopt, 1.0F, 0.6F);
  const Surface surface = surface_of(skirt(14, 9));
  std::vector<Limits> limits(surface.points.size());
  std::fill_n(limits.begin(), 15, kPinned);
  const Fabric fabric = make_fabric(
      surface, limits, {.material = {.stretching_stiffness = 0.9, .bending_stiffness = 0.9}});
  Blocks positions(fabric.limits.size());
  std::vector<DVec4> expected;
  for (const Index point : fabric.partition.point_at) {
    const Vec3 position =
        point == kNoIndex ? Vec3(0) : surface.points[point] + random.vector(0.01F);
    expected.emplace_back(position, fabric.inverse_masses[expected.size()]);
    put(positions, expected.size() - 1, expected.back());
  }
  for (const auto& cover : fabric.batches) {
    effort ? sweep(cover[0], positions, *effort) : sweep_stiff(cover[0], positions);
    for (const Batch& batch : cover[0]) {
      for (std::size_t lane = 0; lane < kBlockSize; ++lane) {
        plain_quad(batch.corners[0], batch.constraints[0], lane, effort, expected);
        plain_quad(batch.corners[1], batch.constraints[1], lane, effort, expected);
      }
    }
  }
  double worst = 0;
  for (std::size_t slot = 0; slot < expected.size(); ++slot) {
    worst = std::max(worst, glm::distance(get(positions, slot), expected[slot]));
  }
  CHECK(worst < 2e-6);
}

TEST_CASE("integration matches its plain twin") {
  Blocks positions(1);
  Blocks predictions(1);
  Blocks velocities(1);
  put(positions, 6, {1, 2, 3, 40});
  put(predictions, 6, {1, 2, 2, 40});
  put(velocities, 6, {2, 0, 1, 0});
  integrate({positions, predictions, velocities, 1.5F}, 0.5F, {0, -1, 0});
  CHECK(get(velocities, 6) == DVec4(1, -1, 1.25, 0));
  CHECK(get(positions, 6) == DVec4(2, 1, 4.25, 40));
  CHECK(get(predictions, 6) == get(positions, 6));
}

TEST_CASE("a particle outside its ellipsoid goes to the nearest point of it") {
  Random random(GENERATE(range(0U, 6U)));
  Blocks positions(1);
  std::vector<LimitBlock> limits(1);
  std::vector<SkinBlock> skin(1);
  for (std::size_t lane = 0; lane < kBlockSize; ++lane) {
    put(positions, lane, Vec4(random.vector(0.2F), 1));
    set_lane(skin[0].normal, lane, glm::normalize(random.vector(1)));
    limits[0].share[lane] = 1;
    limits[0].along[lane] = random.between(0.001F, 0.2F);
    limits[0].across[lane] = lane % 4 == 0 ? limits[0].along[lane] : random.between(0.001F, 0.2F);
  }
  std::vector<VectorBlock> offsets(1);
  limited_offsets(positions, limits, skin, 1, offsets);
  for (std::size_t lane = 0; lane < kBlockSize; ++lane) {
    const DVec3 normal = get_lane(skin[0].normal, lane);
    const DVec3 offset = get(positions, lane);
    const DVec3 sideways = offset - normal * glm::dot(offset, normal);
    const glm::dvec2 nearest = plain_nearest({glm::length(sideways), glm::dot(offset, normal)},
                                             {limits[0].across[lane], limits[0].along[lane]});
    const DVec3 expected = glm::normalize(sideways) * nearest.x + normal * nearest.y;
    CHECK(glm::distance(DVec3(get_lane(offsets[0], lane)), expected) < 1e-3);
  }
}

TEST_CASE("the contacts with a capsule are those that its plain field gives") {
  Random random(GENERATE(range(0U, 30U)));
  const Capsule before{random.vector(0.2F), random.vector(0.2F), random.between(0.02F, 0.2F),
                       random.between(0.02F, 0.2F)};
  const Vec3 shift = random.vector(0.03F);
  const std::array capsules{Moving<Capsule>{before, {before.from + shift, before.to + shift}, {}}};
  const std::array fields{CapsuleField(before)};
  const std::vector<CollisionSample> collision_samples(13);
  SampleBlock block{collision_samples};
  std::vector<const CollisionSample*> expected;
  for (std::size_t i = 0; i < collision_samples.size(); ++i) {
    const Vec3 point = random.vector(0.3F);
    const Vec3 motion = random.vector(0.03F);
    set_lane(block.points, i, point);
    set_lane(block.motions, i, motion);
    const Gap gap = fields[0].gap(point);
    if (gap.distance - ContactMaterial().thickness < closing_bound(shift - motion, gap.normal)) {
      expected.push_back(&collision_samples[i]);
    }
  }
  std::vector<Contact> contacts;
  add_capsule_contacts(block, std::array{NearCapsule{0, 0.205F + 1.5F * glm::length(shift)}},
                       capsules, fields, contacts);
  std::vector<const CollisionSample*> found(contacts.size());
  std::ranges::transform(contacts, found.begin(), &Contact::sample);
  CHECK(found == expected);
}

}  // namespace clothbake::test
