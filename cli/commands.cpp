#include "cli/commands.h"

#include "cli/bake.h"
#include "cli/options.h"

namespace clothbake {
namespace {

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
  add_paperwork_options(command, arguments);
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

void add_diff(CLI::App& app, DiffArguments& arguments) {
  CLI::App& command = *app.add_subcommand("diff", "Compare two bakes, and fail if they differ");
  const auto add_file = [&](const char* name, Path& path, const char* help) {
    command
        .add_option_function<std::string>(
            name, [&path](const std::string& given) { path = given; }, help)
        ->type_name("")
        ->required();
  };
  add_file("A", arguments.files[0], "A .glb, .gltf, .pc2 or .mdd");
  add_file("B", arguments.files[1], "Another, in any of those formats");
  command
      .add_option("--tolerance", arguments.tolerance,
                  "How far apart they may be, as in 1mm (default 0)")
      ->type_name("LENGTH")
      ->take_last();
  add_repeatable(command, "--clip", arguments.clips, "NAME",
                 "Only this clip of a glTF; repeatable");
  command
      .add_option("--fps", arguments.fps, "The rate to play a glTF at (default: that of its keys)")
      ->type_name("N")
      ->check(CLI::Range(0.001, kFastestFrameRate).description(""));
  command
      .add_option("--metres-per-unit", arguments.metres_per_unit,
                  "0.01 for bakes in centimetres (default 1)")
      ->type_name("N")
      ->check(CLI::Range(1e-6, 1e6).description(""));
  command
      .add_option_function<std::string>(
          "-o,--output,--preview", [&](const std::string& name) { arguments.pictures = {name}; },
          "Draw the frame that differs most, as a .png")
      ->type_name("FILE");
  add_log_options(command);
  command.callback([&] { diff(arguments); });
}

void add_batch(CLI::App& app, BatchArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("batch", "Bake those of a list of jobs that have changed");
  command.add_option("JOBS", arguments.list, "The list, in TOML")->type_name("")->required();
  command.add_option("-j,--jobs", arguments.width, "Jobs at a time (default: one for each core)")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(1, 512).description(""));
  command
      .add_option("--shard", arguments.shard,
                  "Only share I of N (default: all, or a Slurm array task's share)")
      ->type_name("I/N")
      ->take_last();
  command.add_flag("-n,--dry-run", arguments.is_dry_run,
                   "Say what would be baked and why, and write nothing");
  command.add_flag("--force", arguments.forces, "Bake the jobs that are up to date too");
  command
      .add_option("--state", arguments.state,
                  "Where past bakes are recorded (default: .clothbake beside the list)")
      ->type_name("FOLDER");
  add_paperwork_options(command, arguments.paperwork);
  add_allow_option(command, arguments.allowed_folders);
  add_log_options(command);
  command.callback([&] { batch(arguments); });
}

void add_merge(CLI::App& app, MergeArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("merge", "Join the reports of shards or bakes, and fail if any job did");
  command
      .add_option_function<std::vector<std::string>>(
          "REPORT",
          [&](const std::vector<std::string>& names) {
            arguments.reports.assign(names.begin(), names.end());
          },
          "What --report wrote; one or more")
      ->type_name("")
      ->required();
  add_paperwork_options(command, arguments.paperwork);
  add_log_options(command);
  command.callback([&] { merge(arguments); });
}

}  // namespace

void add_commands(CLI::App& app, AllArguments& arguments) {
  add_bake(app, arguments.bake);
  add_init(app, arguments.init);
  add_inspect(app, arguments.inspect);
  add_mask(app, arguments.mask);
  add_preview(app, arguments.preview);
  add_diff(app, arguments.diff);
  add_batch(app, arguments.batch);
  add_merge(app, arguments.merge);
}

}  // namespace clothbake
