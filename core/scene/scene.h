// A character as plain data, in its file's units: nodes, meshes, skins and animation clips. Readers
// produce it and validate every index and length in it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/scene/avatar.h"
#include "core/scene/mesh.h"

namespace clothbake {

/// A node's translation, rotation and scale relative to its parent.
struct Transform {
  DVec3 translation{0.0};
  DVec4 rotation{0.0, 0.0, 0.0, 1.0};  ///< A quaternion: x, y, z, w.
  DVec3 scale{1.0};
};

enum class SkinMethod { kLinear, kDualQuaternion };

/// A node of the scene graph. `parent`, `mesh` and `skin` are kNoIndex where it has none.
struct Node {
  std::string name;  ///< Never empty, but not always unique.
  Index parent = kNoIndex;
  Transform transform;
  /// If set, it overrides `transform`, and no clip animates the node.
  std::optional<Matrix> matrix;
  Index mesh = kNoIndex;
  Index skin = kNoIndex;
  std::vector<float> morph_weights;  ///< One for each of the mesh's morph targets.
  SkinMethod method = SkinMethod::kLinear;
  /// For a mesh with rest weights, the matrix that takes its vertices to its bind shape.
  Matrix placement{1.0};
  /// Whether this is a scale helper: a node that is not in the file, and that cancels its parent's
  /// non-uniform scale for its one child.
  bool is_helper = false;
  /// Whether the skinned mesh is known to have been bound where its node is stored.
  bool is_bound_in_place = false;
  /// Whether the file hides the node or one above it. Its mesh is baked all the same.
  bool is_hidden = false;
};

struct Skin {
  std::vector<Index> joints;  ///< Node indices; at least one.
  std::vector<Matrix> inverse_bind_matrices;
};

enum class Property { kTranslation, kRotation, kScale, kMorphWeights };
enum class Interpolation { kStep, kLinear, kCubicSpline };

/// The keyframes that animate one property of one node.
struct Channel {
  Index node = 0;
  Property property = Property::kTranslation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times;  ///< Seconds, in order; at least one.
  /// The components of each keyframe in turn. A cubic spline has three sets for each keyframe:
  /// in-tangent, value and out-tangent.
  std::vector<float> values;
};

/// A named animation.
struct Clip {
  std::string name;  ///< Never empty.
  /// Seconds from 0 to the last keyframe, or to the end that an FBX states.
  double duration = 0.0;
  std::vector<Channel> channels;
  std::optional<double> fps;         ///< The frame rate that its file states, if any.
  std::vector<std::string> caveats;  ///< Messages on how it may differ from what its author saw.
  /// The second at which its motion begins. Before that, a capture holds its calibration pose.
  double motion_start = 0.0;
};

/// The mesh nodes that are levels of detail of one object.
struct LevelGroup {
  std::vector<Index> nodes;  ///< Finest first.
  /// True if the file declares the group and shows one level at a time; false if the group was
  /// inferred from names.
  bool is_declared = false;
};

struct Scene {
  std::vector<Node> nodes;
  std::vector<Index> parents_first;  ///< Every node, each after its parent.
  /// The mesh nodes that are shown, sorted bytewise by name and then by index.
  std::vector<Index> mesh_nodes;
  std::vector<Mesh> meshes;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<LevelGroup> level_groups;
  Index source_scene = kNoIndex;   ///< The index of the glTF scene that is shown.
  std::vector<Index> shown_nodes;  ///< All the nodes of the scene that is shown.
  Avatar avatar;
};

inline const Mesh& mesh_of(const Scene& scene, Index node) {
  return scene.meshes[scene.nodes[node].mesh];
}

/// Returns the names of `nodes`.
std::vector<std::string> node_names(const Scene& scene, std::span<const Index> nodes);

std::vector<std::string> clip_names(const Scene& scene);

/// Returns the alternative name by which users may refer to a mesh node: its name without the LOD
/// suffix (`Cape` for `Cape_LOD0`). An unnamed node, as gltfpack leaves them, uses its parent's.
std::string other_name(const Scene& scene, Index node);

/// Returns the mesh nodes that match any name or pattern in `wanted`, in the scene's order. A name
/// that no node has is tried as an `other_name`. One that matches nothing is a usage error.
std::vector<Index> find_mesh_nodes(const Scene& scene, std::span<const std::string> wanted);

/// Returns the names of the shown meshes' materials, sorted and without repeats.
std::vector<std::string> material_names(const Scene& scene);
/// Returns the names of the shown meshes' attributes, sorted and without repeats.
std::vector<std::string> attribute_names(const Scene& scene);

/// Returns whether any shown mesh has an attribute with that name or alias.
bool has_attribute(const Scene& scene, std::string_view name);

/// Returns the node called `name`. Among several, a joint wins, and then the first. Throws a usage
/// error if there is none.
Index find_node(const Scene& scene, const std::string& name);

/// Returns the number of nodes from `node` up to its root, both included.
std::size_t depth_of(const Scene& scene, Index node);

/// Returns whether `node` is `ancestor` or one of its descendants.
bool is_at_or_under(const Scene& scene, Index node, Index ancestor);

/// Returns the nearest node that is at or above both `a` and `b`, or kNoIndex if there is none.
Index common_ancestor(const Scene& scene, Index a, Index b);

/// Returns the node's own skin or, for a rigid mesh, the first skin that contains its nearest
/// ancestor joint. Returns kNoIndex if there is neither.
Index skin_carrying(const Scene& scene, Index node);

}  // namespace clothbake
