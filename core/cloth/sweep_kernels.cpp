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

/// Edges are corrected by this much of their error. With more, coarse cloth at rest quivers.
constexpr float kOverRelaxation = 1.1F;

struct Give {
  Float stretch;
  Float compression;
};

/// (length² - rest²) / (length² + rest²) is the strain near rest, stays within ±1 far from it,
/// and needs no square root.
HWY_INLINE void solve_edge(Particle& a, Particle& b, Float rest_squared, const Give& give) {
  const Vector edge = b.position - a.position;
  const Float squared = dot(edge, edge);
  const Float compliance = hn::IfThenElse(squared < rest_squared, give.compression, give.stretch);
  const Float mobility = mul_add(rest_squared, compliance, a.weight + b.weight);
  const Float pull =
      (squared - rest_squared) * all(kOverRelaxation) / ((squared + rest_squared) * mobility);
  a.position = add_scaled(a.position, edge, pull * a.weight);
  b.position = sub_scaled(b.position, edge, pull * b.weight);
}

/// `bent` is 2 sin(angle / 2) and `normal` 2 cos(angle / 2) along the bisector, so that `error`
/// is 2 sin((angle - rest angle) / 2) along it.
HWY_INLINE void solve_hinge(Particle& a, Particle& b, Particle& c, Particle& d,
                            const Springs<FloatBlock>& springs, std::size_t lane, Float effort) {
  const Float left = load(springs.left, lane);
  const Float right = load(springs.right, lane);
  const Float shift = load(springs.shift, lane);
  const Vector edge = b.position - a.position;
  const Vector to_c = (c.position - a.position) * left;
  const Vector to_d = d.position - a.position;
  const Vector bent = sub_scaled(add_scaled(to_c, to_d, right), edge, shift);
  const Vector normal = cross(edge, sub_scaled(to_c, to_d, right));

  // A stretched edge lengthens `normal`; unchecked, that could feed on itself.
  const Float rest_squared = load(springs.rest_squared[4], lane);
  const Float unstretch = (rest_squared + rest_squared) / (dot(edge, edge) + rest_squared);
  const Vector error = sub_scaled(bent * (load(springs.cosine, lane) * effort), normal,
                                  load(springs.sine, lane) * effort * unstretch);
  a.position = sub_scaled(a.position, error, a.weight * (shift - left - right));
  b.position = add_scaled(b.position, error, b.weight * shift);
  c.position = sub_scaled(c.position, error, c.weight * left);
  d.position = sub_scaled(d.position, error, d.weight * right);
}

/// A large fabric's batches do not fit the near caches, and are read in too jumpy an order for the
/// processor to foresee.
constexpr std::size_t kBatchesAhead = 2;

HWY_INLINE void prefetch(const Batch& batch) {
  const char* const bytes = static_cast<const char*>(static_cast<const void*>(&batch));
  for (std::size_t offset = 0; offset < sizeof(Batch); offset += alignof(Batch)) {
    hwy::Prefetch(bytes + offset);
  }
}

/// One vector's worth of a batch's quads, on their way from memory and back.
struct Quads {
  const Corners& corners;
  const Springs<FloatBlock>& springs;
  std::size_t lane;
  std::array<Particle, 4> particles;
};

HWY_INLINE Quads gather_quads(const Batch& batch, std::size_t first, const float* particles) {
  const Corners& corners = batch.corners[first / kBlockSize];
  const std::size_t lane = first % kBlockSize;
  return {corners,
          batch.springs[first / kBlockSize],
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

HWY_INLINE void solve_hinge(Quads& quads, Float effort) {
  auto& [a, b, c, d] = quads.particles;
  solve_hinge(a, b, c, d, quads.springs, quads.lane, effort);
}

template <std::size_t... kEdges>
HWY_INLINE void solve_edges(Quads& quads, Float softening) {
  const Give give{load(quads.springs.stretch_give, quads.lane) * softening,
                  load(quads.springs.compression_give, quads.lane) * softening};
  (solve_edge(quads.particles[kQuadEdges[kEdges][0]], quads.particles[kQuadEdges[kEdges][1]],
              load(quads.springs.rest_squared[kEdges], quads.lane), give),
   ...);
}

}  // namespace

// Each stage waits on the one before, so two vectors take turns to keep the processor busy.
void sweep(std::span<const Batch> batches, std::span<ParticleBlock> positions, float effort) {
  float* const particles = positions.front().data();
  const Float outer = all(kOverRelaxation / effort);
  const Float shared = outer * all(0.5F);  // That edge has the springs of both triangles.
  for (std::size_t index = 0; index < batches.size(); ++index) {
    const Batch& batch = batches[index];
    if (index + kBatchesAhead < batches.size()) prefetch(batches[index + kBatchesAhead]);
    for (std::size_t lane = 0; lane < kBlockSize; lane += kLanes) {
      Quads first = gather_quads(batch, lane, particles);
      solve_hinge(first, all(effort));
      Quads second = gather_quads(batch, kBlockSize + lane, particles);
      solve_edges<0, 1>(first, outer);
      solve_hinge(second, all(effort));
      solve_edges<2, 3>(first, outer);
      solve_edges<0, 1>(second, outer);
      solve_edges<4>(first, shared);
      solve_edges<2, 3>(second, outer);
      scatter_quads(first, particles);
      solve_edges<4>(second, shared);
      scatter_quads(second, particles);
    }
  }
}

void integrate(const Particles& particles, float kept, const Vec3& gain) {
  FloatBlock gains{};  // Laid out like the particles. The inverse masses gain nothing.
  for (std::size_t i = 0; i < kBlockSize; ++i) gains[i] = Vec4(gain, 0.0F)[static_cast<int>(i % 4)];
  for (std::size_t block = 0; block < particles.positions.size(); ++block) {
    float* const positions = particles.positions[block].data();
    float* const predictions = particles.predictions[block].data();
    float* const velocities = particles.velocities[block].data();
    for (std::size_t i = 0; i < 4 * kBlockSize; i += kLanes) {
      const Float position = hn::Load(Tag(), positions + i);
      const Float correction = position - hn::Load(Tag(), predictions + i);
      const Float velocity = mul_add(hn::Load(Tag(), velocities + i) + correction, all(kept),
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
HWY_EXPORT(integrate);
HWY_EXPORT(accelerate);

void accelerate(std::span<ParticleBlock> velocities, std::span<const ParticleBlock> gains) {
  HWY_DYNAMIC_DISPATCH(accelerate)(velocities, gains);
}

void sweep(std::span<const Batch> batches, std::span<ParticleBlock> positions, float effort) {
  HWY_DYNAMIC_DISPATCH(sweep)(batches, positions, effort);
}

void integrate(const Particles& particles, float kept, const Vec3& gain) {
  HWY_DYNAMIC_DISPATCH(integrate)(particles, kept, gain);
}

}  // namespace clothbake
#endif
