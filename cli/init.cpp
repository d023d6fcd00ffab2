#include "cli/init.h"

#include "cli/log.h"
#include "cli/publish.h"

namespace clothbake {

void init(const InitArguments& arguments) {
  Warnings warnings;
  const Job job = load_job(arguments.job, warnings);
  log_warnings(warnings);
  if (arguments.output == "-") return write_standard_output(job.starter);
  const std::array outputs{Path(arguments.output)};
  check_outputs(outputs, job);
  publish(outputs, job.starter);
}

}  // namespace clothbake
