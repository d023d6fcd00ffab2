#include "io/pipeline/run_init.h"

#include "io/pipeline/commit_outputs.h"

namespace clothbake {

void run_init(const InitRequest& request, Diagnostics& diagnostics) {
  const Job job = load_job(request.job, diagnostics, [&](const Spec& spec) {
    if (!request.job.cloths.empty() || spec.finds_garments || !spec.garments.empty()) return;
    fail(Fault::kUsage, "name a garment with --cloth or --garment, or have them found with --auto");
  });
  diagnostics.flush();
  std::string text = job.automatic_spec;
  for (const GarmentFile& garment : job.spec.garments) {
    text += garment_text(garment, Path(request.output).parent_path() / ".");
  }
  if (is_standard_output(request.output)) return diagnostics.print(text);
  const std::array outputs{Path(request.output)};
  guard_outputs(outputs, job);
  std::error_code error;
  const bool replaces = exists(outputs[0], error);
  commit_outputs(outputs, text, diagnostics);
  if (replaces) {
    diagnostics.info(fmt::format("it replaces the spec that was at {}", request.output));
  }
}

}  // namespace clothbake
