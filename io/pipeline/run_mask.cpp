#include "io/pipeline/run_mask.h"

#include <algorithm>

#include "core/analysis/map_query.h"
#include "core/base/error.h"
#include "core/scene/listing.h"
#include "io/gltf/write/add_attribute.h"
#include "io/pipeline/commit_outputs.h"

namespace clothbake {

std::vector<NodeMask> run_mask(const MaskRequest& request, Diagnostics& diagnostics) {
  const std::vector<Path> outputs(request.outputs.begin(), request.outputs.end());
  for (const Path& output : outputs) mask_format_of(output);
  gltf::check_attribute_name(request.options.attribute);
  Warnings& warnings = diagnostics.warnings();
  Job job = load_job(request.job, diagnostics, [&](const Spec& spec) {
    if (request.map != kBonesMap || spec.settings.maps.contains(kBonesMap)) return;
    fail(Fault::kUsage, "say which map to write, with --bones A,B or with -s SPEC --map NAME");
  });
  job.spec.settings.nodes = request.nodes;

  std::vector<MeshValues> meshes =
      query_map(job.character.scene, job.spec.settings, request.map, warnings).meshes;
  if (meshes.empty()) fail(Fault::kUsage, "none of the chosen meshes has {}", request.map);
  for (MeshValues& mesh : meshes) {
    std::ranges::replace_if(
        mesh.values, [](float each) { return std::isnan(each); }, 0.0F);
  }
  guard_outputs(outputs, job);
  std::vector<FileSet> files;
  files.reserve(outputs.size());
  for (const Path& output : outputs) {
    files.push_back(write_mask(output, job.character, meshes, request.options, warnings));
  }
  diagnostics.flush();
  commit_outputs(files, diagnostics);

  const Scene& scene = job.character.scene;
  std::vector<NodeMask> masks;
  masks.reserve(meshes.size());
  for (const auto& [node, values] : meshes) {
    masks.push_back({scene.nodes[node].name, to_listed(mesh_of(scene, node), values)});
  }
  return masks;
}

}  // namespace clothbake
