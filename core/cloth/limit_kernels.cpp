// Each function here leaves the lanes that are within its limit untouched, bit for bit. That is
// what allows skipping a vector with no lane outside, whatever the vector's width.
#include "core/cloth/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cloth/limit_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/cloth/particles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

constexpr float kTiny = 1e-20F;
constexpr int kEllipsoidIterations = 3;

/// The backstop sphere, which an offset from the skin must stay out of.
struct Sphere {
  Vector normal;
  Float radius;
  Float distance;
};

/// (distance from the centre)² - radius², in a form that keeps its digits for a huge radius.
HWY_INLINE Float clearance(const Vector& offset, const Sphere& sphere) {
  const Vector from_top = add_scaled(offset, sphere.normal, sphere.distance);
  return mul_add(sphere.radius + sphere.radius, dot(from_top, sphere.normal),
                 dot(from_top, from_top));
}

/// Moves the offset to the nearest point outside the backstop sphere.
HWY_INLINE Vector push_out(const Vector& offset, const Sphere& sphere) {
  const Float gap = clearance(offset, sphere);
  const Mask inside = gap < all(-kTiny);
  if (none(inside)) return offset;
  const Vector from_centre = add_scaled(offset, sphere.normal, sphere.radius + sphere.distance);
  const Float length = hn::Sqrt(dot(from_centre, from_centre) + all(kTiny));
  return select(inside, sub_scaled(offset, from_centre, gap / (length * (sphere.radius + length))),
                offset);
}

/// Moves the offset out of the backstop sphere along the normal. That leads towards the tangent
/// plane, and so never out of the ellipsoid.
HWY_INLINE Vector lift_out(const Vector& offset, const Sphere& sphere) {
  const Mask inside = clearance(offset, sphere) < all(-kTiny);
  if (none(inside)) return offset;
  const Vector sideways = sub_scaled(offset, sphere.normal, dot(offset, sphere.normal));
  const Float squared = dot(sideways, sideways);
  const Float rise = hn::Sqrt(hn::Max(sphere.radius * sphere.radius - squared, all(kTiny)));
  const Float depth = sphere.distance + squared / (sphere.radius + rise);
  return select(inside, sub_scaled(sideways, sphere.normal, depth), offset);
}

/// Moves the offset to the nearest point of the ball around `centre`, in the lanes of `wanted`.
HWY_INLINE Vector pull_into_ball(const Vector& offset, const Vector& centre, Float radius,
                                 Mask wanted) {
  const Vector arm = offset - centre;
  const Float squared = dot(arm, arm);
  const Mask outside = hn::And(wanted, squared > radius * radius);
  if (none(outside)) return offset;
  return select(outside, add_scaled(centre, arm, radius / hn::Sqrt(squared)), offset);
}

/// Moves the offset to the nearest point of the ellipsoid; any other point would push it along the
/// wall and add energy. That point has each coordinate scaled by axis² / (axis² + t), for a t found
/// by Newton's method: Eberly, "Distance from a point to an ellipse, an ellipsoid, or a
/// hyperellipsoid".
HWY_INLINE Vector pull_into_ellipsoid(const Vector& offset, const Vector& normal, Float along,
                                      Float across) {
  const Mask is_ball = along == across;
  const Vector in_ball = pull_into_ball(offset, {all(0), all(0), all(0)}, along, is_ball);
  if (none(hn::Not(is_ball))) return in_ball;

  const Float height = dot(offset, normal);
  const Vector sideways = sub_scaled(offset, normal, height);
  const Float width = hn::Sqrt(dot(sideways, sideways) + all(kTiny));
  const Float reach_along = hn::Abs(height) * along;
  const Float reach_across = width * across;
  const Float along_squared = along * along;
  const Float across_squared = across * across;
  Float t =
      hn::Max(hn::Max(reach_along - along_squared, reach_across - across_squared), all(kTiny));
  Mask outside = hn::AndNot(is_ball, t > all(kTiny));
  for (int iteration = 0; iteration < kEllipsoidIterations; ++iteration) {
    const Float per_along = all(1) / (along_squared + t);
    const Float per_across = all(1) / (across_squared + t);
    const Float u = reach_along * per_along;
    const Float v = reach_across * per_across;
    const Float squared = mul_add(u, u, v * v);
    if (iteration == 0) outside = hn::Or(outside, hn::AndNot(is_ball, squared > all(1)));
    if (none(outside)) return in_ball;
    const Float slope = mul_add(u * u, per_along, mul_add(v * v, per_across, all(kTiny)));
    t = mul_add(hn::Max(hn::Sqrt(squared), all(1)) - all(1), squared / slope, t);
  }

  // What t still lacks is made up along the shorter axis, which is the nearer way to the wall.
  const Float u = reach_along / (along_squared + t);
  const Float v = reach_across / (across_squared + t);
  const auto fitted = [](Float own, Float other, Mask is_shorter) HWY_ATTR {
    const Float room = hn::Sqrt(hn::Max(neg_mul_add(other, other, all(1.0000002F)), all(0)));
    return hn::IfThenElse(is_shorter, hn::Min(own, room), own);
  };
  const Vector on_wall =
      add_scaled(sideways * (fitted(v, u, across < along) * across / width), normal,
                 hn::CopySign(fitted(u, v, along < across) * along, height));
  return select(outside, on_wall, in_ball);
}

HWY_INLINE Sphere sphere_at(const LimitBlock& limits, std::size_t lane, const Vector& normal) {
  return {normal, load(limits.sphere_radius, lane), load(limits.sphere_distance, lane)};
}

/// Moves the offset out of the backstop sphere and then into the ellipsoid, which may leave it
/// slightly inside the sphere.
HWY_INLINE Vector confine(const Vector& offset, const LimitBlock& limits, std::size_t lane,
                          const Vector& normal) {
  return pull_into_ellipsoid(push_out(offset, sphere_at(limits, lane, normal)), normal,
                             load(limits.along, lane), load(limits.across, lane));
}

}  // namespace

void apply_limits(const Particles& particles, std::span<const LimitBlock> limits,
                  std::span<const SkinBlock> from, std::span<const SkinBlock> to, float progress,
                  std::size_t substeps) {
  const Float no_velocity = all(share_of_no_velocity(particles, substeps));
  for (std::size_t block = 0; block < limits.size(); ++block) {
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
      const auto now = [&](const VectorBlock SkinBlock::*field) HWY_ATTR {
        return mix(load(from[block].*field, lane), load(to[block].*field, lane), all(progress));
      };
      Particle particle = load(particles.positions[block], lane);
      const Vector skin = now(&SkinBlock::position);
      const Vector offset = particle.position - skin;
      const Vector tethered =
          pull_into_ball(offset, now(&SkinBlock::anchor) - skin,
                         load(limits[block].tether_length, lane), particle.weight > all(0));
      const Vector push = confine(tethered, limits[block], lane, now(&SkinBlock::normal)) - offset;
      const Mask is_pushed = dot(push, push) > all(0);
      if (none(is_pushed)) continue;

      particle.position = select(is_pushed, particle.position + push, particle.position);
      store(particle, particles.positions[block], lane);
      Particle prediction = load(particles.predictions[block], lane);
      prediction.position = select(is_pushed, add_scaled(prediction.position, push, no_velocity),
                                   prediction.position);
      store(prediction, particles.predictions[block], lane);
    }
  }
}

void limited_offsets(std::span<const ParticleBlock> positions, std::span<const LimitBlock> limits,
                     std::span<const SkinBlock> skin, float weight,
                     std::span<VectorBlock> offsets) {
  for (std::size_t block = 0; block < limits.size(); ++block) {
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
      const Vector normal = load(skin[block].normal, lane);
      const Vector offset =
          load(positions[block], lane).position - load(skin[block].position, lane);
      const Vector faded = confine(offset, limits[block], lane, normal) *
                           (load(limits[block].share, lane) * all(weight));
      store(lift_out(faded, sphere_at(limits[block], lane, normal)), offsets[block], lane);
    }
  }
}

void confine_offsets(std::span<const LimitBlock> limits, std::span<const Vec3> normals,
                     std::span<Vec3> offsets) {
  for (std::size_t first = 0; first < offsets.size(); first += kLanes) {
    const LimitBlock& own = limits[first / kBlockSize];
    const std::size_t lane = first % kBlockSize;
    const Vector normal = read(normals, first);
    const Vector offset = read(offsets, first);
    const Vector confined =
        lift_out(confine(offset, own, lane, normal), sphere_at(own, lane, normal));
    write(select(dot(offset, offset) > all(0), confined, offset), offsets, first);
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(apply_limits);
HWY_EXPORT(limited_offsets);
HWY_EXPORT(confine_offsets);

void confine_offsets(std::span<const LimitBlock> limits, std::span<const Vec3> normals,
                     std::span<Vec3> offsets) {
  HWY_DYNAMIC_DISPATCH(confine_offsets)(limits, normals, offsets);
}

void apply_limits(const Particles& particles, std::span<const LimitBlock> limits,
                  std::span<const SkinBlock> from, std::span<const SkinBlock> to, float progress,
                  std::size_t substeps) {
  HWY_DYNAMIC_DISPATCH(apply_limits)(particles, limits, from, to, progress, substeps);
}

void limited_offsets(std::span<const ParticleBlock> positions, std::span<const LimitBlock> limits,
                     std::span<const SkinBlock> skin, float weight,
                     std::span<VectorBlock> offsets) {
  HWY_DYNAMIC_DISPATCH(limited_offsets)(positions, limits, skin, weight, offsets);
}

}  // namespace clothbake
#endif
