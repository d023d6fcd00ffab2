#include "core/sim/blend_weight.h"

#include <algorithm>

namespace clothbake {

double cloth_weight(const ClothSettings& cloth, double time) {
  constexpr double kSlack = 1e-9;  // Seconds: frame times are rounded quotients.
  double weight = cloth.enabled ? 1.0 : 0.0;
  for (auto fade = cloth.fades.begin(); fade != cloth.fades.end(); ++fade) {
    if (time < fade->at - kSlack) break;
    const double until = fade + 1 == cloth.fades.end() ? time : std::min(time, (fade + 1)->at);
    const double target = fade->enabled ? 1.0 : 0.0;
    if (until - fade->at >= fade->over - kSlack) {
      weight = target;
    } else if (until > fade->at + kSlack) {
      weight += (target - weight) * (until - fade->at) / fade->over;
    }
  }
  return weight;
}

}  // namespace clothbake
