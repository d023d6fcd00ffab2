// Builds a glTF's data in memory, for documents that are made or changed before any is written.
#pragma once

#include "io/gltf/write/assembler.h"

namespace clothbake::gltf {

class MemoryAssembler : public Assembler {
 public:
  std::size_t append(ByteView bytes) override {
    const std::size_t start = buffer_.size();
    buffer_.append(bytes).resize((buffer_.size() + 3) / 4 * 4);
    return start;
  }

  Bytes take_buffer() { return std::move(buffer_); }

 private:
  Bytes buffer_;
};

}  // namespace clothbake::gltf
