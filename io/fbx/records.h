// The lowest layer of the FBX reader: the tree of records that both binary and ASCII files parse
// to. Everything here points into the file's bytes, and arrays are decoded only on request.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/numbers.h"
#include "io/files/size_limits.h"
#include "io/platform/bytes.h"

namespace clothbake::fbx {

/// One value of a record: a number, a string or an array.
struct Field {
  double number = 0.0;
  /// `number` as an integer, where it is one. Ids and times need all 64 bits.
  std::int64_t whole = 0;
  ByteView bytes;         ///< A string, or an array as it is stored.
  std::size_t count = 0;  ///< The number of elements in an array.
  char element = 0;  ///< An array's element type: the binary form's type letter, or `kWrittenOut`.
  bool is_deflated = false;
  bool is_big_endian = false;  ///< Of an array's elements.
};

/// The `Field::element` of an array in an ASCII file.
constexpr char kWrittenOut = 'a';

struct Record {
  std::string_view name;
  std::vector<Field> fields;
  std::vector<Record> children;
};

constexpr std::size_t kDeepestRecord = 64;
constexpr std::size_t kMostRecordsAndFields = 30'000'000;

inline bool is_binary(ByteView file) { return file.starts_with("Kaydara FBX Binary"); }

/// Returns whether the content looks like a binary or ASCII FBX file.
bool is_fbx(ByteView file);

/// Parses either form of FBX. Returns a nameless record whose children are the file's top level.
Record parse_records(ByteView file);

/// Returns the record's field at `index`, or an empty field if it is missing.
const Field& field(const Record& record, std::size_t index = 0);
/// Returns the record's first child called `name`, or an empty record if there is none.
const Record& child(const Record& record, std::string_view name);

/// Decodes the array in `record`. A number counts as finite only within the range of a float, or
/// below 2⁶² if `Number` is an integer. Any other is an error, or becomes 0 with
/// `NonFinite::kKeep`.
template <class Number>
std::vector<Number> array_in(const Record& record, Budget& budget,
                             NonFinite non_finite = NonFinite::kRefuse);

/// Returns the number at `offset` of `bytes`, which has it in either byte order.
template <class Number>
Number ordered_number_at(ByteView bytes, std::size_t offset, bool is_big_endian) {
  auto own = number_at<std::array<char, sizeof(Number)>>(bytes, offset);
  if (is_big_endian) std::reverse(own.begin(), own.end());
  return std::bit_cast<Number>(own);
}

/// Throws an input error that says the file is damaged at byte `offset`, or is cut off.
[[noreturn]] void refuse_damage(ByteView file, std::size_t offset);

}  // namespace clothbake::fbx
