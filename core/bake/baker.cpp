#include "core/bake/baker.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/bake/rigging.h"
#include "core/bake/simulation.h"
#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Small enough that differences and squares of coordinates stay finite.
constexpr float kLargestCoordinate = 1e18F;

Moment moment_of(const Scene& scene, const Take& take, double time) {
  return {time, pose_at(scene, take.clip, time)};
}

/// Steps the cloth from `now` to the frame at `time`, and leaves `now` there.
void advance(const Scene& scene, const Take& take, double time, Moment& now,
             std::span<Simulation> simulations) {
  const double start = now.time;
  const std::size_t steps = steps_in(time - start);
  const auto time_of = [&](std::size_t step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    return step == steps ? time : start + (time - start) * share;
  };
  for (std::size_t step = 0; step < steps; ++step) {
    throw_if_cancelled();
    const auto is_active = [&](const Simulation& simulation) {
      return simulation.is_active(time_of(step), time_of(step + 1));
    };
    if (std::ranges::none_of(simulations, is_active)) continue;
    if (now.time != time_of(step)) now = moment_of(scene, take, time_of(step));
    Moment next = moment_of(scene, take, time_of(step + 1));
    for (Simulation& simulation : simulations) simulation.step(now, next);
    now = std::move(next);
  }
  if (now.time != time) now = moment_of(scene, take, time);
}

bool is_writable(std::span<const Vec3> vectors) {
  std::size_t within_range = 0;
  for (const Vec3& vector : vectors) {
    within_range +=
        static_cast<std::size_t>(squared_length(vector) < kLargestCoordinate * kLargestCoordinate);
  }
  return within_range == vectors.size();
}

}  // namespace

Baker::Baker(const Scene& scene, BakeSettings settings, Warnings& warnings)
    : settings_(std::move(settings)),
      rigged_(apply_skin_settings(map_context(scene, settings_, warnings), settings_.skins)),
      scene_(rigged_ ? *rigged_ : scene),
      nodes_(chosen_nodes(scene, settings_)),
      garments_(make_garments(map_context(scene, settings_, warnings), scene_, settings_.cloths)) {
  for (const Index node : nodes_) {
    skinners_.emplace_back(scene_, node, mesh_of(scene_, node));
    main_entries_.push_back(
        heaviest_entry(mesh_of(scene_, node), palette_nodes(scene_, node).size()));
  }
  std::erase_if(garments_, [&](const Garment& garment) {
    return std::ranges::find(nodes_, garment.node) == nodes_.end();
  });
}

double Baker::work_in(const Take& take) const {
  const double preroll = garments_.empty() ? 0.0 : settings_.timing.preroll * take.fps;
  return preroll + static_cast<double>(take.times.size());
}

void Baker::bake(const Take& take, std::span<FrameSink* const> sinks,
                 const std::function<void(double)>& on_progress) const {
  Detail detail = Detail::kPositions;
  for (FrameSink* sink : sinks) {
    detail = std::max(detail, sink->detail());
    sink->begin_take(take);
  }

  Moment now = moment_of(scene_, take, 0.0);
  std::vector<Simulation> simulations;
  for (const Garment& garment : garments_) {
    simulations.emplace_back(scene_, garment, settings_)
        .preroll(now, moment_of(scene_, take, 1 / kStepsPerSecond));
  }
  if (on_progress) on_progress(work_in(take) - static_cast<double>(take.times.size()));

  Frame frame{.time = 0.0, .meshes = std::vector<BakedMesh>(nodes_.size())};
  const auto bake_mesh = [&](std::size_t index, BakedMesh& mesh) {
    mesh.node = nodes_[index];
    mesh.world = now.pose.world[mesh.node];
    Posture posture = skinners_[index].posture(now.pose);
    mesh.mirrored = glm::determinant(posture.palette[main_entries_[index]]) < 0;
    skinners_[index].run(std::move(posture), detail, mesh.shape);
    for (const Simulation& simulation : simulations) {
      if (simulation.garment().node == mesh.node) simulation.deform(now.time, mesh.shape);
    }
    const auto& [positions, normals, tangents] = mesh.shape;
    if (!is_writable(positions) || !is_writable(normals) || !is_writable(tangents)) {
      fail(Fault::kInput,
           "mesh {} leaves the range of numbers at {:g} s of clip {}; check the scales and keys "
           "of its bones, and any accelerations in the spec",
           in_quotes(scene_.nodes[mesh.node].name), now.time, in_quotes(take.name));
    }
  };

  for (std::size_t index = 0; index < take.times.size(); ++index) {
    throw_if_cancelled();
    advance(scene_, take, take.times[index], now, simulations);
    if (index >= take.first_written) {
      frame.time = now.time;
      for (std::size_t mesh = 0; mesh < nodes_.size(); ++mesh) bake_mesh(mesh, frame.meshes[mesh]);
      for (FrameSink* sink : sinks) sink->write(frame);
    }
    if (on_progress) on_progress(1.0);
  }
}

}  // namespace clothbake
