#include "cli/progress.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace clothbake {
namespace {

constexpr std::size_t kWidth = 24;
constexpr double kSecondsBetweenDraws = 0.1;
constexpr const char* kEraseLine = "\r\x1B[K";

}  // namespace

std::string progress_line(double share, double seconds) {
  const std::string bar(static_cast<std::size_t>(share * kWidth), '#');
  std::string line = fmt::format("[{:-<{}}] {:3.0f}%", bar, kWidth, std::floor(100 * share));
  if (share <= 0) return line;
  const long left = std::lround(std::ceil(seconds * (1 - share) / share));
  return fmt::format("{}  {}:{:02} left", line, left / 60, left % 60);
}

void ProgressBar::show(double share) {
  const auto now = std::chrono::steady_clock::now();
  if (share <= 0) start_ = now;
  if (share <= 0 || share >= 1) return clear();
  const double seconds = std::chrono::duration<double>(now - start_).count();
  if (seconds < next_draw_) return;
  next_draw_ = seconds + kSecondsBetweenDraws;
  const std::string line = kEraseLine + progress_line(share, seconds);
  is_drawn_ = std::fputs(line.c_str(), stderr) != EOF;
}

void ProgressBar::clear() {
  if (is_drawn_) is_drawn_ = std::fputs(kEraseLine, stderr) == EOF;
}

}  // namespace clothbake
