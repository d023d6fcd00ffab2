// The tree of records that an FBX file is, in its binary form and as text. Everything here points
// into the file's bytes, and arrays are decoded only on request.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/numbers.h"
#include "io/files/bytes.h"
#include "io/limits.h"

namespace clothbake::fbx {

/// A number, a text or an array.
struct Field {
  double number = 0.0;
  std::int64_t whole = 0;  ///< The same number, where it is whole. Ids and times need all 64 bits.
  ByteView bytes;          ///< A text, or an array as it is stored.
  std::size_t count = 0;   ///< An array's elements.
  char element = 0;        ///< Their type: the binary form's letter, or `kWrittenOut`.
  bool is_deflated = false;
};

constexpr char kWrittenOut = 'a';

struct Record {
  std::string_view name;
  std::vector<Field> fields;
  std::vector<Record> children;
};

constexpr std::size_t kDeepestRecord = 64;
constexpr std::size_t kMostRecordsAndFields = 30'000'000;

inline bool is_binary(ByteView file) { return file.starts_with("Kaydara FBX Binary"); }

bool is_fbx(ByteView file);

/// A record with no name, whose children are the file's top level.
Record parse_records(ByteView file);

/// An empty field or record stands in for one that is missing.
const Field& field(const Record& record, std::size_t index = 0);
const Record& child(const Record& record, std::string_view name);

/// The array in `record`. Only numbers within the range of a float count as finite, and whole ones
/// below 2⁶². Others that are kept become 0.
template <class Number>
std::vector<Number> array_in(const Record& record, Budget& budget,
                             NonFinite non_finite = NonFinite::kRefuse);

/// Refuses the file for a fault at `offset`.
[[noreturn]] void refuse_damage(ByteView file, std::size_t offset);

}  // namespace clothbake::fbx
