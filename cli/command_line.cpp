#include "cli/command_line.h"

#include "cli/commands/batch_job.h"
#include "cli/commands/commands.h"
#include "cli/man_page.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/output.h"

namespace clothbake {
namespace {

/// Names only an option's value. CLI11 would add dots, as if it took several at a time.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_size() == 0 ? "" : fmt::format(" {}", option->get_type_name());
  }
};

/// Refuses the first word that no command or option took, if there is one.
void refuse_unknown_words(const CLI::App& app) {
  std::vector<std::string> words = app.remaining(true);
  std::erase(words, "--");
  if (words.empty()) return;
  const std::string& word = words.front();
  std::vector<std::string> known;
  if (app.get_subcommands().empty()) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    fail(Fault::kUsage, "no command named {}; {}", in_quotes(word), suggestion(word, known));
  }
  if (!app.remaining().empty()) {
    fail(Fault::kUsage, "{} must come after the command", in_quotes(word));
  }
  if (!word.starts_with('-')) {
    fail(Fault::kUsage, "{} is one word too many; an option takes one value each time",
         in_quotes(word));
  }
  for (const CLI::Option* option : app.get_subcommands().front()->get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  const std::string flag = word.substr(0, word.find('='));
  fail(Fault::kUsage, "unknown option {}; {}", in_quotes(flag), suggestion(flag, known));
}

}  // namespace

void run_command(std::span<char*> words, Log& log) {
  if (serve_batch_job(words, log)) return;

  CLI::App app("Bakes the skinning and cloth of an animated character into a vertex cache.",
               "clothbake");
  app.require_subcommand(1);
  app.formatter(std::make_shared<PlainFormatter>());
  app.get_formatter()->column_width(26);

  app.set_version_flag("--version", "clothbake " CLOTHBAKE_VERSION);
  app.add_flag_callback(
         "--manual", [&] { throw CLI::CallForVersion(manual_page(app), 0); },
         "Write the man page's source")
      ->trigger_on_parse();

  Requests requests;
  add_commands(app, requests, log);
  app.footer("Example:\n  clothbake bake hero.glb --cloth Cape --clip Run -o run.glb");
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::CallForVersion& version) {
    write_standard_output(fmt::format("{}\n", version.what()));
  } catch (const CLI::Success&) {
    write_standard_output(app.help());
  } catch (const CLI::ParseError& error) {
    refuse_unknown_words(app);
    const std::vector<CLI::App*> commands = app.get_subcommands();
    if (commands.empty()) fail(Fault::kUsage, "name a command, such as bake; see clothbake --help");
    fail(Fault::kUsage, "{}; see clothbake {} --help", error.what(), commands.front()->get_name());
  }
}

}  // namespace clothbake
