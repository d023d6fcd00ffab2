#pragma once

#include "io/fbx/records.h"

namespace clothbake::fbx {

/// Parses the binary form.
Record parse_binary(ByteView file);

}  // namespace clothbake::fbx
