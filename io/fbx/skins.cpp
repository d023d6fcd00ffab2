#include "io/fbx/skins.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/names.h"
#include "core/scene/listing.h"
#include "core/scene/pose.h"

namespace clothbake::fbx {
namespace {

struct Cluster {
  Index bone;
  Matrix inverse_bind;
  std::optional<Matrix> mesh_at_binding;  ///< The mesh's world matrix then, in the file's axes.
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
    std::vector<double> matrix = file.numbers(*object, "Transform");
    Cluster cluster{.points = file.wholes(*object, "Indexes"),
                    .weights = file.numbers(*object, "Weights")};
    if (cluster.points.size() != cluster.weights.size()) {
      fail(Fault::kInput, "a bone has {} weights for {} points; export the file again",
           cluster.weights.size(), cluster.points.size());
    }
    if (bones.empty() || !hierarchy.node_of.contains(bones.front())) {
      if (cluster.points.empty()) continue;
      warnings.add(
          "mesh {} is weighted to a bone that the file lacks, and does without it; export it with "
          "its whole skeleton",
          mesh);
      continue;
    }
    if (matrix.size() != 16) {
      if (cluster.points.empty()) continue;
      warnings.add("mesh {} has a bone with no bind matrix, and may be out of shape; bind it anew",
                   mesh);
      matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    }
    if (field(child(*object->record, "Mode")).bytes == "Additive") {
      warnings.add("the additive skin weights of mesh {} are read as plain ones; bind it anew",
                   mesh);
    }
    cluster.bone = hierarchy.node_of.at(bones.front());
    cluster.inverse_bind = glm::make_mat4(matrix.data()) * geometric;
    if (const std::vector<double> link = file.numbers(*object, "TransformLink");
        link.size() == 16) {
      cluster.mesh_at_binding = glm::make_mat4(link.data()) * cluster.inverse_bind;
    }
    clusters.push_back(std::move(cluster));
  }
  return clusters;
}

/// Returns the skin's method, and gives the mesh any painted blend of the two.
SkinMethod read_method(File& file, const Object& skin, const std::string& name, Mesh& mesh,
                       Warnings& warnings) {
  const ByteView type = field(child(*skin.record, "SkinningType")).bytes;
  if (type == "DualQuaternion") {
    warnings.note("mesh {} is skinned with dual quaternions, as the file says", name);
    return SkinMethod::kDualQuaternion;
  }
  const std::vector<double> shares = file.numbers(skin, "BlendWeights");
  if (type != "Blend" || std::ranges::none_of(shares, [](double each) { return each > 0; })) {
    return SkinMethod::kLinear;
  }
  const std::vector<std::int64_t> points = file.wholes(skin, "Indexes");
  std::vector<float> linear(mesh.control_point_count, 1.0F);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const std::size_t point = i < points.size() ? static_cast<std::size_t>(points[i]) : i;
    if (point < linear.size()) {
      linear[point] = static_cast<float>(1 - std::clamp(shares[i], 0.0, 1.0));
    }
  }
  mesh.linear_weights = from_listed(mesh, linear);
  warnings.note("mesh {} blends linear and dual-quaternion skinning, as the file says", name);
  return SkinMethod::kDualQuaternion;
}

Matrix stored_world(const Scene& scene, Index node) {
  if (node == kNoIndex) return Matrix(1.0);
  const Node& own = scene.nodes[node];
  return stored_world(scene, own.parent) * local_matrix(own, own.transform);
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
  const std::optional<Matrix>& bound = clusters.front().mesh_at_binding;
  owner.is_bound_in_place =
      bound && is_close(stored_world(scene, node), to_world(file) * *bound, 1e-4);
  owner.method = read_method(file, *skins.front(), name, scene.meshes[owner.mesh], warnings);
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
