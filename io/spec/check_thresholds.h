// The quality thresholds that a spec's [check] table can set. io/report/report.h evaluates them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "core/analysis/look_metrics.h"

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

/// A limit on how the drawn mesh looks, compared with plain skinning.
struct LookCheck {
  const char* key;
  Unit unit;
  const char* figure;  ///< Its name under "look" in a report.
  LookFigure LookMetrics::*value;
  /// The limit that `look = true` sets. These were fitted to model-labelled pictures of garments.
  std::optional<double> usual_limit;
  const char* fault;   ///< What it means to fail, as a clause.
  const char* remedy;  ///< What to try then.
};

inline constexpr std::array kLookChecks{
    LookCheck{"max_drawn_stretch", Unit::kShare, "stretch_mean", &LookMetrics::stretch_mean, 0.045,
              "it is stretched all over", "raise stretching_stiffness, or lower max_distance"},
    LookCheck{"max_stretch_p99", Unit::kShare, "stretch_p99", &LookMetrics::stretch_p99, 0.35,
              "parts of it are overstretched",
              "lower max_distance there, or set collide = \"none\""},
    LookCheck{"max_creased", Unit::kShare, "creased", &LookMetrics::creased, 0.06, "it crumples",
              "raise bending_stiffness or follow"},
    LookCheck{"max_added_crossing", Unit::kShare, "body_crossing", &LookMetrics::body_crossing,
              0.03, "it passes through the body",
              "set collide = \"body\", or lower collision_sphere_distance"},
    LookCheck{"max_added_crossing", Unit::kShare, "self_crossing", &LookMetrics::self_crossing,
              0.06, "it passes through itself", "set self_collision = true, or raise follow"},
    LookCheck{"min_swing", Unit::kShare, "swing", &LookMetrics::swing, 0.002, "it hardly swings",
              "raise max_distance, or lower follow"},
    LookCheck{"max_offset", Unit::kMetres, "offset", &LookMetrics::offset, std::nullopt,
              "it strays far from the skin", "lower max_distance"},
};

}  // namespace clothbake
