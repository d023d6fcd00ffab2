#include "cli/commands/commands.h"

#include "cli/commands/batch_job.h"
#include "cli/commands/options.h"
#include "io/pipeline/run_bake.h"

namespace clothbake {
namespace {

/// Has `command` call `run` once its flags have been parsed.
void on_run(CLI::App& command, Log& log, std::function<void(Diagnostics&)> run) {
  command.callback([&log, run = std::move(run)] {
    Diagnostics diagnostics = log.diagnostics();
    run(diagnostics);
  });
}

void add_bake(CLI::App& app, JobRequest& request, Log& log) {
  CLI::App& command =
      add_command(app, "bake", "Bake skinning and cloth into a vertex cache", request, log);
  add_key_option(command,
                 {"-o,--output", "bake.output", ValueKind::kTexts, "FILE",
                  "A .glb, .gltf, .vrm, .abc, .usda, .pc2, .mdd or .vat.exr; repeatable. "
                  "{clip} gives one file a clip"},
                 request);
  add_key_option(
      command,
      {"--preview", "bake.preview", ValueKind::kTexts, "FILE",
       "Also draw a contact sheet (.png) or an animation (.apng), or write a viewer (.html)"},
      request);
  add_key_option(command,
                 {"--space", "bake.space", ValueKind::kText, "world|local",
                  "For a point cache: the world, or each mesh's own axes and units"},
                 request);
  add_spec_options(command, request);
  add_bake_options(command, request);
  add_packing_options(command, request);
  add_report_options(command, request);
  on_run(command, log, [&](Diagnostics& diagnostics) {
    diagnostics.require_none(run_bake(request, diagnostics).failed_checks);
  });
}

void add_init(CLI::App& app, InitRequest& request, Log& log) {
  CLI::App& command =
      add_command(app, "init", "Write the spec that bake --cloth would use", request.job, log);
  add_cloth_option(command, request.job);
  command.add_flag("--colliders", request.job.lists_capsules,
                   "Also write the fitted capsules, for editing");
  command.add_option("-o,--output", request.output, "The spec to write (default: standard output)")
      ->type_name("FILE");
  on_run(command, log, [&](Diagnostics& diagnostics) { run_init(request, diagnostics); });
}

void add_edit(CLI::App& app, EditRequest& request, Log& log) {
  CLI::App& command =
      add_command(app, "edit", "Select, paint and see the cloth in a browser", request.job, log);
  command
      .add_option("-s,--spec", request.job.spec,
                  "The spec to open or create (default: the input's name with .toml)")
      ->type_name("FILE");
  add_cloth_option(command, request.job);
  command.add_option("--port", request.port, "The port to listen on; 0 takes any free one")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(0, 65535).description(""));
  command.add_flag("--no-open", request.skips_browser,
                   "Only print the address, and open no browser");
  on_run(command, log, [&](Diagnostics& diagnostics) { serve_editor(request, diagnostics); });
}

void add_inspect(CLI::App& app, InspectRequest& request, Log& log) {
  CLI::App& command = add_command(
      app, "inspect", "List meshes, bones, clips, likely garments and maps", request.job, log);
  add_spec_options(command, request.job);
  add_repeatable(command, "--node", request.nodes, "NAME", "Only this mesh node; repeatable");
  command
      .add_option("--where", request.where,
                  "Sum maps up over a selection: a map's name, or one in braces")
      ->type_name("MAP");
  command.add_flag("--json", request.json, "Write JSON");
  on_run(command, log, [&](Diagnostics& diagnostics) { run_inspect(request, diagnostics); });
}

void add_mask(CLI::App& app, MaskRequest& request, Log& log) {
  CLI::App& command = add_command(
      app, "mask", "Write a weight map, from a list of bones or from a spec", request.job, log);
  add_repeatable(command, "-o,--output", request.outputs, "FILE",
                 "A .csv, .json, .png, .glb or .gltf; repeatable")
      ->required();
  CLI::Option* bones = add_bone_options(command, request.job);
  add_spec_options(command, request.job);
  command.add_option("--map", request.map, "A map or coefficient of the spec")
      ->type_name("NAME")
      ->excludes(bones);
  add_repeatable(command, "--node", request.nodes, "NAME", "Only this mesh node; repeatable");
  MaskOptions& options = request.options;
  command
      .add_option("--attribute", options.attribute, "In a glTF: _NAME or COLOR_0 (default _MASK)")
      ->type_name("NAME");
  command.add_option("--uv", options.uv, "For a PNG: the UV set (default 0)")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(0, 99).description(""));
  command.add_option("--size", options.size, "For a PNG: pixels across (default 1024)")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(2, 16384).description(""));
  on_run(command, log, [&](Diagnostics& diagnostics) { run_mask(request, diagnostics); });
}

void add_preview(CLI::App& app, PreviewRequest& request, Log& log) {
  CLI::App& command =
      add_command(app, "preview", "Draw a clip, or a map on the character", request.job, log);
  add_key_option(command,
                 {"-o,--output", "bake.preview", ValueKind::kTexts, "FILE",
                  "A .png, an animated .apng, or a viewer as one .html; repeatable"},
                 request.job)
      ->required();
  add_spec_options(command, request.job);
  CLI::Option* show =
      command.add_option("--show", request.show, "Colour a map, a coefficient or an attribute")
          ->type_name("NAME");
  add_bone_options(command, request.job)->excludes(show);
  add_bake_options(command, request.job);
  on_run(command, log, [&](Diagnostics& diagnostics) { run_preview(request, diagnostics); });
}

void add_diff(CLI::App& app, DiffRequest& request, Log& log) {
  CLI::App& command = *app.add_subcommand("diff", "Compare two bakes, and fail if they differ");
  const auto add_file = [&](const char* name, Path& path, const char* help) {
    command
        .add_option_function<std::string>(
            name, [&path](const std::string& given) { path = given; }, help)
        ->type_name("")
        ->required();
  };
  add_file("A", request.files[0], "A .glb, .gltf, .abc, .pc2 or .mdd");
  add_file("B", request.files[1], "Another, in any of those formats");
  command
      .add_option("--tolerance", request.tolerance,
                  "How far apart they may be, as in 1mm (default 0)")
      ->type_name("LENGTH")
      ->take_last();
  add_repeatable(command, "--clip", request.clips, "NAME", "Only this clip of a glTF; repeatable");
  command
      .add_option("--fps", request.fps, "The rate to play a glTF at (default: that of its keys)")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(0.001, kFastestFrameRate).description(""));
  command
      .add_option("--metres-per-unit", request.metres_per_unit,
                  "0.01 for bakes in centimetres (default 1)")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(1e-6, 1e6).description(""));
  command
      .add_option_function<std::string>(
          "-o,--output,--preview", [&](const std::string& name) { request.pictures = {name}; },
          "Draw the frame that differs most, as a .png")
      ->type_name("FILE");
  add_log_options(command, log);
  on_run(command, log, [&](Diagnostics& diagnostics) {
    diagnostics.require_none(run_diff(request, diagnostics).faults);
  });
}

void add_batch(CLI::App& app, BatchRequest& request, Log& log) {
  CLI::App& command =
      *app.add_subcommand("batch", "Bake those of a list of jobs that have changed");
  command.add_option("JOBS", request.list, "The list, in TOML")->type_name("")->required();
  command
      .add_option("-j,--jobs", request.parallel_jobs, "Jobs at a time (default: one for each core)")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(1, 512).description(""));
  command
      .add_option("--shard", request.shard,
                  "Only share I of N (default: all, or a Slurm array task's share)")
      ->type_name("I/N")
      ->take_last();
  command.add_flag("-n,--dry-run", request.is_dry_run,
                   "Say what would be baked and why, and write nothing");
  command.add_flag("--force", request.forces, "Bake the jobs that are up to date too");
  command
      .add_option("--state", request.state,
                  "Where past bakes are recorded (default: .clothbake beside the list)")
      ->type_name("FOLDER");
  command
      .add_option("--collect", request.collection,
                  "Copy the good bakes of this run's jobs, and no others, to a new folder")
      ->type_name("FOLDER");
  add_report_options(command, request.report_paths);
  add_allow_option(command, request.allowed_folders);
  add_log_options(command, log);
  on_run(command, log, [&](Diagnostics& diagnostics) {
    request.worker = batch_job_command(log);
    run_batch(request, diagnostics);
  });
}

void add_merge(CLI::App& app, MergeRequest& request, Log& log) {
  CLI::App& command =
      *app.add_subcommand("merge", "Join the reports of shards or bakes, and fail if any job did");
  command
      .add_option_function<std::vector<std::string>>(
          "REPORT",
          [&](const std::vector<std::string>& names) {
            request.reports.assign(names.begin(), names.end());
          },
          "What --report wrote; one or more")
      ->type_name("")
      ->required();
  add_report_options(command, request.report_paths);
  add_log_options(command, log);
  on_run(command, log, [&](Diagnostics& diagnostics) { run_merge(request, diagnostics); });
}

}  // namespace

void add_commands(CLI::App& app, Requests& requests, Log& log) {
  add_bake(app, requests.bake, log);
  add_init(app, requests.init, log);
  add_edit(app, requests.edit, log);
  add_inspect(app, requests.inspect, log);
  add_mask(app, requests.mask, log);
  add_preview(app, requests.preview, log);
  add_diff(app, requests.diff, log);
  add_batch(app, requests.batch, log);
  add_merge(app, requests.merge, log);
}

}  // namespace clothbake
