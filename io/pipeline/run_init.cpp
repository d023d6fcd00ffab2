#include "io/pipeline/run_init.h"

#include "io/pipeline/commit_outputs.h"

namespace clothbake {

void run_init(const InitRequest& request, Diagnostics& diagnostics) {
  const Job job = load_job(request.job, diagnostics, [&](const Spec& spec) {
    if (!request.job.cloths.empty() || spec.finds_garments) return;
    fail(Fault::kUsage, "name a garment with --cloth, or have them found with --auto");
  });
  diagnostics.flush();
  if (request.output == "-") return diagnostics.print(job.automatic_spec);
  const std::array outputs{Path(request.output)};
  guard_outputs(outputs, job);
  commit_outputs(outputs, job.automatic_spec, diagnostics);
}

}  // namespace clothbake
