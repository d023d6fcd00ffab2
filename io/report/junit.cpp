#include "io/report/junit.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

#include "core/base/names.h"
#include "io/platform/text_encoding.h"

namespace clothbake {
namespace {

/// Returns a user's text without what XML cannot hold: control characters, U+FFFE and U+FFFF.
std::string xml_text(const std::string& text) {
  return absl::StrReplaceAll(printable(as_utf8(text)),
                             {{"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}});
}

void set_time(pugi::xml_node element, double seconds) {
  element.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
}

void set_counts(pugi::xml_node element) {
  element.append_attribute("tests") = element.select_nodes(".//testcase").size();
  element.append_attribute("failures") = element.select_nodes(".//failure").size();
  element.append_attribute("errors") = 0;
}

/// `failure` is the message of a case that failed, and null for one that passed.
void add_case(const std::string& name, double seconds, const Json& failure, pugi::xml_node suite) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = suite.attribute("name").value();
  test.append_attribute("name") = xml_text(name).c_str();
  set_time(test, seconds);
  if (failure.is_null()) return;
  const std::string message = xml_text(failure);
  pugi::xml_node element = test.append_child("failure");
  element.append_attribute("message") = message.c_str();
  element.text() = message.c_str();
}

}  // namespace

std::string junit_xml(const Json& batch) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node suites = document.append_child("testsuites");
  suites.append_attribute("name") = "clothbake";

  for (const Json& job : batch.at("jobs")) {
    const Json& report = job.at("report");
    const double seconds = report.is_null() || job.at("status") == "skipped"
                               ? 0.0
                               : report.at("seconds").at("total").get<double>();
    pugi::xml_node suite = suites.append_child("testsuite");
    suite.append_attribute("name") = xml_text(job.at("name")).c_str();
    add_case("bake", seconds, report.is_null() ? job.at("error") : Json(), suite);
    for (const Json& check : member(report, "checks")) {
      add_case(fmt::format("{}: {}", check.at("name").get<std::string>(),
                           check.at("subject").get<std::string>()),
               0.0, check.at("passed") == true ? Json() : check.at("message"), suite);
    }
    set_counts(suite);
    set_time(suite, seconds);
  }
  set_counts(suites);

  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace clothbake
