#include "cli/commands/options.h"

#include "core/base/names.h"
#include "io/files/output.h"
#include "io/pipeline/run_mask.h"

namespace clothbake {
namespace {

constexpr const char* kGeneral = "General";
constexpr const char* kReports = "Reports";

const std::array kReportOptions{KeyOption{"--report", "bake.report", ValueKind::kText, "FILE",
                                          "Write a report in JSON; - is standard output"},
                                KeyOption{"--junit", "bake.junit", ValueKind::kText, "FILE",
                                          "Write the checks' results as JUnit XML"},
                                KeyOption{"--summary", "bake.summary", ValueKind::kText, "FILE",
                                          "Write a summary in Markdown, with the previews"},
                                KeyOption{"--depfile", "bake.depfile", ValueKind::kText, "FILE",
                                          "Write what the outputs depend on, for Make or Ninja"}};

Setting setting_of(const std::vector<std::string>& values, ValueKind kind,
                   const std::string& flag) {
  if (kind == ValueKind::kToml) return parse_value(values.back(), flag);
  if (kind == ValueKind::kText) return {.place = flag, .value = values.back()};
  List names;
  for (const std::string& value : values) {
    for (const std::string& name :
         kind == ValueKind::kCommaList ? split_list(value) : std::vector{value}) {
      if (!name.empty() || kind == ValueKind::kTexts) {
        names.items.push_back({.place = flag, .value = name});
      }
    }
  }
  return {.place = flag, .value = names};
}

void add_picture_options(CLI::App& command, JobRequest& job) {
  constexpr const char* kGroup = "Pictures";
  for (const KeyOption& option : std::initializer_list<KeyOption>{
           {"--view", "bake.view", ValueKind::kToml, "SIDE",
            "Look from the front, back, left or right, or from so many degrees"},
           {"--focus", "bake.focus", ValueKind::kText, "NODE|cloth", "Fill the picture with this"},
           {"--frame", "bake.frame", ValueKind::kToml, "N|worst", "Draw only this frame, large"},
       }) {
    add_key_option(command, option, job)->group(kGroup);
  }
  const auto flag = [&](const char* name, const char* key, const char* help) {
    add_key_flag(command, name, key, help, job)->group(kGroup);
  };
  flag("--compare", "bake.compare", "Draw plain skinning beside the cloth");
  flag("--wireframe", "bake.wireframe", "Draw the edges of the triangles");
  flag("--colliders", "bake.colliders", "Draw the capsules and spheres");
}

}  // namespace

CLI::Option* add_key_option(CLI::App& command, const KeyOption& option, JobRequest& job) {
  const auto store = [&job, option](const std::vector<std::string>& values) {
    const std::string flags = option.flags;
    job.flags.push_back(
        {option.key, setting_of(values, option.kind, flags.substr(flags.find("--")))});
  };
  return command.add_option_function<std::vector<std::string>>(option.flags, store, option.help)
      ->type_name(option.value_name)
      ->allow_extra_args(false);
}

CLI::Option* add_key_flag(CLI::App& command, const char* flag, const char* key, const char* help,
                          JobRequest& job) {
  return command.add_flag_callback(
      flag,
      [&job, flag, key] {
        job.flags.push_back({key, {.place = flag, .value = true}});
      },
      help);
}

CLI::Option* add_repeatable(CLI::App& command, const char* flags, std::vector<std::string>& values,
                            const char* value_name, const char* help) {
  return command.add_option(flags, values, help)->type_name(value_name)->allow_extra_args(false);
}

void add_log_options(CLI::App& command, Log& log) {
  command
      .add_flag_callback(
          "-q,--quiet", [&log] { log.set_verbosity(Verbosity::kQuiet); }, "Show only errors")
      ->group(kGeneral);
  command
      .add_flag_callback(
          "-v,--verbose", [&log] { log.set_verbosity(Verbosity::kVerbose); }, "Show details")
      ->group(kGeneral);
}

void add_allow_option(CLI::App& command, std::vector<std::string>& folders) {
  add_repeatable(command, "--allow-path", folders, "FOLDER",
                 "Let models point to files under this folder too; repeatable")
      ->check(CLI::ExistingDirectory.description(""))
      ->group(kGeneral);
}

CLI::App& add_command(CLI::App& app, const char* name, const char* help, JobRequest& job,
                      Log& log) {
  CLI::App& command = *app.add_subcommand(name, help);
  job.owns_process = true;
  command.add_option("INPUT", job.input, "The character: a .glb, .gltf, .vrm, .fbx or .obj")
      ->type_name("")
      ->required();
  for (const KeyOption& option : std::initializer_list<KeyOption>{
           {"--garment", "bake.garment", ValueKind::kTexts, "FILE",
            "Dress the character in this OBJ, glTF or FBX; repeatable"},
           {"--anim", "bake.anim", ValueKind::kTexts, "FILE",
            "Take the clips from this glTF, FBX, BVH or .vrma; repeatable"},
           {"--retarget", "bake.retarget", ValueKind::kText, "auto|off",
            "Fit those clips to the character's rig (default), or copy them by bone name"},
           {"--bone-map", "bake.bone_map", ValueKind::kText, "FILE",
            "A TOML file that pairs the character's bones with the clips'"},
           {"--scene", "bake.scene", ValueKind::kText, "NAME",
            "A glTF's scene, by name or number (default: the file's own choice)"},
           {"--metres-per-unit", "bake.metres_per_unit", ValueKind::kToml, "N",
            "0.01 for a model in centimetres (default 1)"},
           {"--threads", "bake.threads", ValueKind::kToml, "N",
            "At most this many threads (default: every core)"},
           {"--simd", "bake.simd", ValueKind::kText, "NAME",
            "The vector target, such as portable (default: the best)"},
       }) {
    add_key_option(command, option, job)->group(kGeneral);
  }
  add_allow_option(command, job.allowed_folders);
  add_key_flag(command, "--strict", "bake.strict", "Fail on any warning, and write nothing", job)
      ->group(kGeneral);
  add_log_options(command, log);
  return command;
}

CLI::Option* add_cloth_option(CLI::App& command, JobRequest& job) {
  add_key_flag(command, "--auto", "bake.auto", "Find whatever hangs loose, and set it up", job);
  return add_repeatable(command, "--cloth", job.cloths, "NAME",
                        "A garment to set up: NODE, or NODE:MATERIAL[,MATERIAL]; repeatable");
}

void add_spec_options(CLI::App& command, JobRequest& job) {
  CLI::Option* cloth = add_cloth_option(command, job);
  command.add_option("-s,--spec", job.spec, "A TOML spec, such as init writes")
      ->type_name("FILE")
      ->excludes(cloth);
  add_repeatable(command, "--set", job.assignments, "KEY=VALUE",
                 "Override a key of the spec, as in cloth.damping=0.2; repeatable");
}

void add_bake_options(CLI::App& command, JobRequest& job) {
  for (const KeyOption& option : std::initializer_list<KeyOption>{
           {"--clip", "bake.clip", ValueKind::kTexts, "NAME",
            "A clip to bake; repeatable; * and ? match"},
           {"--node", "bake.node", ValueKind::kTexts, "NAME", "Only this mesh node; repeatable"},
           {"--fps", "bake.fps", ValueKind::kToml, "N",
            "Frames a second (default: an FBX's own rate, or 30)"},
           {"--start", "bake.start", ValueKind::kToml, "S", "Write from this second on"},
           {"--end", "bake.end", ValueKind::kToml, "S", "Write up to this second"},
           {"--duration", "bake.duration", ValueKind::kToml, "S",
            "Bake this long, holding the last pose"},
           {"--preroll", "bake.preroll", ValueKind::kToml, "S",
            "Time to ease into the first frame (default: until the cloth is at rest)"},
           {"--seed", "bake.seed", ValueKind::kToml, "N",
            "For gusts and random acceleration (default 0)"},
       }) {
    add_key_option(command, option, job);
  }
  add_key_flag(command, "--together", "bake.together", "Play the clips at once, as one", job);
  add_key_flag(command, "--loop", "bake.loop", "Make the cloth's last frame join its first", job);
  add_picture_options(command, job);
}

void add_packing_options(CLI::App& command, JobRequest& job) {
  constexpr const char* kGroup = "Packing";
  const auto flag = [&](const char* name, const char* key, const char* help) {
    add_key_flag(command, name, key, help, job)->group(kGroup);
  };
  flag("--keep-skin", "bake.keep_skin",
       "Keep the skeleton and clips; store only the cloth's offsets");
  for (const KeyOption& option : std::initializer_list<KeyOption>{
           {"--cloth-bones", "bake.cloth_bones", ValueKind::kToml, "N",
            "Keep the skeleton and clips; carry each garment on at most N new bones"},
           {"--tolerance", "bake.tolerance", ValueKind::kToml, "LENGTH",
            "The error that packing may add, as in 1mm (default 0)"},
           {"--normal-tolerance", "bake.normal_tolerance", ValueKind::kToml, "DEG",
            "The same for normals, with --tolerance (default 3)"},
           {"--max-targets", "bake.max_targets", ValueKind::kToml, "N",
            "The most morph targets on a mesh (default 256)"},
           {"--engine", "bake.engine", ValueKind::kText, "NAME",
            "Keep to the limits of three, babylon, godot, unity, unreal, bevy, filament or "
            "blender"},
           {"--drop-attribute", "bake.drop_attribute", ValueKind::kTexts, "NAME",
            "Leave this attribute out; repeatable"},
           {"--output-units", "bake.output_units", ValueKind::kText, "m|cm",
            "The units of Alembic and USD (default: the character's)"},
           {"--first-frame", "bake.first_frame", ValueKind::kToml, "N",
            "The frame at which Alembic and USD start (default 0)"},
       }) {
    add_key_option(command, option, job)->group(kGroup);
  }
  flag("--keep-polygons", "bake.keep_polygons", "Give USD an FBX's or OBJ's own polygons");
  flag("--drop-clips", "bake.drop_clips",
       "With a kept skin, leave out the clips that are not baked");
  flag("--drop-paint", "bake.drop_paint", "Leave out the attributes that the spec's maps read");
  flag("--no-normals", "bake.no_normals", "Leave normals and tangents out");
  flag("--meshopt", "bake.meshopt", "Compress a glTF; with --tolerance, quantise it too");
  flag("--verify", "bake.verify", "Read each cache back, and log its largest error");
}

void add_report_options(CLI::App& command, JobRequest& job) {
  add_key_flag(command, "--check-look", "bake.check_look",
               "Fail if the cloth stretches, crumples, crosses or does not swing", job)
      ->group(kReports);
  for (const KeyOption& option : kReportOptions) {
    add_key_option(command, option, job)->group(kReports);
  }
}

void add_report_options(CLI::App& command, ReportPaths& report_paths) {
  const std::array paths{&report_paths.report, &report_paths.junit, &report_paths.summary};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    command
        .add_option_function<std::string>(
            kReportOptions[i].flags,
            [path = paths[i]](const std::string& name) {
              *path = is_standard_output(name) ? "-" : name;
            },
            kReportOptions[i].help)
        ->type_name("FILE")
        ->take_last()
        ->group(kReports);
  }
}

CLI::Option* add_bone_options(CLI::App& command, JobRequest& job) {
  const auto key = [](const char* name) { return fmt::format("maps.{}.{}", kBonesMap, name); };
  CLI::Option* bones = add_key_option(command,
                                      {"--bones", key("bones"), ValueKind::kCommaList, "A,B",
                                       "Sum these bones' skin weights; * and ? match"},
                                      job);
  for (const KeyOption& option : std::initializer_list<KeyOption>{
           {"--expand-leaf", key("expand_leaf"), ValueKind::kToml, "N",
            "Add their descendants to this depth (default 999)"},
           {"--expand-root", key("expand_root"), ValueKind::kToml, "N",
            "Add their ancestors to this height (default 0)"},
           {"--profile", key("profile"), ValueKind::kText, "FILE",
            "Take the weights from this other model"},
       }) {
    add_key_option(command, option, job)->needs(bones);
  }
  return bones;
}

}  // namespace clothbake
