// The page that is built into the program. It is the editor, or else plays a bake that it holds.
#pragma once

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake {

/// Returns the page as HTML that needs no other file. With a `packet` of clips, it plays those.
/// Throws if the program was built without the page.
std::string page_html(ByteView packet = {});

/// Returns a sink that writes the page with its takes in it.
std::unique_ptr<FileSink> make_page_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake
