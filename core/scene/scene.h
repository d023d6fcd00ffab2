// A character as plain data, in its file's units. Readers check every index and length in it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/scene/mesh.h"

namespace clothbake {

struct Transform {
  DVec3 translation{0.0};
  DVec4 rotation{0.0, 0.0, 0.0, 1.0};  ///< A quaternion: x, y, z, w.
  DVec3 scale{1.0};
};

enum class SkinMethod { kLinear, kDualQuaternion };

struct Node {
  std::string name;  ///< Never empty, but not always unique.
  Index parent = kNoIndex;
  Transform transform;
  std::optional<Matrix> matrix;  ///< Stands in for `transform`; no clip moves such a node.
  Index mesh = kNoIndex;
  Index skin = kNoIndex;
  std::vector<float> morph_weights;  ///< One for each of the mesh's morph targets.
  SkinMethod method = SkinMethod::kLinear;
  Matrix placement{1.0};  ///< For a mesh with rest weights: what takes it to its bind shape.
  /// Not one of the file's nodes: it undoes its parent's uneven scale for its one child.
  bool is_helper = false;
};

struct Skin {
  std::vector<Index> joints;  ///< Nodes; at least one.
  std::vector<Matrix> inverse_bind_matrices;
};

enum class Property { kTranslation, kRotation, kScale, kMorphWeights };
enum class Interpolation { kStep, kLinear, kCubicSpline };

struct Channel {
  Index node = 0;
  Property property = Property::kTranslation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times;  ///< Seconds, in order; at least one.
  /// The numbers of each key. A cubic spline has three sets: in-tangent, value and out-tangent.
  std::vector<float> values;
};

struct Clip {
  std::string name;       ///< Never empty.
  double duration = 0.0;  ///< Seconds from 0 to the last key, or to the end that an FBX names.
  std::vector<Channel> channels;
  std::optional<double> fps;         ///< The rate that its file names.
  std::vector<std::string> caveats;  ///< How it may differ from what its author saw.
};

/// Mesh nodes that are levels of detail of one thing.
struct LevelGroup {
  std::vector<Index> nodes;  ///< Finest first.
  bool is_declared = false;  ///< Whether the file says so, and shows one at a time; or only names.
};

struct Scene {
  std::vector<Node> nodes;
  std::vector<Index> parents_first;  ///< Every node, after its parent.
  std::vector<Index> mesh_nodes;     ///< Those that are shown, by name (bytes) and then index.
  std::vector<Mesh> meshes;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<LevelGroup> level_groups;
  Index source_scene = kNoIndex;   ///< Which of a glTF's scenes is shown.
  std::vector<Index> shown_nodes;  ///< All the nodes of that one.
};

inline const Mesh& mesh_of(const Scene& scene, Index node) {
  return scene.meshes[scene.nodes[node].mesh];
}

/// The names of `nodes`.
std::vector<std::string> node_names(const Scene& scene, std::span<const Index> nodes);

/// What else a mesh node may be called: `Cape` for all of `Cape_LOD0` and the rest; or, for one
/// with no name of its own, as gltfpack leaves them, its parent's.
std::string other_name(const Scene& scene, Index node);

/// The mesh nodes that any of the names or patterns in `wanted` finds, in the scene's order. A name
/// that no node has may be their other name.
std::vector<Index> find_mesh_nodes(const Scene& scene, std::span<const std::string> wanted);

/// The names of the shown meshes' materials, and of their attributes; each once, in order.
std::vector<std::string> material_names(const Scene& scene);
std::vector<std::string> attribute_names(const Scene& scene);

/// Whether any shown mesh has an attribute of that name or alias.
bool has_attribute(const Scene& scene, std::string_view name);

/// The node called `name`. Among several, a joint wins, and then the first.
Index find_node(const Scene& scene, const std::string& name);

/// The number of nodes from `node` up to its root, both included.
std::size_t depth_of(const Scene& scene, Index node);

/// The nearest node that is at or above both; kNoIndex if there is none.
Index common_ancestor(const Scene& scene, Index a, Index b);

/// The node's own skin or, for a rigid mesh, the first with its nearest bone; or kNoIndex.
Index skin_carrying(const Scene& scene, Index node);

}  // namespace clothbake
