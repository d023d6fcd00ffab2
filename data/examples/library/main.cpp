// Bakes a character by a spec, as `clothbake bake CHARACTER -s SPEC` does, and prints how low each
// mesh reaches.
#include <clothbake/clothbake.h>

#include <algorithm>
#include <cstdio>
#include <map>

namespace api = clothbake::api;

int main(int argc, char** argv) try {
  if (argc != 3) throw api::Error(2, "usage: lowest_hem CHARACTER SPEC");

  const auto show_warning = [](api::Severity severity, const std::string& message) {
    if (severity >= api::Severity::kWarning) std::fprintf(stderr, "%s\n", message.c_str());
  };
  std::map<std::string, float> lowest;
  const auto find_lowest = [&](const api::Frame& frame) {
    for (const api::MeshFrame& mesh : frame.meshes) {
      for (const auto& [x, y, z] : mesh.positions) {
        float& height = lowest.try_emplace(std::string(mesh.name), y).first->second;
        height = std::min(height, y);
      }
    }
  };
  const api::BakeResult result =
      api::bake({.input = argv[1], .spec = argv[2]}, {.on_message = show_warning}, find_lowest);

  for (const auto& [mesh, height] : lowest) std::printf("%s: %.4f\n", mesh.c_str(), height);
  for (const std::string& failure : result.failed_checks) {
    std::fprintf(stderr, "%s\n", failure.c_str());
  }
  return result.failed_checks.empty() ? 0 : 1;
} catch (const api::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return error.status();
}
