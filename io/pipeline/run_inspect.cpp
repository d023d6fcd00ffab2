#include "io/pipeline/run_inspect.h"

#include "core/maps/references.h"
#include "io/report/inspection.h"
#include "io/spec/read_map.h"

namespace clothbake {

void run_inspect(const InspectRequest& request, Diagnostics& diagnostics) {
  Warnings& warnings = diagnostics.warnings();
  Job job = load_job(request.job, diagnostics);
  BakeSettings& settings = job.spec.settings;
  settings.nodes = request.nodes;
  std::optional<MapSpec> selection;
  if (request.where) {
    selection = read_map(parse_value(*request.where, "--where"), kAnyNumber, job.spec.assets);
    check_references(settings.maps, std::array<const MapSpec*, 1>{&*selection});
  }
  const std::string text = inspection(job.character.scene, settings, selection, job.bone_matches,
                                      request.json ? Notation::kJson : Notation::kText, warnings);
  for (const Clip& clip : job.character.scene.clips) warn_of_caveats(clip, warnings);
  diagnostics.flush();
  diagnostics.print(text);
}

}  // namespace clothbake
