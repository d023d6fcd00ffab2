#pragma once

#include <span>
#include <vector>

#include "io/files/bytes.h"
#include "io/files/descriptor.h"
#include "io/files/mapping.h"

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

  /// Appends all that was written to `other`, which makes that one a spool.
  void write_from(OutputFile& other);

  /// Reads back what was written from `offset` on. The file must still be open.
  void read(std::size_t offset, void* memory, std::size_t size);

  /// All that was written, at any time before it is published.
  Mapping map();

  /// Ends the writing, and so brings any error in it to light.
  void close();

  /// Puts the closed file in place.
  void publish();

  /// The same for files that belong together, in order. Even if the process is killed meanwhile,
  /// new ones never stand beside old ones: those go first, from the last on.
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

/// `file`, closed, as the only one of a list.
std::vector<OutputFile> closed(OutputFile file);

OutputFile closed_file(const Path& path, ByteView content);

/// The file that `path` stands for, whether or not it exists yet.
Path final_path(const Path& path);

/// With the folders above it, unless it is there.
void make_folder(const Path& folder);

/// Refuses outputs that cannot be written, that name one file twice, or that would replace one of
/// the `inputs`. It is quick, and so worth calling before long work.
void check_outputs(std::span<const Path> outputs, std::span<const Path> inputs);

void write_standard_output(ByteView bytes);

}  // namespace clothbake
