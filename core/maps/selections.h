// Maps that select by place, number or material. None stops at a seam: a vertex brings its copies.
#pragma once

#include "core/maps/canvas.h"
#include "core/maps/map_spec.h"

namespace clothbake {

WeightMap select(const Canvas& canvas, const VertexSource& source);
WeightMap select(const Canvas& canvas, const ShapeSource& source);
WeightMap select(const Canvas& canvas, const MaterialSource& source);
WeightMap select(const Canvas& canvas, const GradientSource& source);

/// 1 where the surface faces along `direction` rather than away from it or across it.
WeightMap select_facing(const Canvas& canvas, const Vec3& direction);

}  // namespace clothbake
