#include "io/pipeline/batch_plan.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/patterns.h"
#include "io/formats/writer_registry.h"
#include "io/gltf/read/is_our_output.h"
#include "io/pipeline/output_guard.h"
#include "io/pipeline/output_plan.h"
#include "io/pipeline/run_bake.h"

namespace clothbake {
namespace {

/// Which job writes each file.
class Claims {
 public:
  void add(const Path& pattern, std::size_t job) {
    (is_pattern(pattern) ? patterns_ : files_).emplace(final_path(pattern), job);
  }

  /// The jobs that may write `path`, or any file that it stands for.
  [[nodiscard]] std::set<std::size_t> writers(const Path& path) const {
    const std::string wanted = final_path(path);
    std::set<std::size_t> jobs;
    const auto add_all = [&](auto first, auto last) {
      for (; first != last; ++first) {
        if (overlap(wanted, first->first)) jobs.insert(first->second);
      }
    };
    add_all(patterns_.begin(), patterns_.end());
    const std::string start = wanted.substr(0, wanted.find('*'));
    add_all(files_.lower_bound(start),
            files_.upper_bound(is_pattern(path) ? start + '\xFF' : start));
    return jobs;
  }

 private:
  /// Two patterns are taken to overlap if their beginnings and their ends agree.
  static bool overlap(std::string_view a, std::string_view b) {
    if (a.find('*') == std::string_view::npos) return a == b || matches(b, a);
    if (b.find('*') == std::string_view::npos) return matches(a, b);
    const std::size_t start = std::min(a.find('*'), b.find('*'));
    const std::size_t end = std::min(a.size() - a.rfind('*'), b.size() - b.rfind('*')) - 1;
    return b.starts_with(a.substr(0, start)) && b.ends_with(a.substr(a.size() - end));
  }

  std::multimap<std::string, std::size_t> files_;
  std::multimap<std::string, std::size_t> patterns_;
};

/// Returns the job's outputs with its clips' names filled in, or none if its input cannot be read.
std::vector<Path> exact_outputs(const BatchJob& job,
                                const std::vector<std::string>& allowed_folders) try {
  return files_written(planned_outputs(request_of(job, allowed_folders)));
} catch (const Cancelled&) {
  throw;
} catch (const std::exception&) {
  return {};
}

Claims claims_of(const std::vector<std::vector<Path>>& outputs) {
  Claims claims;
  for (std::size_t job = 0; job < outputs.size(); ++job) {
    for (const Path& path : outputs[job]) claims.add(path, job);
  }
  return claims;
}

/// Drops the inputs that a pattern found, that clothbake wrote, and that are named as some job's
/// output would be for any input. This needs no records, so that every shard finds the same.
void drop_earlier_outputs(std::vector<BatchJob>& jobs) {
  std::set<std::string> shapes;
  for (const BatchJob& job : jobs) {
    const std::string stem = Path(job.input).stem();
    if (stem.empty()) continue;
    for (const Path& output : job.outputs) {
      shapes.insert(final_path(with_mark_filled(output.native(), stem, "*")));
    }
  }
  std::erase_if(jobs, [&](const BatchJob& job) {
    const std::string input = final_path(job.input);
    const auto fits = [&](const std::string& shape) { return matches(shape, input); };
    return job.is_matched && std::ranges::any_of(shapes, fits) && gltf::is_our_output(input);
  });
}

/// Returns an empty spec if the job's is wrong, which later fails that job alone.
Spec spec_of(const BatchJob& job) try {
  return spec_without_input(request_of(job));
} catch (const Error&) {
  return {};
}

void find_files_of(BatchJob& job) {
  const Spec spec = spec_of(job);
  job.inputs = spec.assets.named_files();
  job.inputs.insert(job.inputs.end(), spec.clip_files.begin(), spec.clip_files.end());
  for (const GarmentFile& garment : spec.garments) job.inputs.push_back(garment.file);
  if (!spec.bone_map.empty()) job.inputs.push_back(spec.bone_map);
  job.inputs.emplace_back(job.input);
  if (job.spec) job.inputs.emplace_back(*job.spec);

  job.outputs = files_written(spec.outputs);
  job.outputs.insert(job.outputs.end(), spec.previews.begin(), spec.previews.end());
  for (Path& path : job.outputs) path = with_mark_filled(path.native(), kClipMark, "*");
  std::ranges::move(files_of(spec.report_paths), std::back_inserter(job.outputs));
}

void give_own_names(std::span<BatchJob> jobs) {
  std::map<std::string, int> counts;
  for (const BatchJob& job : jobs) ++counts[job.name];
  std::set<std::string> taken;
  for (BatchJob& job : jobs) {
    const std::string plain = counts[job.name] == 1 || job.outputs.empty()
                                  ? job.name
                                  : fmt::format("{} to {}", job.name, job.outputs[0].string());
    job.name = plain;
    for (int number = 2; !taken.insert(job.name).second; ++number) {
      job.name = fmt::format("{} ({})", plain, number);
    }
  }
}

void refuse_clashes(std::span<const BatchJob> jobs, const std::vector<std::vector<Path>>& outputs,
                    std::span<const Path> others) {
  std::map<Path, std::size_t> writers;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    for (const Path& path : outputs[job]) {
      const std::size_t first = writers.try_emplace(final_path(path), job).first->second;
      if (first == job) continue;
      fail(Fault::kUsage,
           "jobs {} and {} would both write {}; give them different outputs, as with {{stem}}",
           in_quotes(jobs[first].name), in_quotes(jobs[job].name), path.string());
    }
  }
  const auto refuse_if_written = [&](const Path& path, const std::string& owner) {
    const auto writer = writers.find(final_path(path));
    if (writer == writers.end()) return;
    fail(Fault::kUsage, "job {} would write {}, which is {}; choose another output",
         in_quotes(jobs[writer->second].name), path.string(), owner);
  };
  for (const BatchJob& job : jobs) {
    for (const Path& input : job.inputs) {
      refuse_if_written(input, "an input of job " + in_quotes(job.name));
    }
  }
  for (const Path& path : others) refuse_if_written(path, "the batch's own");
}

}  // namespace

JobRequest request_of(const BatchJob& job, const std::vector<std::string>& allowed_folders) {
  return {.input = job.input,
          .spec = job.spec,
          .cloths = job.cloths,
          .flags = job.overrides,
          .allowed_folders = allowed_folders};
}

std::vector<BatchJob> plan_batch(std::vector<BatchJob> jobs, std::span<const Path> others,
                                 const std::vector<std::string>& allowed_folders) {
  std::ranges::for_each(jobs, find_files_of);
  drop_earlier_outputs(jobs);
  give_own_names(jobs);
  for (BatchJob& job : jobs) job.inputs = with_referenced_files(job.inputs);
  std::vector<std::vector<Path>> outputs(jobs.size());
  std::ranges::transform(jobs, outputs.begin(), &BatchJob::outputs);
  // Only where a pattern may stand for another job's file is it worth reading the clips' names.
  std::set<std::size_t> doubtful;
  const Claims vague = claims_of(outputs);
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    for (const Path& input : jobs[job].inputs) doubtful.merge(vague.writers(input));
    for (const Path& path : outputs[job]) {
      if (vague.writers(path).size() > 1) doubtful.insert(job);
    }
  }
  for (const std::size_t job : doubtful) {
    if (std::ranges::any_of(outputs[job], is_pattern)) {
      outputs[job] = exact_outputs(jobs[job], allowed_folders);
    }
  }
  refuse_clashes(jobs, outputs, others);
  return jobs;
}

}  // namespace clothbake
