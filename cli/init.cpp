#include "cli/init.h"

#include "cli/log.h"
#include "io/spec/starter.h"

namespace clothbake {

void init(const InitArguments& arguments) {
  Warnings warnings;
  const Job job = load_job({.input = arguments.job.input, .flags = arguments.job.flags}, warnings);
  const std::string text = starter_spec(job.character.scene, arguments.job.cloths,
                                        job.spec.settings.metres_per_unit, warnings);
  log_warnings(warnings);
  if (arguments.output == "-") return write_standard_output(text);
  const std::array outputs{Path(arguments.output)};
  check_outputs(outputs, job);
  publish(outputs, text);
}

}  // namespace clothbake
