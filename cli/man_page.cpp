#include "cli/man_page.h"

#include <fmt/format.h>

namespace clothbake {
namespace {

constexpr const char* kLastSections = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
A check failed: a limit of [check], a diff, a job of a batch, or a warning under \-\-strict.
.TP
2
The command line or the spec is wrong.
.TP
3
An input cannot be read, is damaged, or is past a limit.
.TP
4
An output cannot be written.
.SH ENVIRONMENT
.TP
NO_COLOR
Turns the log's colours off.
.TP
SLURM_ARRAY_TASK_ID
With its companions, gives a batch its shard.
.SH EXAMPLE
.nf
clothbake bake hero.glb \-\-cloth Cape \-\-clip Run \-o run.glb
.fi
.SH SEE ALSO
The manual is in share/doc/clothbake, and a sample character and examples are in share/clothbake,
under the prefix that clothbake is installed in.
)";

std::string roff_text(const std::string& text) {
  std::string escaped = "\\&";
  for (const char each : text) {
    if (each == '-' || each == '\\') escaped += '\\';
    escaped += each;
  }
  return escaped;
}

}  // namespace

std::string manual_page(const CLI::App& app) {
  std::string synopsis;
  std::string commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    synopsis += fmt::format(".br\n.B clothbake {}\n", command->get_name());
    commands +=
        fmt::format(".SS {}\n{}.\n", command->get_name(), roff_text(command->get_description()));
    for (const CLI::Option* option : command->get_options()) {
      if (option->get_positional()) synopsis += fmt::format(".I {}\n", option->get_name());
      commands +=
          fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff_text(option->get_name(false, true)),
                      option->get_type_size() == 0 ? "" : option->get_type_name(),
                      roff_text(option->get_description()));
    }
    synopsis += "[options]\n";
  }
  return fmt::format(".TH CLOTHBAKE 1 \"\" \"clothbake " CLOTHBAKE_VERSION
                     "\"\n.SH NAME\nclothbake \\- bake cloth onto an animated character\n"
                     ".SH SYNOPSIS\n{}.SH DESCRIPTION\n{}\n.SH COMMANDS\n{}{}",
                     synopsis.substr(synopsis.find('\n') + 1), app.get_description(), commands,
                     kLastSections);
}

}  // namespace clothbake
