// Edits and orders a scene's node hierarchy, including its scale helpers (see `Node::is_helper`).
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Adds `node`, whose parent must already be in the scene, and returns its index.
Index add_node(Scene& scene, Node node);

/// Returns the scale helper directly above `node`, or kNoIndex if it has none.
Index helper_of(const Scene& scene, Index node);

/// Returns the scale helper directly above `node`, first inserting one with an identity transform
/// if it has none.
Index give_helper(Scene& scene, Index node);

/// Returns the node's parent, skipping any scale helper.
Index real_parent(const Scene& scene, Index node);

/// Fills `scene.parents_first`. Throws an input error if a node is its own ancestor.
void order_nodes(Scene& scene);

}  // namespace clothbake
