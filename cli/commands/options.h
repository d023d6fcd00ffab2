// The options that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/log.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

/// Says how an option's words become a setting. `kToml` reads its word as `--set` would.
enum class ValueKind { kToml, kText, kTexts, kCommaList };

/// An option that stands for a key of the spec, and is checked as that key is.
struct KeyOption {
  const char* flags;
  std::string key;
  ValueKind kind;
  const char* value_name;
  const char* help;
};

/// Adds the option. If one that takes a single value is repeated, the last wins, so that a script
/// can append to its own defaults.
CLI::Option* add_key_option(CLI::App& command, const KeyOption& option, JobRequest& job);

/// Adds a flag that sets a key of the spec to true.
CLI::Option* add_key_flag(CLI::App& command, const char* flag, const char* key, const char* help,
                          JobRequest& job);

CLI::Option* add_repeatable(CLI::App& command, const char* flags, std::vector<std::string>& values,
                            const char* value_name, const char* help);

/// Adds `-q` and `-v`.
void add_log_options(CLI::App& command, Log& log);

void add_allow_option(CLI::App& command, std::vector<std::string>& folders);

/// Adds a command with the input and the options of every command that reads a character.
CLI::App& add_command(CLI::App& app, const char* name, const char* help, JobRequest& job, Log& log);

/// Adds `--auto` and `--cloth`, and returns the latter.
CLI::Option* add_cloth_option(CLI::App& command, JobRequest& job);

/// Adds `--auto`, `--cloth`, `--spec` and `--set`.
void add_spec_options(CLI::App& command, JobRequest& job);

/// Adds the options that choose the clips, frames and nodes, how they play, and how they are drawn.
void add_bake_options(CLI::App& command, JobRequest& job);

/// Adds the options that say how caches are stored.
void add_packing_options(CLI::App& command, JobRequest& job);

/// Adds `--report`, `--junit`, `--summary` and `--depfile` as keys of the spec.
void add_report_options(CLI::App& command, JobRequest& job);

/// Adds `--report`, `--junit` and `--summary` to a command that has no spec.
void add_report_options(CLI::App& command, ReportPaths& report_paths);

/// Adds `--bones` and the options that go with it, and returns `--bones`.
CLI::Option* add_bone_options(CLI::App& command, JobRequest& job);

}  // namespace clothbake
