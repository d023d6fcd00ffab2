#include "cli/commands/batch_job.h"

#include "io/pipeline/batch_worker.h"
#include "io/platform/process_pool.h"

namespace clothbake {
namespace {

constexpr std::string_view kBatchJobFlag = "--batch-job";
/// A word for each `Verbosity`.
constexpr std::array<std::string_view, 3> kVerbosityWords{"quiet", "normal", "verbose"};

}  // namespace

std::vector<std::string> batch_job_command(const Log& log) {
  return {own_program(), std::string(kBatchJobFlag),
          std::string(kVerbosityWords[static_cast<std::size_t>(log.verbosity())])};
}

bool serve_batch_job(std::span<char*> words, Log& log) {
  if (words.size() < 3 || words[1] != kBatchJobFlag) return false;
  const auto* const verbosity = std::ranges::find(kVerbosityWords, words[2]);
  if (verbosity == kVerbosityWords.end()) return false;
  log.set_verbosity(static_cast<Verbosity>(verbosity - kVerbosityWords.begin()));
  serve_request(words.subspan(3), [&](ByteView request) {
    const WorkOrder order = decode_order(request);
    log.set_job(order.job.name);
    Diagnostics diagnostics = log.diagnostics();
    return as_document(run_order(order, diagnostics));
  });
  return true;
}

}  // namespace clothbake
