#include "core/cloth/joint_step.h"

#include <algorithm>
#include <map>

#include "core/base/processor.h"
#include "core/collision/triangle_contacts.h"

namespace clothbake {
namespace {

// About how often in a second the triangles are kept apart. If that were done less often, taut
// cloth would vibrate against a collider. Cloth yields to cloth, and so needs less.
constexpr double kCorrectionRateWithColliders = 720;
constexpr double kCorrectionRateOfCloths = 360;

/// Takes points from a solver's frame to the frame of its group, which is the first member's.
class FrameChange {
 public:
  FrameChange(const SolverFrame& own, const SolverFrame& group)
      : start_((own.start - group.start) / group.scale),
        end_((own.end - group.end) / group.scale),
        scale_(static_cast<float>(own.scale / group.scale)) {}

  void apply(std::span<Vec3> points, float progress) const {
    const Vec3 origin = glm::mix(start_, end_, progress);
    for (Vec3& point : points) point = point * scale_ + origin;
  }

  [[nodiscard]] std::vector<Vec3> applied(std::span<const Vec3> points, float progress) const {
    std::vector<Vec3> result(points.begin(), points.end());
    apply(result, progress);
    return result;
  }

  [[nodiscard]] float scale() const { return scale_; }

 private:
  Vec3 start_;
  Vec3 end_;
  float scale_;
};

/// Returns the solvers in groups, of which no two can touch in this step.
std::vector<std::vector<Solver*>> touching_groups(std::span<Solver* const> solvers) {
  const auto meets_others = [](const Solver* each) { return each->fabric().meets_others; };
  std::vector<Triangle> links;
  if (solvers.size() > 1 && std::ranges::any_of(solvers, meets_others)) {
    std::vector<Bounds> bounds;
    for (const Solver* each : solvers) {
      const Bounds own = bounds_of(each->positions());
      std::array corners{own.min, own.max};
      FrameChange(each->open_step().frame, solvers[0]->open_step().frame).apply(corners, 0);
      bounds.push_back(grown(bounds_of(corners), kClothReach / 2));
    }
    for (Index i = 0; i < solvers.size(); ++i) {
      for (Index j = 0; j < i; ++j) {
        const bool may_touch = meets_others(solvers[i]) || meets_others(solvers[j]);
        if (may_touch && overlap(bounds[i], bounds[j])) links.push_back({i, j, j});
      }
    }
  }
  const std::vector<Index> group_of = connected_pieces(solvers.size(), links);
  std::vector<std::vector<Solver*>> groups(solvers.size());
  for (std::size_t i = 0; i < solvers.size(); ++i) groups[group_of[i]].push_back(solvers[i]);
  std::erase_if(groups, [](const std::vector<Solver*>& each) { return each.empty(); });
  return groups;
}

/// Returns the solver's mesh colliders that it may meet in this step.
std::vector<const MeshCollider*> colliders_in_reach(const Solver& solver) {
  std::vector<const MeshCollider*> near;
  const std::vector<MeshCollider>& all = solver.open_step().obstacles->mesh_colliders;
  if (all.empty() || !solver.fabric().contact_mesh) return near;
  const Bounds reach = grown(bounds_of(solver.positions()), kClothReach);
  for (const MeshCollider& each : all) {
    if (overlap(each.swept(), reach)) near.push_back(&each);
  }
  return near;
}

/// Returns the group's cloths, which are its first bodies, with their colliders. The scene is empty
/// if there is nothing for them to touch.
ContactScene scene_of(std::span<Solver* const> group, std::span<const FrameChange> changes) {
  std::vector<std::vector<const MeshCollider*>> colliders;
  for (const Solver* each : group) colliders.push_back(colliders_in_reach(*each));
  ContactScene scene;
  if (group.size() == 1 && colliders[0].empty() && group[0]->fabric().cell_radii.empty()) {
    return scene;
  }
  std::size_t points = 0;
  for (std::size_t i = 0; i < group.size(); ++i) {
    points += group[i]->fabric().partition.slot_of.size();
    for (const MeshCollider* each : colliders[i]) points += each->after().size();
  }
  reserve_points(points, scene);
  for (std::size_t i = 0; i < group.size(); ++i) {
    add_body(group[i]->contact_body(), changes[i].applied(group[i]->positions(), 0),
             changes[i].applied(group[i]->expected_positions(), 1), scene);
  }
  for (Index i = 0; i < group.size(); ++i) {
    for (const Moving<Plane>& each : group[i]->open_step().obstacles->planes) {
      auto& [wearer, start, end] =
          scene.planes.emplace_back(ContactPlane{i, each.before, each.after});
      changes[i].apply({&start.point, 1}, 0);
      changes[i].apply({&end.point, 1}, 1);
    }
    for (const MeshCollider* each : colliders[i]) {
      add_body(each->contact_body(i), changes[i].applied(each->before(), 0),
               changes[i].applied(each->after(), 1), scene);
    }
  }
  return scene;
}

/// Takes the rounds from `first` up to `end`, and then keeps the triangles apart.
void advance_in_contact(std::span<Solver* const> group, std::span<const FrameChange> changes,
                        std::size_t first, std::size_t end, float progress,
                        TriangleContacts& contacts) {
  std::vector<std::vector<Vec3>> moves;
  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i]->advance(first, end);
    changes[i].apply(moves.emplace_back(group[i]->confine(progress)), progress);
    std::ranges::copy(moves[i], contacts.positions(i).begin());
  }
  contacts.solve(progress);
  for (std::size_t i = 0; i < group.size(); ++i) {
    const std::span<Vec3> positions = contacts.positions(i);
    const float per_scale = 1 / changes[i].scale();
    std::ranges::transform(
        positions, moves[i], moves[i].begin(),
        [&](const Vec3& to, const Vec3& from) { return (to - from) * per_scale; });
    std::ranges::copy(group[i]->correct(moves[i], end - first, progress), positions.begin());
    changes[i].apply(positions, progress);
  }
  contacts.accept();
}

void finish_together(std::span<Solver* const> group) {
  std::size_t rounds = 0;
  std::vector<FrameChange> changes;
  for (const Solver* each : group) {
    rounds = std::max(rounds, each->rounds_needed());
    changes.emplace_back(each->open_step().frame, group[0]->open_step().frame);
  }
  const double seconds = group[0]->open_step().seconds;
  ContactScene scene = scene_of(group, changes);
  for (Solver* each : group) each->divide_step(rounds, !scene.bodies.empty());
  if (scene.bodies.empty()) return group[0]->advance(0, rounds);

  const double rate =
      scene.bodies.size() > group.size() ? kCorrectionRateWithColliders : kCorrectionRateOfCloths;
  const auto at_once = static_cast<std::size_t>(
      std::max(std::round(static_cast<double>(rounds) / (seconds * rate)), 1.0));
  group[0]->contact_tuner().run(threads_for(scene.patches.size(), kContactPatchesPerThread), [&] {
    TriangleContacts contacts(std::move(scene), static_cast<float>(seconds));
    for (std::size_t first = 0; first < rounds; first += at_once) {
      const std::size_t end = std::min(first + at_once, rounds);
      advance_in_contact(group, changes, first, end,
                         static_cast<float>(end) / static_cast<float>(rounds), contacts);
    }
    for (std::size_t i = 0; i < group.size(); ++i) contacts.add_to(i, group[i]->tangle_history());
    return contacts.work();
  });
}

}  // namespace

void finish_steps(std::span<Solver* const> solvers) {
  std::vector<Solver*> open(solvers.begin(), solvers.end());
  std::erase(open, nullptr);
  for (const std::vector<Solver*>& group : touching_groups(open)) finish_together(group);
  for (Solver* each : open) each->end_step();
}

}  // namespace clothbake
