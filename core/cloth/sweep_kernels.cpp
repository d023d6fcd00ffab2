// Macklin et al., "Small steps in physics simulation", 2019: one position-based sweep a substep.
#include <hwy/cache_control.h>

#include "core/cloth/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cloth/sweep_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/cloth/particles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace clothbake::HWY_NAMESPACE {
namespace {

/// Strain is (length² - rest²) / (length² + rest²), which needs no root and stays within ±1.
struct Elastic {
  Float effort;

  [[nodiscard]] HWY_INLINE Float pull(Float excess, Float rest_squared, Float yield) const {
    return excess * rest_squared * (yield * effort) / mul_add(excess, all(0.5F), rest_squared);
  }
  [[nodiscard]] HWY_INLINE Vector turn(const Vector& error) const { return error * effort; }
};

/// Strain is (length² - rest²) / 2 rest², which needs no division either. That overstates a large
/// one, so an edge is pulled as if it were at most 12 % too long.
struct Stiff {
  static HWY_INLINE Float pull(Float excess, Float rest_squared, Float yield) {
    return hn::Min(excess, rest_squared * all(0.25F)) * yield;
  }
  static HWY_INLINE Vector turn(const Vector& error) { return error; }
};

template <class Law>
HWY_INLINE void solve_edge(Particle& a, Particle& b, Float rest_squared, Float yields, Law law) {
  const Vector edge = b.position - a.position;
  const Float excess =
      mul_sub(edge.x, edge.x, rest_squared) + mul_add(edge.z, edge.z, edge.y * edge.y);
  const Float pull =
      law.pull(excess, rest_squared, hn::IfNegativeThenElse(excess, lower_halves(yields), yields));
  a.position = add_scaled(a.position, edge, pull * a.weight);
  b.position = sub_scaled(b.position, edge, pull * b.weight);
}

/// `bent` is 2 sin(angle / 2) and `normal` 2 cos(angle / 2) along the bisector, so that the result
/// is 2 sin((angle - rest angle) / 2) along it.
HWY_INLINE Vector hinge_error(const Particle& a, const Particle& b, const Particle& c,
                              const Particle& d, const QuadConstraints<FloatBlock>& constraints,
                              std::size_t lane) {
  const Float right = load(constraints.right, lane);
  const Vector edge = b.position - a.position;
  const Vector to_c = (c.position - a.position) * load(constraints.left, lane);
  const Vector to_d = d.position - a.position;
  const Vector bent =
      sub_scaled(add_scaled(to_c, to_d, right), edge, load(constraints.shift, lane));
  const Vector normal = cross(edge, sub_scaled(to_c, to_d, right));

  // A stretched edge lengthens `normal`; unchecked, that could feed on itself.
  const Float rest_squared = load(constraints.rest_squared[4], lane);
  const Float unstretch =
      (rest_squared + rest_squared) * load(constraints.sine, lane) /
      (mul_add(edge.x, edge.x, rest_squared) + mul_add(edge.z, edge.z, edge.y * edge.y));
  return sub_scaled(bent * load(constraints.cosine, lane), normal, unstretch);
}

HWY_INLINE void bend(Particle& a, Particle& b, Particle& c, Particle& d, const Vector& error,
                     const QuadConstraints<FloatBlock>& constraints, std::size_t lane) {
  const Float left = load(constraints.left, lane);
  const Float right = load(constraints.right, lane);
  const Float shift = load(constraints.shift, lane);
  a.position = sub_scaled(a.position, error, a.weight * (shift - left - right));
  b.position = add_scaled(b.position, error, b.weight * shift);
  c.position = sub_scaled(c.position, error, c.weight * left);
  d.position = sub_scaled(d.position, error, d.weight * right);
}

/// How many batches ahead to prefetch. A large fabric's batches do not fit the near caches, and are
/// read in too irregular an order for the hardware prefetcher.
constexpr std::size_t kBatchesAhead = 2;

HWY_INLINE void prefetch(const Batch& batch) {
  const char* const bytes = static_cast<const char*>(static_cast<const void*>(&batch));
  for (std::size_t offset = 0; offset < sizeof(Batch); offset += alignof(Batch)) {
    hwy::Prefetch(bytes + offset);
  }
}

/// Holds one SIMD vector of a batch's quads, between gathering and scattering their particles.
struct Quads {
  const Corners& corners;
  const QuadConstraints<FloatBlock>& constraints;
  std::size_t lane;
  std::array<Particle, 4> particles;
};

HWY_INLINE Quads gather_quads(const Batch& batch, std::size_t first, const float* particles) {
  const Corners& corners = batch.corners[first / kBlockSize];
  const std::size_t lane = first % kBlockSize;
  return {corners,
          batch.constraints[first / kBlockSize],
          lane,
          {gather(particles, &corners[0][lane]), gather(particles, &corners[1][lane]),
           gather(particles, &corners[2][lane]), gather(particles, &corners[3][lane])}};
}

HWY_INLINE void scatter_quads(const Quads& quads, float* particles) {
  scatter(quads.particles[2], particles, &quads.corners[2][quads.lane]);
  scatter(quads.particles[3], particles, &quads.corners[3][quads.lane]);
  scatter(quads.particles[0], particles, &quads.corners[0][quads.lane]);
  scatter(quads.particles[1], particles, &quads.corners[1][quads.lane]);
}

template <class Law>
HWY_INLINE void solve_hinge(Quads& quads, Law law) {
  auto& [a, b, c, d] = quads.particles;
  const Vector error = hinge_error(a, b, c, d, quads.constraints, quads.lane);
  bend(a, b, c, d, law.turn(error), quads.constraints, quads.lane);
}

template <std::size_t... kEdges, class Law>
HWY_INLINE void solve_edges(Quads& quads, Law law) {
  (solve_edge(quads.particles[kQuadEdges[kEdges][0]], quads.particles[kQuadEdges[kEdges][1]],
              load(quads.constraints.rest_squared[kEdges], quads.lane),
              load(quads.constraints.yields[kEdges], quads.lane), law),
   ...);
}

/// Solves the batches in order. Each operation on a quad depends on the one before, so the two
/// halves of a batch are interleaved to hide the latency.
template <class Law>
void sweep_with(std::span<const Batch> batches, float* particles, Law law) {
  for (std::size_t index = 0; index < batches.size(); ++index) {
    if (index + kBatchesAhead < batches.size()) prefetch(batches[index + kBatchesAhead]);
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
      if (batches[index].corners[0][0][lane] == batches[index].corners[0][1][lane]) break;
      Quads first = gather_quads(batches[index], lane, particles);
      solve_hinge(first, law);
      Quads second = gather_quads(batches[index], kBlockSize + lane, particles);
      solve_edges<0, 1>(first, law);
      solve_hinge(second, law);
      solve_edges<2, 3>(first, law);
      solve_edges<0, 1>(second, law);
      solve_edges<4>(first, law);
      solve_edges<2, 3>(second, law);
      scatter_quads(first, particles);
      solve_edges<4>(second, law);
      scatter_quads(second, particles);
    }
  }
}

}  // namespace

void sweep(std::span<const Batch> batches, std::span<ParticleBlock> positions, float effort) {
  sweep_with(batches, positions.front().data(), Elastic{all(effort)});
}

void sweep_stiff(std::span<const Batch> batches, std::span<ParticleBlock> positions) {
  sweep_with(batches, positions.front().data(), Stiff());
}

void integrate(const Particles& particles, float kept, const Vec3& gain) {
  const Float warm_start = all(particles.warm_start);
  FloatBlock gains{};  // Laid out like the particles. The inverse masses gain nothing.
  for (std::size_t i = 0; i < kBlockSize; ++i) gains[i] = Vec4(gain, 0.0F)[static_cast<int>(i % 4)];
  for (std::size_t block = 0; block < particles.positions.size(); ++block) {
    float* const positions = particles.positions[block].data();
    float* const predictions = particles.predictions[block].data();
    float* const velocities = particles.velocities[block].data();
    for (std::size_t i = 0; i < 4 * kBlockSize; i += kLanes) {
      const Float position = hn::Load(Tag(), positions + i);
      const Float correction = position - hn::Load(Tag(), predictions + i);
      const Float velocity =
          mul_add(mul_add(correction, warm_start, hn::Load(Tag(), velocities + i)), all(kept),
                  load(gains, i % kBlockSize));
      hn::Store(velocity, Tag(), velocities + i);
      hn::Store(position + velocity, Tag(), positions + i);
      hn::Store(position + velocity, Tag(), predictions + i);
    }
  }
}

void accelerate(std::span<ParticleBlock> velocities, std::span<const ParticleBlock> gains) {
  for (std::size_t block = 0; block < gains.size(); ++block) {
    for (std::size_t i = 0; i < 4 * kBlockSize; i += kLanes) {
      float* const own = &velocities[block][i];
      hn::Store(hn::Load(Tag(), own) + hn::Load(Tag(), &gains[block][i]), Tag(), own);
    }
  }
}

}  // namespace clothbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clothbake {

HWY_EXPORT(sweep);
HWY_EXPORT(sweep_stiff);
HWY_EXPORT(integrate);
HWY_EXPORT(accelerate);

void accelerate(std::span<ParticleBlock> velocities, std::span<const ParticleBlock> gains) {
  HWY_DYNAMIC_DISPATCH(accelerate)(velocities, gains);
}

void sweep(std::span<const Batch> batches, std::span<ParticleBlock> positions, float effort) {
  HWY_DYNAMIC_DISPATCH(sweep)(batches, positions, effort);
}

void sweep_stiff(std::span<const Batch> batches, std::span<ParticleBlock> positions) {
  HWY_DYNAMIC_DISPATCH(sweep_stiff)(batches, positions);
}

void integrate(const Particles& particles, float kept, const Vec3& gain) {
  HWY_DYNAMIC_DISPATCH(integrate)(particles, kept, gain);
}

}  // namespace clothbake
#endif
