// Works out which files a bake writes, and which takes go into each.
#pragma once

#include <span>
#include <vector>

#include "core/frames/takes.h"
#include "io/formats/writer_registry.h"

namespace clothbake {

constexpr std::string_view kClipMark = "{clip}";

/// Returns `name` with `text` in place of each `mark`.
std::string with_mark_filled(std::string_view name, std::string_view mark, std::string_view text);

/// A file to write, and the takes that go into it.
struct Output {
  Path path;
  const Format* format;
  std::span<const Take> takes;
};

/// Adds the files that `names` stand for: one for each take where a name has `{clip}`.
void add_outputs(std::span<const Path> names, Purpose purpose, std::span<const Take> takes,
                 std::vector<Output>& outputs);

}  // namespace clothbake
