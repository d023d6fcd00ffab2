#include "cli/mask.h"

#include <algorithm>

#include "cli/log.h"
#include "cli/publish.h"
#include "core/bake/survey.h"
#include "core/base/error.h"
#include "io/gltf/add_attribute.h"

namespace clothbake {

void mask(const MaskArguments& arguments) {
  const std::vector<Path> outputs(arguments.outputs.begin(), arguments.outputs.end());
  for (const Path& output : outputs) mask_format_of(output);
  gltf::check_attribute_name(arguments.options.attribute);
  Warnings warnings;
  Job job = load_job(arguments.job, warnings, [&](const Spec& spec) {
    if (arguments.map != kBonesMap || spec.settings.maps.contains(kBonesMap)) return;
    fail(Fault::kUsage, "say which map to write, with --bones A,B or with -s SPEC --map NAME");
  });
  job.spec.settings.nodes = arguments.nodes;

  std::vector<MeshValues> meshes =
      survey(job.character.scene, job.spec.settings, arguments.map, warnings).meshes;
  if (meshes.empty()) fail(Fault::kUsage, "none of the chosen meshes has {}", arguments.map);
  for (MeshValues& mesh : meshes) {
    std::ranges::replace_if(
        mesh.values, [](float each) { return std::isnan(each); }, 0.0F);
  }
  check_outputs(outputs, job);
  std::vector<FileSet> files;
  files.reserve(outputs.size());
  for (const Path& output : outputs) {
    files.push_back(write_mask(output, job.character, meshes, arguments.options, warnings));
  }
  log_warnings(warnings);
  publish(files);
}

}  // namespace clothbake
