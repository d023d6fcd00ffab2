#pragma once

#include <bit>
#include <cstring>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>

namespace clothbake {

static_assert(std::endian::native == std::endian::little,
              "numbers go to and from files as they are");

using Path = std::filesystem::path;
using Bytes = std::string;
using ByteView = std::string_view;

/// The memory of a contiguous range of numbers or vectors.
template <class Range>
ByteView bytes_of(const Range& values) {
  return {static_cast<const char*>(static_cast<const void*>(std::data(values))),
          std::size(values) * sizeof(*std::data(values))};
}

/// The same bytes as C libraries take them.
inline const unsigned char* unsigned_data(ByteView bytes) {
  return static_cast<const unsigned char*>(static_cast<const void*>(bytes.data()));
}

inline unsigned char* unsigned_data(Bytes& bytes) {
  return static_cast<unsigned char*>(static_cast<void*>(bytes.data()));
}

/// The number at `offset`, which need not be aligned but must leave room for it.
template <class Number>
Number number_at(ByteView bytes, std::size_t offset) {
  Number number{};
  std::memcpy(static_cast<void*>(&number), &bytes[offset], sizeof(number));
  return number;
}

}  // namespace clothbake
