// The options that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/job.h"

namespace clothbake {

enum class Takes { kNumber, kName, kNames, kCommaList };

/// An option that stands for a key of the spec, and is checked as that key is.
struct KeyOption {
  const char* flags;
  std::string key;
  Takes takes;
  const char* value_name;
  const char* help;
};

/// The last of several numbers or names wins, so that a script can append to its own defaults.
CLI::Option* add_key_option(CLI::App& command, const KeyOption& option, JobArguments& job);

/// A flag that sets a key of the spec to true.
CLI::Option* add_key_flag(CLI::App& command, const char* flag, const char* key, const char* help,
                          JobArguments& job);

CLI::Option* add_repeatable(CLI::App& command, const char* flags, std::vector<std::string>& values,
                            const char* value_name, const char* help);

/// `-q` and `-v`.
void add_log_options(CLI::App& command);

void add_allow_option(CLI::App& command, std::vector<std::string>& folders);

/// A command with the input and the options of every command that reads a character.
CLI::App& add_command(CLI::App& app, const char* name, const char* help, JobArguments& job);

CLI::Option* add_cloth_option(CLI::App& command, JobArguments& job);

/// `--cloth`, `--spec` and `--set`.
void add_spec_options(CLI::App& command, JobArguments& job);

/// Those that choose the clips, frames and nodes, and how to work.
void add_bake_options(CLI::App& command, JobArguments& job);

/// Those that say how caches are stored.
void add_packing_options(CLI::App& command, JobArguments& job);

/// `--report`, `--junit`, `--summary` and `--depfile`, as keys of the spec.
void add_paperwork_options(CLI::App& command, JobArguments& job);

/// The first three, for a command that has no spec.
void add_paperwork_options(CLI::App& command, Paperwork& paperwork);

/// `--bones`, which is returned, and its companions.
CLI::Option* add_bone_options(CLI::App& command, JobArguments& job);

}  // namespace clothbake
