// The quality thresholds that a spec's [check] table can set. io/report/report.h evaluates them.
#pragma once

#include <array>
#include <map>
#include <string>

namespace clothbake {

/// The unit of a threshold. `kShare` is a fraction, in which 1 is 100 %.
enum class Unit { kShare, kMetres, kBytes };

/// One kind of threshold, and where a report has the value to compare with it.
struct CheckKind {
  /// The key in [check].
  const char* key;
  Unit unit;
  /// The member of a garment's report entry that holds the metric; empty for the file size.
  const char* measure;
  /// The statistic within that member, such as "max"; empty for the file size.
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

/// The thresholds that a spec sets, by `CheckKind::key`.
using Checks = std::map<std::string, double, std::less<>>;

}  // namespace clothbake
