// Describes meshes and their materials for the page to draw. cli/editor/page/src/types.ts has the
// same shapes.
#pragma once

#include "io/model/character.h"
#include "io/viewer/packet.h"

namespace clothbake {

/// Returns the mesh's name, triangles, UVs and colours, and which primitive has which triangles.
Json surface_json(const Scene& scene, Index node, PacketWriter& packet);

/// Returns "materials", which has a list for each of the scene's meshes, and the "images" that they
/// use.
Json materials_json(const Character& character, PacketWriter& packet, Warnings& warnings);

}  // namespace clothbake
