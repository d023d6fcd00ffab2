#include "io/gltf/own_work.h"

#include "io/files/input.h"
#include "io/limits.h"

namespace clothbake::gltf {

bool is_own_work(const Path& path) try {
  return read_file(path, kLargestModel).find(R"("generator":"clothbake )") != Bytes::npos;
} catch (const Error&) {
  return false;
}

}  // namespace clothbake::gltf
