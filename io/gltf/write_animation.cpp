#include "io/gltf/write_animation.h"

#include <algorithm>

#include "io/gltf/constants.h"
#include "io/gltf/write_nodes.h"

namespace clothbake::gltf {
namespace {

/// Each key has a weight for every target, so a long bake stores only the ones.
std::size_t add_weights(std::size_t keys, std::size_t first_target, std::size_t target_count,
                        Builder& builder) {
  Json accessor = describe(kFloat, "SCALAR", keys * target_count);
  std::vector<Index> ones;
  for (std::size_t key = 0; key < keys; ++key) {
    ones.push_back(static_cast<Index>(key * target_count + first_target + key));
  }
  if (target_count <= kPortableTargets) {
    std::vector<float> weights(keys * target_count, 0.0F);
    for (const Index one : ones) weights[one] = 1.0F;
    return builder.add_accessor(accessor, bytes_of(weights));
  }
  Json& sparse = accessor["sparse"];
  sparse["count"] = keys;
  sparse["indices"]["componentType"] = kUnsignedInt;
  sparse["indices"]["bufferView"] = builder.add_view(bytes_of(ones));
  sparse["values"]["bufferView"] = builder.add_view(bytes_of(std::vector(keys, 1.0F)));
  return builder.add("accessors", accessor);
}

}  // namespace

std::vector<float> key_times(const Take& take) {
  std::vector<float> times;
  for (const double time : std::span(take.times).subspan(take.first_written)) {
    const float earliest = times.empty() ? 0.0F : std::nextafter(times.back(), kInfinity);
    times.push_back(std::max(static_cast<float>(time - take.times[take.first_written]), earliest));
  }
  return times;
}

Json morph_animation(const Take& take, std::size_t first_target, std::size_t target_count,
                     Builder& builder) {
  Json animation{{"name", take.name}};
  Json& sampler = animation["samplers"][0];
  sampler["input"] = add_times(key_times(take), builder);
  sampler["output"] = add_weights(written_frames(take), first_target, target_count, builder);
  for (std::size_t node = 0; node < builder.json()["nodes"].size(); ++node) {
    animation["channels"].push_back(
        {{"sampler", 0}, {"target", {{"node", node}, {"path", "weights"}}}});
  }
  return animation;
}

}  // namespace clothbake::gltf
