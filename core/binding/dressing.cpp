#include "core/binding/dressing.h"

#include <glm/matrix.hpp>
#include <set>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/binding/garment_meshes.h"
#include "core/binding/own_skin.h"
#include "core/binding/sleeve_pose.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/levels.h"
#include "core/scene/tree.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

constexpr float kMostBuried = 0.05F;  ///< The share of a garment that may be deep inside the body.
/// A mesh of the character's own file lies on the body if its gap is this share of the height.
constexpr float kWidestOwnGap = 0.02F;

/// Returns the finest LODs' vertices in the scene's world.
std::vector<Vec3> bind_points(const Scene& scene, std::span<const Index> nodes) {
  std::vector<Vec3> points;
  for (const Index node : finest_levels(scene, nodes)) {
    std::ranges::copy(bind_shape(scene, node).positions, std::back_inserter(points));
  }
  return points;
}

/// Returns `name`, with a number after it if one of the scene's meshes has that name already.
std::string free_name(const Scene& scene, const std::string& name, Warnings& warnings) {
  const std::vector<std::string> taken = node_names(scene, scene.mesh_nodes);
  std::string own = name;
  for (int number = 2; std::ranges::count(taken, own) > 0; ++number) {
    own = fmt::format("{}_{}", name, number);
  }
  if (own != name) {
    warnings.note("the character has a mesh called {}, so this one is called {}", in_quotes(name),
                  in_quotes(own));
  }
  return own;
}

/// Fits the meshes that have the same number among their LODs together.
void fit_levels(const Scene& source, std::span<const Index> nodes, const WearerBody& wearer,
                bool sews, std::vector<GarmentMesh>& meshes, Warnings& warnings) {
  std::map<std::ptrdiff_t, std::vector<std::size_t>> by_level;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::vector<Index> levels = levels_of(source, nodes[i]);
    by_level[std::ranges::find(levels, nodes[i]) - levels.begin()].push_back(i);
  }
  for (const auto& [level, members] : by_level) {
    std::vector<GarmentMesh> own;
    for (const std::size_t i : members) own.push_back(std::move(meshes[i]));
    Warnings unheard;
    fit_to_wearer(wearer, sews, own, level == 0 ? warnings : unheard);
    for (std::size_t i = 0; i < members.size(); ++i) meshes[members[i]] = std::move(own[i]);
  }
}

/// Returns the bones that have weight on any of the meshes, in order.
std::vector<Index> weighted_bones(std::span<const GarmentMesh> meshes) {
  std::set<Index> bones;
  for (const GarmentMesh& each : meshes) {
    for (const NodeWeights& own : each.weights) {
      for (const Influence& influence : own) bones.insert(influence.joint);
    }
  }
  return {bones.begin(), bones.end()};
}

/// Adds a node for each of the meshes, at the top of the scene.
std::vector<BoundMesh> add_meshes(std::vector<GarmentMesh> meshes, const Pose& worn,
                                  std::span<const Matrix> bind, double metres_per_unit,
                                  Scene& scene, Warnings& warnings) {
  const std::vector<Index> bones = weighted_bones(meshes);
  std::vector<BoundMesh> bound;
  for (GarmentMesh& each : meshes) {
    const Index node = add_node(scene, {.name = free_name(scene, each.node.name, warnings),
                                        .transform = decompose(each.placement),
                                        .morph_weights = each.node.morph_weights});
    scene.shown_nodes.push_back(node);
    bound.push_back({node, each.node.mesh});
    install_mesh(std::move(each), worn, bind, bones, metres_per_unit, node, scene);
  }
  for (const BoundMesh& each : bound) scene.mesh_nodes.push_back(each.node);
  sort_and_group_mesh_nodes(scene);
  return bound;
}

/// Returns the mesh at `node`, moved by its own skin into the character's bind pose.
GarmentMesh with_own_weights(const Scene& garment, Index node, const JoinedSkeleton& joined,
                             double metres_per_unit) {
  const Matrix to_bind = bind_placement(garment, node);
  const std::vector<Index> bones = palette_nodes(garment, node);
  GarmentMesh result = make_garment_mesh(
      garment, node, uniform_scale(metres_per_unit) * joined.placement * to_bind, metres_per_unit);
  const glm::dmat3 unplace = glm::inverse(glm::dmat3(joined.placement));
  for (std::size_t vertex = 0; vertex < result.places.size(); ++vertex) {
    Matrix move(0.0);
    std::map<Index, float> weights;
    float sum = 0.0F;
    for_each_influence(result.mesh, bones.size(), vertex, [&](Index entry, float weight) {
      move += joined.moves[bones[entry]] * static_cast<double>(weight);
      if (joined.bone_of[bones[entry]] == kNoIndex) return;
      weights[joined.bone_of[bones[entry]]] += weight;
      sum += weight;
    });
    for (const auto& [bone, weight] : weights) {
      result.weights[vertex].push_back({bone, weight / sum});
    }
    result.places[vertex] =
        transform_point(move * to_bind, result.mesh.shape.positions[vertex]) * metres_per_unit;
    result.turns.push_back(glm::dmat3(move) * unplace);
  }
  return result;
}

}  // namespace

GarmentBinder::GarmentBinder(Scene& scene, std::vector<Clip> other_clips, double metres_per_unit)
    : scene_(scene), undressed_(scene), metres_per_unit_(metres_per_unit) {
  std::ranges::move(other_clips, std::back_inserter(undressed_.clips));
}

std::span<const WearerBody> GarmentBinder::wearers_in(const GarmentPose& pose) {
  const auto [entry, is_new] = wearers_.try_emplace({pose.kind, pose.clip, pose.time});
  if (!is_new) return entry->second;
  const Clip* clip = nullptr;
  if (pose.kind == GarmentPose::Kind::kClip) {
    clip = &undressed_.clips[find_names(pose.clip, clip_names(undressed_), "clip").front()];
  }
  return entry->second = find_wearers(undressed_,
                                      pose.kind == GarmentPose::Kind::kBind
                                          ? pose_of_binding(undressed_)
                                          : pose_at(undressed_, clip, pose.time),
                                      metres_per_unit_);
}

GarmentPlacement GarmentBinder::place(std::span<const Vec3> points, const GarmentFit& fit,
                                      Warnings& warnings) {
  GarmentPlacement best =
      find_placement(wearers_in(fit.pose.value_or(GarmentPose())), points, fit, metres_per_unit_);
  const auto is_same = [](const Matrix& a, const Matrix& b) { return is_close(a, b, 1e-3); };
  if (fit.pose ||
      std::ranges::equal(bind_pose(undressed_), stored_pose(undressed_).world, is_same)) {
    return best;
  }
  const GarmentPlacement stored =
      find_placement(wearers_in({GarmentPose::Kind::kStored}), points, fit, metres_per_unit_);
  if (!(stored.misfit < 0.95F * best.misfit)) return best;
  warnings.note("it fits the pose that the character is stored in, and is bound there");
  return stored;
}

std::optional<std::vector<BoundMesh>> GarmentBinder::add_with_own_skin(const Scene& garment,
                                                                       const GarmentFit& fit,
                                                                       Warnings& warnings) {
  const std::vector<Index> rig_of = rig_labels(undressed_);
  std::optional<JoinedSkeleton> joined;
  const WearerBody* wearer = nullptr;
  double least_travel = kDoubleInfinity;
  for (const WearerBody& each : wearers_in({})) {
    std::vector<bool> is_offered(rig_of.size());
    for (Index node = 0; node < rig_of.size(); ++node) {
      is_offered[node] =
          rig_of[node] == rig_of[each.bones.front()] && undressed_.nodes[node].mesh == kNoIndex;
    }
    std::optional<JoinedSkeleton> own = join_skeletons(garment, undressed_, is_offered, each.human);
    const double travel = own ? glm::distance(own->travel * metres_per_unit_, fit.offset) : 0;
    if (!own || travel >= least_travel) continue;
    joined = std::move(own);
    wearer = &each;
    least_travel = travel;
  }
  if (!joined) {
    warnings.note("its bones do not match the character's, so it takes its weights from the body");
    return std::nullopt;
  }
  std::vector<GarmentMesh> meshes;
  meshes.reserve(garment.mesh_nodes.size());
  for (const Index node : garment.mesh_nodes) {
    meshes.push_back(with_own_weights(garment, node, *joined, metres_per_unit_));
  }
  warnings.note("it keeps its own skin weights, on the character's bones{}",
                fit.metres_per_unit || fit.up || fit.pose
                    ? "; they place it, so metres_per_unit, up and pose change nothing"
                    : "");
  if (!joined->lacking.empty()) {
    warnings.note("the character lacks {} of its bones, whose weights go to the bones above: {}",
                  joined->lacking.size(), listed(node_names(garment, joined->lacking), 6));
  }
  fit_levels(garment, garment.mesh_nodes, *wearer, fit.sews, meshes, warnings);
  return add_meshes(std::move(meshes), wearer->pose, wearer->pose.world, metres_per_unit_, scene_,
                    warnings);
}

std::vector<BoundMesh> GarmentBinder::add(const Scene& garment, const GarmentFit& fit,
                                          Warnings& warnings) {
  if (!garment.skins.empty()) {
    if (auto bound = add_with_own_skin(garment, fit, warnings)) return std::move(*bound);
  }
  const std::vector<Vec3> points = bind_points(garment, garment.mesh_nodes);
  GarmentPlacement placement = place(points, fit, warnings);
  if (!is_worn(placement)) {
    const Bounds own = bounds_of(points);
    const Bounds body = bounds_of(bind_points(undressed_, undressed_.mesh_nodes));
    const auto text = [](const Vec3& each) {
      return fmt::format("[{:.3g}, {:.3g}, {:.3g}]", each.x, each.y, each.z);
    };
    const auto units = static_cast<float>(metres_per_unit_);
    fail(
        Fault::kInput,
        "it is nowhere near the body: it spans {} to {} in its own units, and the body {} to {} in "
        "metres; set its offset, metres_per_unit, up or pose in [[garment]], or with --set "
        "garment.KEY=VALUE",
        text(own.min), text(own.max), text(body.min * units), text(body.max * units));
  }
  warnings.note("it lies on the body with metres_per_unit = {:g} and up = \"{}\"{}",
                placement.metres_per_unit, placement.up == UpAxis::kY ? 'y' : 'z',
                placement.is_turned ? ", turned half round" : "");
  std::vector<GarmentMesh> meshes;
  for (const Index node : garment.mesh_nodes) {
    meshes.push_back(make_garment_mesh(
        garment, node, placement.to_metres * bind_placement(garment, node), metres_per_unit_));
  }
  std::vector<WearerBody> reposed;
  if (const std::optional<Pose> pose =
          fit.pose ? std::nullopt
                   : pose_for_sleeves(undressed_, *placement.wearer, joined_surface(meshes))) {
    reposed = find_wearers(undressed_, *pose, metres_per_unit_);
    const auto same = std::ranges::find(reposed, placement.wearer->human, &WearerBody::human);
    if (same != reposed.end()) placement = placement_on(*same, points, placement);
    warnings.note(
        "it was made on another pose of the arms, so it is bound with them in its sleeves");
  }
  if (placement.buried_share > kMostBuried) {
    warnings.add(
        "{:.0f} % of it is deep inside the body; fit it to this body, or set its offset or pose in "
        "[[garment]]",
        100 * placement.buried_share);
  }
  fit_levels(garment, garment.mesh_nodes, *placement.wearer, fit.sews, meshes, warnings);
  return add_meshes(std::move(meshes), placement.wearer->pose, bind_pose(undressed_),
                    metres_per_unit_, scene_, warnings);
}

std::vector<BoundMesh> GarmentBinder::bind_uncarried(std::span<const Index> nodes,
                                                     Warnings& warnings) {
  const std::vector<Matrix> bind = bind_pose(undressed_);
  const Pose stored = stored_pose(undressed_);
  std::vector<BoundMesh> bound;
  for (const Index node : nodes) {
    Warnings unheard;
    const GarmentPlacement placement =
        place(bind_points(undressed_, std::array{node}),
              {.metres_per_unit = metres_per_unit_, .up = UpAxis::kY}, unheard);
    if (!is_worn(placement) || placement.gap > kWidestOwnGap * placement.wearer->height) continue;
    std::array meshes{make_garment_mesh(undressed_, node, placement.to_metres * stored.world[node],
                                        metres_per_unit_)};
    fit_to_wearer(*placement.wearer, false, meshes, unheard);
    bound.push_back({node, scene_.nodes[node].mesh});
    const std::vector<Index> bones = weighted_bones(meshes);
    install_mesh(std::move(meshes[0]), placement.wearer->pose, bind, bones, metres_per_unit_, node,
                 scene_);
    warnings.note("no bone carries {}, so it is bound to the body that it lies on",
                  in_quotes(scene_.nodes[node].name));
  }
  return bound;
}

bool is_uncarried(const Scene& scene, Index node) {
  return !scene.skins.empty() && skin_carrying(scene, node) == kNoIndex &&
         !moving_nodes(scene)[node];
}

}  // namespace clothbake
