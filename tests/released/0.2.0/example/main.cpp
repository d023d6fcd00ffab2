// Bakes a character by a spec, and prints how low one mesh reaches in each clip.
#include <cstdio>

#include "core/bake/baker.h"
#include "io/character.h"
#include "io/spec/spec.h"

struct LowestPoint : clothbake::FrameSink {
  void write(const clothbake::Frame& frame) override {
    for (const clothbake::BakedMesh& mesh : frame.meshes) {
      for (const clothbake::Vec3& point : mesh.shape.positions) height = std::min(height, point.y);
    }
  }

  float height = clothbake::kInfinity;
};

int main(int argc, char** argv) try {
  using namespace clothbake;
  if (argc != 4) throw std::invalid_argument("usage: lowest_hem CHARACTER SPEC MESH");
  Warnings warnings;
  const Character character = read_character(argv[1], warnings);
  BakeSettings settings = read_spec(load_spec(argv[2])).settings;
  settings.nodes = {argv[3]};
  const Baker baker(character.scene, settings, warnings);
  for (const Take& take : plan_takes(character.scene, settings.timing)) {
    LowestPoint lowest;
    baker.bake(take, std::array<FrameSink*, 1>{&lowest});
    std::printf("%s: %.4f\n", take.name.c_str(), lowest.height);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
