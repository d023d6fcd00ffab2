#include "cli/inspect.h"

#include "cli/log.h"
#include "core/maps/references.h"
#include "io/report/inspection.h"
#include "io/spec/read_map.h"

namespace clothbake {

void inspect(const InspectArguments& arguments) {
  Warnings warnings;
  Job job = load_job(arguments.job, warnings);
  BakeSettings& settings = job.spec.settings;
  settings.nodes = arguments.nodes;
  std::optional<MapSpec> selection;
  if (arguments.where) {
    selection = read_map(parse_value(*arguments.where, "--where"), kAnyNumber, job.spec.links);
    check_references(settings.maps, std::array<const MapSpec*, 1>{&*selection});
  }
  const std::string text = inspection(job.character.scene, settings, selection,
                                      arguments.json ? Notation::kJson : Notation::kText, warnings);
  for (const Clip& clip : job.character.scene.clips) warn_of_caveats(clip, warnings);
  log_warnings(warnings);
  write_standard_output(text);
}

}  // namespace clothbake
