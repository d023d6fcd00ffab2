// Includes Catch2, whose versions 2 and 3 have different headers and names.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>

namespace clothbake::test {
using Catch::Approx;

// NOLINTNEXTLINE(readability-identifier-naming): this is its name in version 2.
inline auto Contains(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }
}  // namespace clothbake::test
#else
#include <catch2/catch.hpp>

namespace clothbake::test {
using Catch::Contains;
}  // namespace clothbake::test
#endif
