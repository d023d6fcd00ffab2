// What `clothbake edit` does for its page. The page holds the draft and sends it with each request,
// so nothing is lost with this process.
#pragma once

#include <mutex>

#include "io/editing/open_draft.h"
#include "io/editing/paint_file.h"

namespace clothbake {

/// Answers the page's requests, each a packet, with packets. Any thread may call it.
class EditSession {
 public:
  /// Reads the character and the spec, and throws if they cannot be edited. Without a spec in
  /// `request`, it takes the input's name with `.toml`.
  EditSession(JobRequest request, Diagnostics& diagnostics);

  [[nodiscard]] const Path& spec_path() const { return path_; }

  /// Answers the request called `name`; the private functions below have those names. A request
  /// that needs the character first cancels the bake that is running, which then throws
  /// `Cancelled`.
  Bytes answer(const std::string& name, ByteView request);

 private:
  /// Returns the character and the draft on disk. It reads them again if they have changed, unless
  /// the page has unsaved work for the character as it was.
  Json open(const PacketReader& request, PacketWriter& reply);
  /// Adds a "cloth" to the draft's text and applies "changes" to it, and evaluates the result.
  Json edit(const PacketReader& request, PacketWriter& reply);
  /// Bakes the draft's "clip".
  Json bake(const PacketReader& request, PacketWriter& reply);
  /// Saves the draft, unless the files on disk are no longer of the request's "revision".
  Json save(const PacketReader& request);

  void load(Diagnostics& diagnostics);
  /// Returns the attributes that the paint file is to have for the job's present spec.
  [[nodiscard]] std::set<std::string> kept_attributes() const;
  /// Makes `draft` the job's spec, and returns its paint.
  PaintContent adopt(const Draft& draft);
  std::string set_up(const PacketReader& request, Warnings& warnings) const;

  JobRequest request_;
  Path path_;
  int threads_ = 1;
  std::unique_ptr<OpenDraft> open_;
  std::string loaded_character_;  ///< The revision of the character's files when they were read.
  std::string loaded_maps_;       ///< The same for the files that the maps read.
  std::mutex working_;            ///< Guards all of the above.

  std::mutex stopping_;
  std::shared_ptr<std::atomic<bool>> stop_bake_;  ///< Of the latest bake.
};

}  // namespace clothbake
