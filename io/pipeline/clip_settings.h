// Applies a spec's `[[clip]]` tables: which clips are baked, and with which settings.
#pragma once

#include <deque>

#include "core/bake/baker.h"
#include "core/decomposition/cloth_frames.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

/// The takes of a bake, and the settings that each has.
class TakePlan {
 public:
  /// `job` must outlive the plan.
  TakePlan(const Job& job, const JobRequest& request);

  [[nodiscard]] std::span<const Take> takes() const { return takes_; }

  /// Builds a baker for each set of settings.
  void set_up(Warnings& warnings);

  /// Returns the baker of the first take. All have the same meshes and garments.
  [[nodiscard]] const Baker& baker() const { return baker_of(takes_.front()); }

  /// `take` must be one of `takes()`.
  [[nodiscard]] const Baker& baker_of(const Take& take) const;

  /// Returns the vertices of each garment that are free in any take.
  [[nodiscard]] std::vector<GarmentVertices> garment_vertices() const;

 private:
  const Job& job_;
  std::vector<Take> takes_;
  std::vector<Spec> specs_;
  std::vector<std::size_t> spec_of_;  ///< For each take.
  std::deque<Baker> bakers_;          ///< For each of `specs_`.
};

}  // namespace clothbake
