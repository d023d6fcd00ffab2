// The types for paths and raw bytes, and views of numbers as bytes.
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

/// Returns the memory of a contiguous range of numbers or vectors.
template <class Range>
ByteView bytes_of(const Range& values) {
  return {static_cast<const char*>(static_cast<const void*>(std::data(values))),
          std::size(values) * sizeof(*std::data(values))};
}

/// Returns the bytes as the unsigned characters that C libraries take.
inline const unsigned char* unsigned_data(ByteView bytes) {
  return static_cast<const unsigned char*>(static_cast<const void*>(bytes.data()));
}

inline unsigned char* unsigned_data(Bytes& bytes) {
  return static_cast<unsigned char*>(static_cast<void*>(bytes.data()));
}

/// Returns the number at `offset`, which need not be aligned but must leave room for it.
template <class Number>
Number number_at(ByteView bytes, std::size_t offset) {
  Number number{};
  std::memcpy(static_cast<void*>(&number), &bytes[offset], sizeof(number));
  return number;
}

}  // namespace clothbake
