#include "io/viewer/page_files.h"

#ifdef CLOTHBAKE_PAGE
asm(".pushsection .rodata\n"
    "clothbake_page_script:\n"
    ".incbin \"" CLOTHBAKE_PAGE
    ".js\"\n"
    ".byte 0\n"
    "clothbake_page_style:\n"
    ".incbin \"" CLOTHBAKE_PAGE
    ".css\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" const char clothbake_page_script;
extern "C" const char clothbake_page_style;
#endif

clothbake::PageFiles clothbake::page_files() {
#ifdef CLOTHBAKE_PAGE
  return {&clothbake_page_style, &clothbake_page_script};
#else
  return {};
#endif
}
