// The limits of a spec's [check].
#pragma once

#include <array>
#include <map>
#include <string>

namespace clothbake {

enum class Unit { kShare, kMetres, kBytes };

struct CheckKind {
  const char* key;
  Unit unit;
  const char* measure;  ///< With `figure`, its place in a garment's part of a report.
  const char* figure;
};

inline constexpr std::array kCheckKinds{
    CheckKind{"max_stretch", Unit::kShare, "stretch", "max"},
    CheckKind{"max_mean_stretch", Unit::kShare, "stretch", "mean"},
    CheckKind{"max_penetration", Unit::kMetres, "penetration", "max"},
    CheckKind{"max_jitter", Unit::kMetres, "jitter", "max"},
    CheckKind{"max_loop_seam", Unit::kMetres, "loop_seam", "max"},
    CheckKind{"max_packing_error", Unit::kMetres, "packing_error", "max"},
    CheckKind{"max_bytes", Unit::kBytes, "", ""},
};

/// By key.
using Checks = std::map<std::string, double, std::less<>>;

}  // namespace clothbake
