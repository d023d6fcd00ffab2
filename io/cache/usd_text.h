// Formats strings, prim names and arrays in .usda syntax for the USD writer, and parses the arrays
// back so that the file can be verified.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/base/vectors.h"
#include "io/platform/bytes.h"

namespace clothbake::usd {

/// Returns `text` as a quoted and escaped string literal.
std::string literal(std::string_view text);

/// Returns a valid prim name that resembles `name` and is not in `taken`, and adds it to `taken`.
std::string identifier(std::string_view name, std::set<std::string>& taken);

/// Formats numbers in brackets, in tuples of `channels` if that is more than 1. With a `step` above
/// 0, they are rounded to the coarsest power of ten that exceeds neither the step nor 1.
std::string array(std::span<const float> values, std::size_t channels, double step = 0.0);
std::string array(std::span<const Vec3> vectors, double step = 0.0);
std::string array(std::span<const Index> indices);

/// Returns the array text of each time sample, in file order, from every block whose first line is
/// `opening`. The results point into `file`.
std::vector<ByteView> samples_in(ByteView file, std::string_view opening);

/// Parses an array of 3D vectors into `vectors`. Returns false unless it has exactly that many.
bool parse_vectors(ByteView text, std::span<Vec3> vectors);

}  // namespace clothbake::usd
