// What a bake tells its user along the way.
#pragma once

#include "core/bake/baker.h"
#include "io/spec/spec.h"

namespace clothbake {

void describe(const Garment& garment, const Scene& scene);

/// Of a take that is to loop.
void remark_on_cycle(const Baker& baker, const Take& take, Warnings& warnings);

void remark_on(const TakeReport& report, const Take& take, Warnings& warnings);

/// Of options that no output has any use for.
void remark_on_idle_options(const Spec& spec, Warnings& warnings);

}  // namespace clothbake
