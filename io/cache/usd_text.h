// Names and arrays as a .usda file has them.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/base/vectors.h"
#include "io/files/bytes.h"

namespace clothbake::usd {

/// `text` as a string literal.
std::string literal(std::string_view text);

/// A name for a prim that is like `name`, and not among those `taken`, which it joins.
std::string identifier(std::string_view name, std::set<std::string>& taken);

/// Numbers in brackets, in tuples of `channels` if that is more than 1. With a `step` above 0, they
/// are rounded to the coarsest power of ten that is no more than it.
std::string array(std::span<const float> values, std::size_t channels, double step = 0.0);
std::string array(std::span<const Vec3> vectors, double step = 0.0);
std::string array(std::span<const Index> indices);

/// The array of vectors on each line of each block that begins with `opening`, in order.
std::vector<ByteView> samples_in(ByteView file, std::string_view opening);

/// Reads such an array. False if it has not just as many.
bool parse_vectors(ByteView text, std::span<Vec3> vectors);

}  // namespace clothbake::usd
