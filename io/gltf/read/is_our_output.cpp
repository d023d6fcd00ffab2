#include "io/gltf/read/is_our_output.h"

#include "io/files/input.h"
#include "io/files/size_limits.h"

namespace clothbake::gltf {

bool is_our_output(const Path& path) try {
  return read_file(path, kLargestModel).find(R"("generator":"clothbake )") != Bytes::npos;
} catch (const Error&) {
  return false;
}

}  // namespace clothbake::gltf
