#include "io/files/input_tracker.h"

#include <utility>

#include "io/files/patterns.h"

namespace clothbake {
namespace {

thread_local InputTracker* current_tracker = nullptr;

/// Removes each `.` from a path. `..` stays, since it may lead out of a symbolic link.
Path plain_path(const Path& path) {
  Path plain;
  for (const Path& part : path) {
    if (part != ".") plain /= part;
  }
  return plain;
}

}  // namespace

InputTracker::InputTracker() : outer_(std::exchange(current_tracker, this)) {}
InputTracker::~InputTracker() { current_tracker = outer_; }

void InputTracker::note_read(const Path& path, ByteView content) {
  if (current_tracker != nullptr) {
    current_tracker->files_.try_emplace(plain_path(path), fingerprint_of(content));
  }
}

void InputTracker::note_file(const Path& path) {
  if (current_tracker == nullptr || current_tracker->files_.contains(plain_path(path))) return;
  current_tracker->files_[plain_path(path)] = fingerprint_of_file(path);
  if (const std::optional<Path> namesake = find_in_any_case({}, plain_path(path))) {
    note_file(*namesake);
  }
}

}  // namespace clothbake
