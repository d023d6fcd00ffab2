// Parses binary FBX into the record tree of records.h.
#pragma once

#include "io/fbx/records.h"

namespace clothbake::fbx {

/// Returns a nameless root record whose children are the file's top level. It points into `file`.
Record parse_binary(ByteView file);

}  // namespace clothbake::fbx
