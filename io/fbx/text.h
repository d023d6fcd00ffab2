#pragma once

#include "io/fbx/records.h"

namespace clothbake::fbx {

/// Parses the ASCII form: `Name: field, field { children }`, with arrays as `*3 { a: 1,2,3 }`.
Record parse_text(ByteView file);

}  // namespace clothbake::fbx
