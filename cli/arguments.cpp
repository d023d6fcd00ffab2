#include "cli/arguments.h"

#include "cli/bake.h"
#include "cli/init.h"
#include "cli/inspect.h"
#include "cli/mask.h"
#include "cli/options.h"
#include "cli/preview.h"
#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Names only an option's value. CLI11 would add dots, as if it took several at a time.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_size() == 0 ? "" : fmt::format(" {}", option->get_type_name());
  }
};

void add_bake(CLI::App& app, JobArguments& arguments) {
  CLI::App& command =
      add_command(app, "bake", "Bake skinning and cloth into a vertex cache", arguments);
  add_key_option(
      command,
      {"-o,--output", "bake.output", Takes::kNames, "FILE",
       "A .glb, .gltf, .pc2, .mdd, .usda or .vat.exr; repeatable. {clip} gives one file a clip"},
      arguments);
  add_key_option(command,
                 {"--preview", "bake.preview", Takes::kNames, "FILE",
                  "Also draw a contact sheet (.png) or an animation (.apng)"},
                 arguments);
  add_key_option(command,
                 {"--space", "bake.space", Takes::kName, "world|local",
                  "For a point cache: the world, or each mesh's own axes and units"},
                 arguments);
  add_spec_options(command, arguments);
  add_bake_options(command, arguments);
  add_packing_options(command, arguments);
  command.callback([&] { bake(arguments, Caches::kWritten); });
}

void add_init(CLI::App& app, InitArguments& arguments) {
  CLI::App& command =
      add_command(app, "init", "Write the spec that bake --cloth would use", arguments.job);
  add_cloth_option(command, arguments.job)->required();
  command
      .add_option("-o,--output", arguments.output, "The spec to write (default: standard output)")
      ->type_name("FILE");
  command.callback([&] { init(arguments); });
}

void add_inspect(CLI::App& app, InspectArguments& arguments) {
  CLI::App& command = add_command(
      app, "inspect", "List meshes, bones, clips, likely garments and maps", arguments.job);
  add_spec_options(command, arguments.job);
  add_repeatable(command, "--node", arguments.nodes, "NAME", "Only this mesh node; repeatable");
  command
      .add_option("--where", arguments.where,
                  "Sum maps up over a selection: a map's name, or one in braces")
      ->type_name("MAP");
  command.add_flag("--json", arguments.json, "Write JSON");
  command.callback([&] { inspect(arguments); });
}

void add_mask(CLI::App& app, MaskArguments& arguments) {
  CLI::App& command = add_command(
      app, "mask", "Write a weight map, from a list of bones or from a spec", arguments.job);
  add_repeatable(command, "-o,--output", arguments.outputs, "FILE",
                 "A .csv, .json, .png, .glb or .gltf; repeatable")
      ->required();
  CLI::Option* bones = add_bone_options(command, arguments.job);
  add_spec_options(command, arguments.job);
  command.add_option("--map", arguments.map, "A map or coefficient of the spec")
      ->type_name("NAME")
      ->excludes(bones);
  add_repeatable(command, "--node", arguments.nodes, "NAME", "Only this mesh node; repeatable");
  MaskOptions& options = arguments.options;
  command
      .add_option("--attribute", options.attribute, "In a glTF: _NAME or COLOR_0 (default _MASK)")
      ->type_name("NAME");
  command.add_option("--uv", options.uv, "For a PNG: the UV set (default 0)")
      ->type_name("N")
      ->check(CLI::Range(0, 99).description(""));
  command.add_option("--size", options.size, "For a PNG: pixels across (default 1024)")
      ->type_name("N")
      ->check(CLI::Range(2, 16384).description(""));
  command.callback([&] { mask(arguments); });
}

void add_preview(CLI::App& app, PreviewArguments& arguments) {
  CLI::App& command =
      add_command(app, "preview", "Draw a clip, or a map on the character", arguments.job);
  add_key_option(command,
                 {"-o,--output", "bake.preview", Takes::kNames, "FILE",
                  "A .png, or an animated .apng; repeatable"},
                 arguments.job)
      ->required();
  add_spec_options(command, arguments.job);
  CLI::Option* show =
      command.add_option("--show", arguments.show, "Colour a map, a coefficient or an attribute")
          ->type_name("NAME");
  add_bone_options(command, arguments.job)->excludes(show);
  add_bake_options(command, arguments.job);
  command.callback([&] { preview(arguments); });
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
  app.formatter(std::make_shared<PlainFormatter>());
  app.get_formatter()->column_width(26);

  JobArguments bake_arguments;
  InitArguments init_arguments;
  InspectArguments inspect_arguments;
  MaskArguments mask_arguments;
  PreviewArguments preview_arguments;
  add_bake(app, bake_arguments);
  add_init(app, init_arguments);
  add_inspect(app, inspect_arguments);
  add_mask(app, mask_arguments);
  add_preview(app, preview_arguments);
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
