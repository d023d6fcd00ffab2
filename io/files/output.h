// Writes output files atomically, so that a failure leaves what was at their paths as it was.
#pragma once

#include <span>
#include <vector>

#include "io/platform/bytes.h"
#include "io/platform/descriptor.h"
#include "io/platform/mapping.h"

namespace clothbake {

/// A file that is written under a temporary name beside its path. What was at the path stays
/// untouched until `publish`; without that call, nothing is left behind.
class OutputFile {
 public:
  explicit OutputFile(Path path);
  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void write(ByteView bytes);

  /// Replaces bytes that were written earlier.
  void overwrite(std::size_t offset, ByteView bytes);

  /// Appends all that was written to `other`, which thus serves as a spool file.
  void write_from(OutputFile& other);

  /// Reads back what was written from `offset` on. The file must still be open.
  void read(std::size_t offset, void* memory, std::size_t size);

  /// Maps all that was written. It may be called at any time before the file is published.
  Mapping map();

  /// Ends the writing, and reports any error that the system had held back.
  void close();

  /// Puts the closed file in place.
  void publish();

  /// Puts files that belong together in place, in order. The old files are moved away first, so
  /// new ones never stand beside old ones, even if the process is killed meanwhile.
  static void publish_together(std::span<OutputFile> files);

 private:
  void flush();

  Path path_;
  Path target_;     ///< `path_` with symbolic links followed.
  Path temporary_;  ///< Empty once there is nothing to remove.
  Descriptor file_;
  Bytes pending_;
  std::size_t size_ = 0;
};

/// Closes `file`, and returns it as a list of one.
std::vector<OutputFile> closed(OutputFile file);

OutputFile closed_file(const Path& path, ByteView content);

/// Returns the absolute path with its symbolic links followed, whether or not the file exists yet.
Path final_path(const Path& path);

/// Creates the folder and those above it, unless it exists.
void make_folder(const Path& folder);

/// Refuses outputs that cannot be written, that name one file twice, or that would replace one of
/// the `inputs`. It is quick, and so worth calling before long work.
void check_outputs(std::span<const Path> outputs, std::span<const Path> inputs);

/// Returns whether `name` is `-`, or one of the system's names for the standard output.
bool is_standard_output(std::string_view name);

void write_standard_output(ByteView bytes);

}  // namespace clothbake
