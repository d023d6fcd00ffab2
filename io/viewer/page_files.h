// The page's bundled style and script, which are built into the program.
#pragma once

namespace clothbake {

/// Both are null if the program was built without the page.
struct PageFiles {
  const char* style = nullptr;
  const char* script = nullptr;
};

PageFiles page_files();

}  // namespace clothbake
