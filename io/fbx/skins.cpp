#include "io/fbx/skins.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/names.h"
#include "core/scene/pose.h"

namespace clothbake::fbx {
namespace {

struct Cluster {
  Index bone;
  Matrix inverse_bind;
  std::vector<std::int64_t> points;
  std::vector<double> weights;
};

std::vector<Cluster> read_clusters(File& file, const Hierarchy& hierarchy, const Object& skin,
                                   const Matrix& geometric, const std::string& mesh,
                                   Warnings& warnings) {
  const std::vector<const Object*> objects = parts_of(skin, "Deformer", "Cluster");
  require_at_most(objects.size(), kMostJoints, "bones");
  std::vector<Cluster> clusters;
  for (const Object* object : objects) {
    const std::vector<const Object*> bones = parts_of(*object, "Model");
    const std::vector<double> matrix = file.numbers(*object, "Transform");
    Cluster cluster{.points = file.wholes(*object, "Indexes"),
                    .weights = file.numbers(*object, "Weights")};
    if (cluster.points.size() != cluster.weights.size()) {
      fail(Fault::kInput, "a bone has {} weights for {} points; export the file again",
           cluster.weights.size(), cluster.points.size());
    }
    if (bones.empty() || !hierarchy.node_of.contains(bones.front()) || matrix.size() != 16) {
      if (cluster.points.empty()) continue;
      warnings.add(
          "mesh {} is weighted to a bone that the file lacks, and does without it; export it with "
          "its whole skeleton",
          mesh);
      continue;
    }
    if (field(child(*object->record, "Mode")).bytes == "Additive") {
      warnings.add("the additive skin weights of mesh {} are read as plain ones; bind it anew",
                   mesh);
    }
    cluster.bone = hierarchy.node_of.at(bones.front());
    cluster.inverse_bind = glm::make_mat4(matrix.data()) * geometric;
    clusters.push_back(std::move(cluster));
  }
  return clusters;
}

SkinMethod read_method(File& file, const Object& skin, const std::string& mesh,
                       Warnings& warnings) {
  const ByteView type = field(child(*skin.record, "SkinningType")).bytes;
  const std::vector<double> blend = file.numbers(skin, "BlendWeights");
  const bool is_blended =
      type == "Blend" && std::ranges::any_of(blend, [](double each) { return each > 0; });
  if (type != "DualQuaternion" && !is_blended) return SkinMethod::kLinear;
  if (is_blended) {
    warnings.add(
        "mesh {} blends linear and dual-quaternion skinning by a painted map, and is skinned with "
        "dual quaternions throughout; choose one method before exporting, or with `method` in a "
        "[[skin]]",
        mesh);
  } else {
    warnings.note("mesh {} is skinned with dual quaternions, as the file says", mesh);
  }
  return SkinMethod::kDualQuaternion;
}

std::size_t place_of(const Skin& skin, Index bone) {
  return static_cast<std::size_t>(std::ranges::find(skin.joints, bone) - skin.joints.begin());
}

/// Returns whether the skin has some of the clusters' bones, with the same inverse bind matrices.
bool is_bound_alike(const Skin& skin, std::span<const Cluster> clusters) {
  bool is_shared = false;
  for (const Cluster& cluster : clusters) {
    const std::size_t place = place_of(skin, cluster.bone);
    if (place == skin.joints.size()) continue;
    if (!is_close(skin.inverse_bind_matrices[place], cluster.inverse_bind, 1e-6)) return false;
    is_shared = true;
  }
  return is_shared && skin.joints.size() + clusters.size() <= kMostJoints;
}

/// Returns the bone's index in the skin, adding the bone if need be.
Index join(Skin& skin, Index bone, const Matrix& inverse_bind) {
  const std::size_t place = place_of(skin, bone);
  if (place == skin.joints.size()) {
    skin.joints.push_back(bone);
    skin.inverse_bind_matrices.push_back(inverse_bind);
  }
  return static_cast<Index>(place);
}

void set_influences(std::span<const Cluster> clusters, Skin& skin, Mesh& mesh, Budget& budget) {
  std::vector<std::map<Index, double>> at_points(mesh.control_point_count);
  for (const Cluster& cluster : clusters) {
    const Index joint = join(skin, cluster.bone, cluster.inverse_bind);
    budget.spend(cluster.points.size(), 64);
    for (std::size_t i = 0; i < cluster.points.size(); ++i) {
      const auto point = static_cast<std::size_t>(cluster.points[i]);
      if (point >= at_points.size() || cluster.weights[i] <= 0) continue;
      at_points[point][joint] += cluster.weights[i];
      mesh.influences_per_vertex = std::max(mesh.influences_per_vertex, at_points[point].size());
    }
  }
  budget.spend(vertex_count(mesh), 2 * mesh.influences_per_vertex * sizeof(Influence));
  mesh.influences.resize(vertex_count(mesh) * mesh.influences_per_vertex);
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    const std::map<Index, double>& own = at_points[mesh.control_points[vertex]];
    double sum = 0.0;
    for (const auto& [joint, weight] : own) sum += weight;
    std::size_t place = vertex * mesh.influences_per_vertex;
    for (const auto& [joint, weight] : own) {
      mesh.influences[place++] = {joint, static_cast<float>(weight / sum)};
    }
  }
}

}  // namespace

void read_skin(File& file, const Hierarchy& hierarchy, const Object& geometry,
               const Matrix& geometric, Index node, Scene& scene, Warnings& warnings) {
  const std::vector<const Object*> skins = parts_of(geometry, "Deformer", "Skin");
  if (skins.empty()) return;
  Node& owner = scene.nodes[node];
  const std::string name = in_quotes(owner.name);
  if (skins.size() > 1) {
    warnings.add("mesh {} has {} skins, and only the first is used; merge them before exporting",
                 name, skins.size());
  }
  const std::vector<Cluster> clusters =
      read_clusters(file, hierarchy, *skins.front(), geometric, name, warnings);
  if (clusters.empty()) return;
  owner.method = read_method(file, *skins.front(), name, warnings);
  const auto shared = std::ranges::find_if(
      scene.skins, [&](const Skin& each) { return is_bound_alike(each, clusters); });
  owner.skin = static_cast<Index>(shared - scene.skins.begin());
  if (shared == scene.skins.end()) scene.skins.emplace_back();
  set_influences(clusters, scene.skins[owner.skin], scene.meshes[owner.mesh], file.budget());
}

void add_idle_bones(const Hierarchy& hierarchy, Scene& scene) {
  struct Seat {
    Index skin = kNoIndex;
    std::size_t place = 0;
  };
  std::vector<Seat> seats(scene.nodes.size());
  for (auto skin = static_cast<Index>(scene.skins.size()); skin-- > 0;) {
    const std::vector<Index>& joints = scene.skins[skin].joints;
    for (std::size_t place = 0; place < joints.size(); ++place) {
      seats[joints[place]] = {skin, place};
    }
  }
  // A bone without weights is bound where the stored pose has it, relative to its neighbour.
  const std::vector<Matrix> stored = stored_pose(scene).world;
  const auto seat_beside = [&](Index bone, Index neighbour) {
    const std::string_view kind = hierarchy.models[bone]->kind;
    const bool is_bone = kind == "LimbNode" || kind == "Limb" || kind == "Root";
    if (!is_bone || seats[bone].skin != kNoIndex || seats[neighbour].skin == kNoIndex) return;
    Skin& skin = scene.skins[seats[neighbour].skin];
    if (!std::isnormal(glm::determinant(stored[bone])) || skin.joints.size() == kMostJoints) return;
    seats[bone] = {seats[neighbour].skin, skin.joints.size()};
    skin.joints.push_back(bone);
    skin.inverse_bind_matrices.push_back(glm::inverse(stored[bone]) * stored[neighbour] *
                                         skin.inverse_bind_matrices[seats[neighbour].place]);
  };
  const auto count = static_cast<Index>(hierarchy.models.size());
  for (Index node = count; node-- > 1;) seat_beside(hierarchy.parents[node], node);
  for (Index node = 1; node < count; ++node) seat_beside(node, hierarchy.parents[node]);
}

}  // namespace clothbake::fbx
