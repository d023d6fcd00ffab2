// Saves a draft as its spec and its paint file.
#pragma once

#include "io/editing/paint_file.h"

namespace clothbake {

/// Returns a hash of the spec and its paint file, as they are on disk.
std::string revision_on_disk(const Path& spec);

/// Saves `text`, which names its paint file by `paint_name`, and `content` unless that has no
/// layers. If the process is killed meanwhile, the spec on disk is the old one or the new one, and
/// the paint file that it names belongs to it.
void save_draft(const Path& spec, const std::string& text, const PaintContent& content);

}  // namespace clothbake
