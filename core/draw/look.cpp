#include "core/draw/look.h"

namespace clothbake {

void add_solids(const Mesh& mesh, const Shape& shape, std::span<const Look> looks,
                std::vector<Solid>& solids) {
  for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
    const auto attribute = [&](std::string_view name) {
      const Attribute* found = find_attribute(mesh, name);
      return found != nullptr && found->in_primitive[index] ? found : nullptr;
    };
    const Look& look = looks[index];
    const auto colour = [&look, uvs = attribute(look.uv_attribute), paint = attribute("COLOR_0")](
                            const Triangle& triangle, const Vec3& weights) {
      const auto blend = [&](const Attribute& values) {
        return blend_corners(triangle, weights,
                             [&](Index vertex) { return value_at(values, vertex); });
      };
      const Vec4 plain = paint == nullptr ? look.colour : look.colour * blend(*paint);
      if (!look.texture || uvs == nullptr) return plain;
      const Vec4 texel = sample(*look.texture, Vec2(blend(*uvs)) * look.uv_scale + look.uv_offset);
      return plain * Vec4(roughly_linear(texel), texel.a);
    };
    solids.push_back({&shape, triangles_of(mesh, mesh.primitives[index]), colour, look.has_holes});
  }
}

}  // namespace clothbake
