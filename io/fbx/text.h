// Parses ASCII FBX into the record tree of records.h.
#pragma once

#include "io/fbx/records.h"

namespace clothbake::fbx {

/// Parses `Name: field, field { children }` records, with arrays as `*3 { a: 1,2,3 }`. Returns a
/// nameless root record, which points into `file`.
Record parse_text(ByteView file);

}  // namespace clothbake::fbx
