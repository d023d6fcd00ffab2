#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/bake.h"
#include "cli/init.h"
#include "cli/log.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "io/files/output.h"

namespace clothbake {
namespace {

enum class Takes { kNumber, kName, kNames };

/// An option that stands for the key of the same name in the spec's `[bake]`.
struct SpecOption {
  const char* flags;
  Takes takes;
  const char* value_name;
  const char* help;
};

constexpr SpecOption kMetresPerUnit{"--metres-per-unit", Takes::kNumber, "N",
                                    "0.01 for a model in centimetres (default 1)"};

constexpr std::array<SpecOption, 12> kBakeOptions{{
    {"-o,--output", Takes::kNames, "FILE",
     "A .glb, .gltf or .pc2; repeatable. {clip} gives one file a clip"},
    {"--clip", Takes::kNames, "NAME", "A clip to bake; repeatable; * and ? match"},
    {"--node", Takes::kNames, "NAME", "Write only this mesh node; repeatable"},
    {"--fps", Takes::kNumber, "N", "Frames a second (default 30)"},
    {"--start", Takes::kNumber, "S", "Write from this second on"},
    {"--end", Takes::kNumber, "S", "Write up to this second"},
    {"--duration", Takes::kNumber, "S", "Bake this long, holding the last pose"},
    {"--preroll", Takes::kNumber, "S", "Time to ease into the first frame and settle (default 1)"},
    {"--seed", Takes::kNumber, "N", "For random acceleration (default 0)"},
    kMetresPerUnit,
    {"--threads", Takes::kNumber, "N", "At most this many threads (default: every core)"},
    {"--simd", Takes::kName, "NAME", "The vector target, such as portable (default: the best)"},
}};

CLI::Option* add_repeatable(CLI::App& command, const char* flags, std::vector<std::string>& values,
                            const char* value_name, const char* help) {
  return command.add_option(flags, values, help)->type_name(value_name)->allow_extra_args(false);
}

/// The last of several values wins, so that a script can append to its own defaults.
void add_spec_option(CLI::App& command, const SpecOption& option,
                     std::vector<Override>& overrides) {
  const std::string flags = option.flags;
  const std::string flag = flags.substr(flags.find("--"));
  const auto store = [&overrides, flag,
                      takes = option.takes](const std::vector<std::string>& values) {
    std::string path = "bake." + flag.substr(2);
    std::ranges::replace(path, '-', '_');
    List names;
    for (const std::string& value : values) names.items.push_back({.place = flag, .value = value});
    if (takes == Takes::kNumber) overrides.push_back({path, parse_value(values.back(), flag)});
    if (takes == Takes::kName) overrides.push_back({path, names.items.back()});
    if (takes == Takes::kNames) overrides.push_back({path, {.place = flag, .value = names}});
  };
  command.add_option_function<std::vector<std::string>>(flags, store, option.help)
      ->type_name(option.value_name)
      ->allow_extra_args(false);
}

CLI::App& add_command(CLI::App& app, const char* name, const char* help, std::string& input) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("INPUT", input, "The character: a .glb or .gltf")->type_name("")->required();
  return command;
}

CLI::Option* add_cloth_option(CLI::App& command, std::vector<std::string>& cloths) {
  return add_repeatable(command, "--cloth", cloths, "NAME",
                        "A garment to set up: NODE, or NODE:MATERIAL[,MATERIAL]; repeatable");
}

void add_log_options(CLI::App& command) {
  command.add_flag_callback(
      "-q,--quiet", [] { set_verbosity(Verbosity::kQuiet); }, "Show only errors");
  command.add_flag_callback(
      "-v,--verbose", [] { set_verbosity(Verbosity::kVerbose); }, "Show details");
}

void add_bake(CLI::App& app, BakeArguments& arguments) {
  CLI::App& command =
      add_command(app, "bake", "Bake skinning and cloth into a vertex cache", arguments.input);
  CLI::Option* cloth = add_cloth_option(command, arguments.cloths);
  command.add_option("-s,--spec", arguments.spec, "A TOML spec, such as init writes")
      ->type_name("FILE")
      ->excludes(cloth);
  for (const SpecOption& option : kBakeOptions) add_spec_option(command, option, arguments.flags);
  add_repeatable(command, "--set", arguments.assignments, "KEY=VALUE",
                 "Override a key of the spec, as in cloth.damping=0.2; repeatable");
  add_log_options(command);
  command.callback([&] { bake(arguments); });
}

void add_init(CLI::App& app, InitArguments& arguments) {
  CLI::App& command =
      add_command(app, "init", "Write the spec that bake --cloth would use", arguments.input);
  add_cloth_option(command, arguments.cloths)->required();
  command
      .add_option("-o,--output", arguments.output, "The spec to write (default: standard output)")
      ->type_name("FILE");
  add_spec_option(command, kMetresPerUnit, arguments.flags);
  add_log_options(command);
  command.callback([&] { init(arguments); });
}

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
    fail(Fault::kUsage,
         "{} is one word too many; there is one input, and an option takes one value each time",
         in_quotes(word));
  }
  for (const CLI::Option* option : app.get_subcommands().front()->get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  const std::string flag = word.substr(0, word.find('='));
  fail(Fault::kUsage, "unknown option {}; {}", in_quotes(flag), suggestion(flag, known));
}

}  // namespace

void run_command(std::span<char*> words) {
  CLI::App app("Bakes the skinning and cloth of an animated character into a vertex cache.",
               "clothbake");
  app.set_version_flag("--version", "clothbake " CLOTHBAKE_VERSION);
  app.require_subcommand(1);
  app.get_formatter()->column_width(28);
  app.footer("Example:\n  clothbake bake hero.glb --cloth Cape --clip Run -o run.glb");
  BakeArguments bake_arguments;
  InitArguments init_arguments;
  add_bake(app, bake_arguments);
  add_init(app, init_arguments);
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
