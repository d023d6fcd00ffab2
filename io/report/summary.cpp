#include "io/report/summary.h"

#include <fmt/format.h>

#include "core/base/names.h"
#include "io/gltf/uri.h"
#include "io/platform/text_encoding.h"
#include "io/report/batch_report.h"
#include "io/report/report.h"

namespace clothbake {
namespace {

/// Returns `text` as a code span, the one place where no renderer turns a user's text into links,
/// mentions or markup.
std::string markdown_code(const std::string& text, bool is_in_table = false) {
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  std::string shown;
  for (const char each : printable(as_utf8(text))) {
    if (each == '|' && is_in_table) shown += '\\';
    shown += each;
  }
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
}

std::string measures_table(const Json& clips) {
  std::string rows;
  for (const Json& clip : clips) {
    for (const Json& garment : clip.at("garments")) {
      rows += fmt::format("| {} | {} |", markdown_code(clip.at("name"), true),
                          markdown_code(garment.at("name"), true));
      for (const CheckKind& kind : kCheckKinds) {
        if (kind.unit == Unit::kBytes) continue;
        const Json& measure = garment.at(kind.measure);
        rows += fmt::format(
            " {} |", measure.is_null() ? "" : figure_text(measure.at(kind.figure), kind.unit));
      }
      rows += '\n';
    }
  }
  if (rows.empty()) return "";
  return "| Clip | Cloth | Stretch | Mean stretch | Penetration | Jitter | Loop seam | Packing "
         "error |\n"
         "|---|---|--:|--:|--:|--:|--:|--:|\n" +
         rows + '\n';
}

std::string job_section(const Json& job, const Path& folder) {
  std::string text = fmt::format("\n## {}: {}\n\n", markdown_code(job.at("name")),
                                 markdown_code(job.at("status")));
  const Json& report = job.at("report");
  if (report.is_null()) return text + markdown_code(job.at("error")) + '\n';
  text += measures_table(report.at("clips"));
  for (const Json& check : report.at("checks")) {
    if (check.at("passed") != true) {
      text += fmt::format("- **Failed:** {}\n", markdown_code(check.at("message")));
    }
  }
  for (const Json& warning : report.at("warnings")) {
    text += fmt::format("- Warning: {}\n", markdown_code(warning));
  }
  std::string pictures;
  for (const Json& file : report.at("outputs")) {
    text += fmt::format("- {}: {}\n", markdown_code(file.at("path")),
                        figure_text(file.at("bytes"), Unit::kBytes));
    if (file.at("kind") != "picture" || file.at("path") != file.at("part_of")) continue;
    const Path picture =
        Path(report.at("folder").get<std::string>()) / file.at("path").get<std::string>();
    pictures +=
        fmt::format("\n![Preview]({})\n", gltf::uri_of_name(proximate(picture, folder).string()));
  }
  return text + pictures;
}

}  // namespace

std::string markdown_summary(const Json& batch, const Path& path) {
  const std::size_t jobs = batch.at("jobs").size();
  const std::size_t failures = failed_jobs(batch).size();
  std::string text = failures == 0
                         ? fmt::format("# clothbake: {} job(s) passed\n", jobs)
                         : fmt::format("# clothbake: {} of {} job(s) failed\n", failures, jobs);
  for (const bool wants_failures : {true, false}) {
    for (const Json& job : batch.at("jobs")) {
      if ((job.at("status") == "failed") == wants_failures) {
        text += job_section(job, absolute(path).parent_path());
      }
    }
  }
  return text;
}

}  // namespace clothbake
