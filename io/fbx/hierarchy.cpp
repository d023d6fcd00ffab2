#include "io/fbx/hierarchy.h"

#include <algorithm>

#include "core/scene/pose.h"
#include "core/scene/tree.h"

namespace clothbake::fbx {
namespace {

/// A scale that a child must undo is kept from reaching 0.
constexpr double kSmallestScale = 1e-9;

/// A node's scales: one for each sample time, or a single one if it is constant.
using Scales = std::vector<DVec3>;

const DVec3& scale_at(const Scales& scales, std::size_t sample) {
  return scales[std::min(sample, scales.size() - 1)];
}

bool is_even(const DVec3& scale) {
  return std::max(std::abs(scale.y - scale.x), std::abs(scale.z - scale.x)) <=
         1e-6 * std::abs(scale.x);
}

void add_models(const Object& model, Index parent, std::size_t depth, Hierarchy& hierarchy) {
  const auto node = static_cast<Index>(hierarchy.models.size());
  if (!hierarchy.node_of.emplace(&model, node).second) return;
  require_at_most(depth, kDeepestTree, "or more levels of nodes");
  require_at_most(node, kMostNodes, "or more nodes");
  hierarchy.models.push_back(&model);
  hierarchy.parents.push_back(parent);
  Placement& placement = hierarchy.placements.emplace_back(read_placement(model));
  if (depth <= 1) placement.inheritance = Inheritance::kInFull;
  for (const Connection& each : model.parts) {
    if (each.other->record->name == "Model" && each.property.empty()) {
      add_models(*each.other, node, depth + 1, hierarchy);
    }
  }
}

/// Makes `track` relative to a parent whose accumulated scale is `above`. Returns the helper node's
/// track, which is empty without a helper.
Track undo_scale(const Scales& above, const Scales& own, bool has_helper, Track& track) {
  Track helper(has_helper ? above.size() : 0);
  for (std::size_t i = 0; i < helper.size(); ++i) helper[i].scale = 1.0 / above[i];
  track.resize(std::max({track.size(), own.size(), above.size()}), Transform(track.back()));
  for (std::size_t i = 0; i < track.size(); ++i) {
    track[i].scale = has_helper ? scale_at(own, i) : scale_at(own, i) / scale_at(above, i);
    if (has_helper) track[i].translation *= scale_at(above, i);
  }
  return helper;
}

/// Returns a model's own scales times those that it inherits.
Scales whole_scales(const Track& track, const Scales& inherited) {
  Scales scales(std::max(track.size(), inherited.size()));
  for (std::size_t i = 0; i < scales.size(); ++i) {
    scales[i] = sample_of(track, i).scale * scale_at(inherited, i);
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(scales[i][axis]) < kSmallestScale) scales[i][axis] = kSmallestScale;
    }
  }
  const auto is_first = [&](const DVec3& scale) { return scale == scales.front(); };
  if (std::ranges::all_of(scales, is_first)) scales.resize(1);
  return scales;
}

}  // namespace

Hierarchy read_hierarchy(const File& file, Scene& scene) {
  Hierarchy hierarchy;
  add_models(file.root(), kNoIndex, 0, hierarchy);
  std::vector<Track> tracks;
  for (Index node = 0; node < hierarchy.models.size(); ++node) {
    const std::string& name = hierarchy.models[node]->name;
    add_node(scene, {.name = name.empty() ? fmt::format("node_{}", node) : name,
                     .parent = hierarchy.parents[node]});
    tracks.push_back({folded(hierarchy.placements[node])});
  }
  Budget budget;
  resolve_inheritance(hierarchy, tracks, scene, budget);
  for (std::size_t node = 0; node < tracks.size(); ++node) {
    scene.nodes[node].transform = tracks[node].front();
  }
  scene.nodes.front() = {.name = "RootNode", .transform = decompose(to_world(file))};
  return hierarchy;
}

void resolve_inheritance(const Hierarchy& hierarchy, std::vector<Track>& tracks, Scene& scene,
                         Budget& budget) {
  const Scales none{DVec3(1)};
  std::vector<const Scales*> inherited(hierarchy.models.size(), &none);
  std::vector<Scales> wholes(hierarchy.models.size(), none);
  for (Index node = 1; node < hierarchy.models.size(); ++node) {
    const Index parent = hierarchy.parents[node];
    const Inheritance inheritance = hierarchy.placements[node].inheritance;
    if (inheritance == Inheritance::kAlongOwnAxes) inherited[node] = &wholes[parent];
    if (inheritance == Inheritance::kCompensated) inherited[node] = inherited[parent];
    budget.spend(std::max(wholes[parent].size(), inherited[node]->size()), 2 * sizeof(Transform));
    wholes[node] = whole_scales(tracks[node], *inherited[node]);
    if (inheritance == Inheritance::kInFull) {
      for (std::size_t i = 0; i < tracks[node].size(); ++i) {
        tracks[node][i].scale = scale_at(wholes[node], i);
      }
      continue;
    }

    const bool has_helper =
        helper_of(scene, node) != kNoIndex || !std::ranges::all_of(wholes[parent], is_even);
    Track track = undo_scale(wholes[parent], wholes[node], has_helper, tracks[node]);
    if (!has_helper) continue;
    const Index helper = give_helper(scene, node);
    tracks.resize(std::max<std::size_t>(tracks.size(), helper + 1));
    tracks[helper] = std::move(track);
  }
}

}  // namespace clothbake::fbx
