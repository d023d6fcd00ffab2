// Growing a scene's tree of nodes.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// Adds `node`, whose parent must be there already, and returns its index.
Index add_node(Scene& scene, Node node);

/// The helper right above `node`; kNoIndex if it has none.
Index helper_of(const Scene& scene, Index node);

/// The same, but puts one there if need be, which as yet changes nothing.
Index give_helper(Scene& scene, Index node);

/// The node's parent, with any helper passed over.
Index real_parent(const Scene& scene, Index node);

/// Lists the nodes from the roots down. A node that is its own ancestor is an input error.
void order_nodes(Scene& scene);

}  // namespace clothbake
