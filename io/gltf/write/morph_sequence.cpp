#include "io/gltf/write/morph_sequence.h"

#include <numeric>

#include "core/base/names.h"
#include "core/pack/morph_chunks.h"
#include "io/gltf/write/cache_remarks.h"
#include "io/gltf/write/morph_file.h"
#include "io/gltf/write/packing_goal.h"

namespace clothbake::gltf {
namespace {

std::size_t cache_targets(const CompressionOptions& packing, const MorphFile& file) {
  const std::size_t most = std::min(packing.max_targets, packing.max_cache_targets);
  return most >= file.most_own_targets() + 2 ? most - file.most_own_targets() : most;
}

/// Gives each frame its own target as it comes.
class LosslessWriter {
 public:
  LosslessWriter(MorphFile& file, std::size_t most_targets) : file_(file) {
    std::vector<Index> frames(file.frame_refs().size());
    std::iota(frames.begin(), frames.end(), 0);
    copies_ = split_into_chunks(file.frame_refs(), frames, most_targets);
  }

  void write(Index frame, const Row& row) {
    // A frame on a chunk boundary ends one copy of the meshes and begins the next.
    while (copy_ < copies_.size() && copies_[copy_][keys_.size()] == frame) {
      if (keys_.empty()) file_.begin_copy(base_ = row, 0.0F);
      target_.frame = frame;
      target_.offsets.resize(row.size());
      std::ranges::transform(row, base_, target_.offsets.begin(), std::minus());
      file_.add_target(target_);
      keys_.push_back({frame, {{static_cast<Index>(keys_.size()), 1.0F}}});
      if (keys_.size() < copies_[copy_].size()) continue;
      file_.end_copy(std::exchange(keys_, {}));
      ++copy_;
    }
  }

 private:
  MorphFile& file_;
  std::vector<std::vector<Index>> copies_;
  std::size_t copy_ = 0;
  Row base_;
  Target target_;
  std::vector<WeightKey> keys_;
};

/// Writes the meshes that never move as static ones. A file must animate something, so at least one
/// mesh is always left animated.
void add_still_meshes(const FrameSequence& sequence, MorphFile& file) {
  const std::vector<bool> moves = moving_vectors(sequence, sequence.rows[0]);
  std::vector<bool> is_still(file.layout().nodes.size(), true);
  for (const Segment& segment : sequence.segments) {
    if (file.has_own_targets(segment.mesh)) is_still[segment.mesh] = false;
    for (std::size_t i = 0; i < segment.count; ++i) {
      if (moves[segment.first + i]) is_still[segment.mesh] = false;
    }
  }
  if (std::ranges::count(is_still, false) == 0) is_still[0] = false;
  for (std::size_t place = 0; place < is_still.size(); ++place) {
    if (is_still[place]) file.add_still_mesh(place, sequence.rows[0]);
  }
}

/// Compresses and writes the frames. All meshes are compressed together, so that they have the same
/// errors where they meet.
void write_packed(const ExportContext& context, const FrameSequence& sequence, MorphFile& file,
                  Warnings& warnings) {
  PackingGoal goal = packing_goal(context, tolerance_of(context));
  goal.most_targets = cache_targets(context.packing, file);
  goal.size_of = [&](const Morphs& morphs) {
    return stored_size(sequence.segments, morphs, morphs.unit, context.packing.uses_meshopt) +
           morphs.base.size() * sizeof(Vec3);
  };
  add_still_meshes(sequence, file);
  std::size_t targets = 0;
  for (const std::function<Morphs()>& make_copy : plan_copies(sequence, goal)) {
    Morphs morphs = make_copy();
    if (morphs.targets.empty()) morphs.targets.push_back({Row(morphs.base.size(), Vec3(0))});
    file.begin_copy(morphs.base, morphs.unit);
    for (const Target& target : morphs.targets) file.add_target(target);
    file.end_copy(morphs.keys);
    targets += morphs.targets.size();
  }
  remark_on_saving(context, targets, warnings);
}

class MorphSink : public FileSink {
 public:
  MorphSink(const ExportContext& context, Warnings& warnings)
      : context_(context),
        warnings_(warnings),
        is_still_model_(written_frames(context) == 1 && context.takes.front().clip == nullptr),
        file_(context, warnings) {
    if (needs_verifying(context.packing)) spool_.emplace(context.path, file_.layout());
    if (!is_lossy(context.packing)) lossless_.emplace(file_, cache_targets(context.packing, file_));
  }

  [[nodiscard]] Detail detail() const override { return detail_of(context_); }

  void write(const Frame& frame) override {
    file_.gather_frame(frame, row_);
    if (spool_) spool_->append(row_);
    if (is_still_model_) {
      for (std::size_t i = 0; i < frame.meshes.size(); ++i) file_.add_still_mesh(i, row_);
    } else if (lossless_) {
      lossless_->write(frames_++, row_);
    }
  }

  std::vector<OutputFile> finish() override {
    if (!lossless_ && !is_still_model_) {
      write_packed(context_, spool_->sequence(context_.takes), file_, warnings_);
    }
    std::vector<OutputFile> files = file_.finish();
    if (!file_.clips_can_blend()) remark_on_copies(context_, warnings_);
    if (const std::vector<std::string> lost = file_.lost_extensions(); !lost.empty()) {
      warnings_.note("{} leaves out the extensions {}; --keep-skin keeps them",
                     context_.path.string(), listed(lost));
    }
    remark_on_phones(context_, file_.most_targets(), warnings_);
    if (lossless_ && !context_.packing.uses_meshopt) {
      remark_on_body(context_, file_.layout(), warnings_);
    }
    if (spool_) {
      verify_gltf(context_, files, file_.node_mapping(), *spool_, tolerance_of(context_),
                  warnings_);
    }
    return files;
  }

 private:
  ExportContext context_;
  Warnings& warnings_;
  bool is_still_model_;  ///< A scene with no clip, baked for one frame.
  MorphFile file_;
  std::optional<FrameSpool> spool_;
  std::optional<LosslessWriter> lossless_;
  Row row_;
  Index frames_ = 0;
};

}  // namespace

std::unique_ptr<FileSink> make_morph_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<MorphSink>(context, warnings);
}

}  // namespace clothbake::gltf
