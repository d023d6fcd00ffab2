// A packet is what the program and its page send each other: JSON, in which typed arrays stand as
// references into the bytes that follow it. It starts with the JSON's length, in four bytes.
#pragma once

#include <span>
#include <vector>

#include "io/files/json.h"
#include "io/platform/bytes.h"

namespace clothbake {

class PacketWriter {
 public:
  /// Adds the numbers of `values`, and returns the reference to put in the JSON. `type` names a
  /// JavaScript typed array, as "Float32" does.
  template <class Range>
  Json add(const char* type, const Range& values) {
    return add_bytes(type, bytes_of(values));
  }

  [[nodiscard]] Bytes finish(const Json& json) const;

 private:
  Json add_bytes(const char* type, ByteView bytes);

  Bytes arrays_;
};

class PacketReader {
 public:
  /// `bytes` must outlive the reader.
  explicit PacketReader(ByteView bytes);

  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] std::vector<float> floats(const Json& reference) const;

 private:
  Json json_;
  ByteView arrays_;
};

}  // namespace clothbake
