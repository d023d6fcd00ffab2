#include "core/garment/skin_overrides.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/maps/skin_weight_profile.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// Gives `nodes` the skin weights of `profile`. A mesh that the profile lacks keeps its own.
void apply_profile(const MapContext& context, const Linked<Scene>& profile,
                   const std::vector<Index>& nodes, Scene& rigged) {
  const MapSpec weights{.source = BoneSource{}, .model = profile};
  for (const Index node : nodes) {
    const MeshRef here{&context.scene, node};
    const MeshRef origin =
        find_origin(weights, here, {.nodes = nodes}, context.warnings).value_or(here);
    if (origin != here) take_skin_weights(origin, context.scene, node, rigged, context.warnings);
  }
}

void apply_rest(const MapContext& context, const MapSpec& rest, const std::vector<Index>& nodes,
                Scene& rigged) {
  for (auto& [node, values] : compute_on_nodes(context, rest, nodes)) {
    for (float& value : values) value = std::clamp(value, 0.0F, 1.0F);
    rigged.nodes[node].placement = bind_placement(context.scene, node);
    rigged.meshes[rigged.nodes[node].mesh].rest_weights = std::move(values);
  }
}

}  // namespace

std::unique_ptr<const Scene> apply_skin_settings(const MapContext& context,
                                                 std::span<const SkinSettings> skins) {
  if (skins.empty()) return nullptr;
  auto rigged = std::make_unique<Scene>(context.scene);
  std::vector<bool> is_taken(rigged->meshes.size(), false);
  for (const Index node : rigged->mesh_nodes) {
    Index& mesh = rigged->nodes[node].mesh;
    if (is_taken[mesh]) {
      rigged->meshes.push_back(context.scene.meshes[mesh]);
      mesh = static_cast<Index>(rigged->meshes.size() - 1);
    } else {
      is_taken[mesh] = true;
    }
  }
  std::vector<Index> covered;
  for (const SkinSettings& skin : skins) {
    const std::vector<Index> nodes =
        within(skin.place, [&] { return find_mesh_nodes(context.scene, skin.meshes); });
    for (const Index node : nodes) {
      rigged->nodes[node].method = skin.method.value_or(rigged->nodes[node].method);
      if (skin.method) rigged->meshes[rigged->nodes[node].mesh].linear_weights.clear();
    }
    if (skin.profile) {
      within(skin.place,
             [&, profile = *skin.profile] { apply_profile(context, profile, nodes, *rigged); });
    }
    if (skin.rest) apply_rest(context, *skin.rest, nodes, *rigged);
    covered.insert(covered.end(), nodes.begin(), nodes.end());
  }
  warn_of_levels_left_out(context.scene, covered, "[[skin]]", context.warnings);
  return rigged;
}

}  // namespace clothbake
