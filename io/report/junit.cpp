#include "io/report/junit.h"

#include <fmt/core.h>

#include "core/base/names.h"
#include "io/files/input.h"

namespace clothbake {
namespace {

std::string xml_text(const std::string& text) {
  std::string escaped;
  for (const char each : printable(as_utf8(text))) {
    const bool is_markup = std::string_view("<>&\"'").find(each) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(each)) : std::string(1, each);
    // XML has no place for U+FFFE and U+FFFF.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) {
      escaped.back() = '\xBD';
    }
  }
  return escaped;
}

struct Suite {
  std::string name;
  std::string cases;
  int tests = 0;
  int failures = 0;
};

/// `failure` is null for a case that passed.
void add_case(const std::string& name, double seconds, const Json& failure, Suite& suite) {
  ++suite.tests;
  suite.cases += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", suite.name,
                             xml_text(name), seconds);
  if (failure.is_null()) {
    suite.cases += "/>\n";
    return;
  }
  ++suite.failures;
  suite.cases += fmt::format(">\n      <failure message=\"{0}\">{0}</failure>\n    </testcase>\n",
                             xml_text(failure));
}

}  // namespace

std::string junit_xml(const Json& batch) {
  Suite all;
  for (const Json& job : batch.at("jobs")) {
    const Json& report = job.at("report");
    const double seconds = report.is_null() || job.at("status") == "skipped"
                               ? 0.0
                               : report.at("seconds").at("total").get<double>();
    Suite suite{xml_text(job.at("name"))};
    add_case("bake", seconds, report.is_null() ? job.at("error") : Json(), suite);
    for (const Json& check : member(report, "checks")) {
      add_case(fmt::format("{}: {}", check.at("name").get<std::string>(),
                           check.at("subject").get<std::string>()),
               0.0, check.at("passed") == true ? Json() : check.at("message"), suite);
    }
    all.cases += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" time=\"{:.3f}\">\n{}  "
        "</testsuite>\n",
        suite.name, suite.tests, suite.failures, seconds, suite.cases);
    all.tests += suite.tests;
    all.failures += suite.failures;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clothbake\" tests=\"{}\" "
      "failures=\"{}\" errors=\"0\">\n{}</testsuites>\n",
      all.tests, all.failures, all.cases);
}

}  // namespace clothbake
