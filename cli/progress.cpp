#include "cli/progress.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/log.h"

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

Progress::Progress(double total) : total_(total), is_wanted_(log_is_live()) {}

void Progress::advance(double amount) {
  done_ += amount;
  if (!is_wanted_) return;
  const double seconds = seconds_since(start_);
  if (seconds < next_draw_) return;
  next_draw_ = seconds + kSecondsBetweenDraws;
  const std::string line = kEraseLine + progress_line(std::min(done_ / total_, 1.0), seconds);
  is_drawn_ = std::fputs(line.c_str(), stderr) != EOF;
}

void Progress::clear() {
  if (is_drawn_) is_drawn_ = std::fputs(kEraseLine, stderr) == EOF;
}

}  // namespace clothbake
