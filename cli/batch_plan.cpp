#include "cli/batch_plan.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "cli/bake.h"
#include "cli/outputs.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/isolated.h"
#include "io/files/patterns.h"
#include "io/formats.h"

namespace clothbake {
namespace {

constexpr std::size_t kSecondsToPlan = 600;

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

std::vector<Path> with_companions(std::span<const Path> outputs) {
  std::vector<Path> files;
  for (const Path& output : outputs) {
    std::ranges::move(files_written(output), std::back_inserter(files));
  }
  return files;
}

/// With its clips' names filled in; none if its input cannot be read. That is done in another
/// process, since this one is to fork, and so must not start OpenMP's threads.
std::vector<Path> exact_outputs(const BatchJob& job,
                                const std::vector<std::string>& allowed_folders) try {
  JobArguments arguments = arguments_of(job);
  arguments.allowed_folders = allowed_folders;
  const Bytes names = run_isolated(
      [&] {
        Bytes list;
        for (const Path& path : planned_outputs(arguments)) list += path.string() + '\0';
        return list;
      },
      kSecondsToPlan);
  std::vector<Path> paths;
  for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    paths.emplace_back(&names[at]);
  }
  return with_companions(paths);
} catch (const Error&) {
  return {};
}

Claims claims_of(const std::vector<std::vector<Path>>& outputs) {
  Claims claims;
  for (std::size_t job = 0; job < outputs.size(); ++job) {
    for (const Path& path : outputs[job]) claims.add(path, job);
  }
  return claims;
}

void give_own_names(std::span<BatchJob> jobs) {
  std::map<std::string, int> counts;
  for (const BatchJob& job : jobs) ++counts[job.name];
  std::set<std::string> taken;
  for (BatchJob& job : jobs) {
    const std::vector<Path> outputs =
        counts[job.name] > 1 ? output_patterns(job) : std::vector<Path>();
    const std::string plain =
        outputs.empty() ? job.name : fmt::format("{} to {}", job.name, outputs[0].string());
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
    refuse_if_written(job.input, "the input of job " + in_quotes(job.name));
  }
  for (const Path& path : others) refuse_if_written(path, "the batch's own");
}

}  // namespace

JobArguments arguments_of(const BatchJob& job) {
  return {.input = job.input,
          .spec = job.spec,
          .cloths = job.cloths,
          .flags = job.overrides,
          .is_in_batch = true};
}

std::vector<Path> output_patterns(const BatchJob& job) {
  JobArguments arguments = arguments_of(job);
  Spec spec;
  try {
    spec = spec_without_input(arguments);
  } catch (const Error&) {
    return {};
  }
  std::vector<Path> paths = with_companions(spec.outputs);
  std::ranges::move(spec.previews, std::back_inserter(paths));
  for (Path& path : paths) {
    std::string name = path;
    while (name.find(kClipMark) != std::string::npos) {
      name.replace(name.find(kClipMark), kClipMark.size(), "*");
    }
    path = name;
  }
  std::ranges::move(files_of(spec.paperwork), std::back_inserter(paths));
  return paths;
}

std::vector<BatchJob> settle_jobs(std::vector<BatchJob> jobs, std::span<const Path> others,
                                  const std::vector<std::string>& allowed_folders) {
  std::vector<std::vector<Path>> outputs(jobs.size());
  std::ranges::transform(jobs, outputs.begin(), output_patterns);
  // Only where a pattern may stand for another job's file is it worth reading the clips' names.
  std::set<std::size_t> doubtful;
  const Claims vague = claims_of(outputs);
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    doubtful.merge(vague.writers(jobs[job].input));
    for (const Path& path : outputs[job]) {
      if (vague.writers(path).size() > 1) doubtful.insert(job);
    }
  }
  for (const std::size_t job : doubtful) {
    if (std::ranges::any_of(outputs[job], is_pattern)) {
      outputs[job] = exact_outputs(jobs[job], allowed_folders);
    }
  }

  const Claims claims = claims_of(outputs);
  std::vector<BatchJob> kept;
  std::vector<std::vector<Path>> kept_outputs;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const std::set<std::size_t> writers = claims.writers(jobs[job].input);
    const auto is_from_elsewhere = [&](std::size_t writer) {
      return jobs[writer].input != jobs[job].input;
    };
    if (jobs[job].is_matched && std::ranges::any_of(writers, is_from_elsewhere)) continue;
    kept.push_back(jobs[job]);
    kept_outputs.push_back(std::move(outputs[job]));
  }
  give_own_names(kept);
  refuse_clashes(kept, kept_outputs, others);
  return kept;
}

}  // namespace clothbake
