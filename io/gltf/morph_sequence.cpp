#include "io/gltf/morph_sequence.h"

#include <numeric>

#include "core/pack/copies.h"
#include "io/gltf/morph_file.h"
#include "io/gltf/packing_goal.h"

namespace clothbake::gltf {
namespace {

/// Gives each frame its own target as it comes.
class LosslessWriter {
 public:
  LosslessWriter(MorphFile& file, std::size_t most_targets) : file_(file) {
    std::vector<Index> frames(file.cues().size());
    std::iota(frames.begin(), frames.end(), 0);
    copies_ = cut_into_copies(file.cues(), frames, most_targets);
  }

  void write(Index frame, const Row& row) {
    // A frame at a cut ends one copy and begins the next.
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

/// A file must animate something, so one mesh is always left to the copies.
void add_still_meshes(const Reel& reel, MorphFile& file) {
  const std::vector<bool> moves = moving_vectors(reel, reel.rows[0]);
  std::vector<bool> is_still(file.layout().nodes.size(), true);
  for (const Segment& segment : reel.segments) {
    for (std::size_t i = 0; i < segment.count; ++i) {
      if (moves[segment.first + i]) is_still[segment.mesh] = false;
    }
  }
  if (std::ranges::count(is_still, false) == 0) is_still[0] = false;
  for (std::size_t place = 0; place < is_still.size(); ++place) {
    if (is_still[place]) file.add_still_mesh(place, reel.rows[0]);
  }
}

/// All meshes are packed as one, so that where they meet they have the same errors.
void write_packed(const SinkRequest& request, const Reel& reel, MorphFile& file,
                  Warnings& warnings) {
  PackingGoal goal = packing_goal(request, tolerance_of(request));
  goal.size_of = [&](const Morphs& morphs) {
    return stored_size(reel.segments, morphs, morphs.unit, request.packing.uses_meshopt) +
           morphs.base.size() * sizeof(Vec3);
  };
  add_still_meshes(reel, file);
  std::size_t targets = 0;
  for (const std::function<Morphs()>& make_copy : plan_copies(reel, goal)) {
    Morphs morphs = make_copy();
    if (morphs.targets.empty()) morphs.targets.push_back({Row(morphs.base.size(), Vec3(0))});
    file.begin_copy(morphs.base, morphs.unit);
    for (const Target& target : morphs.targets) file.add_target(target);
    file.end_copy(morphs.keys);
    targets += morphs.targets.size();
  }
  remark_on_saving(request, targets, warnings);
}

class MorphSink : public FileSink {
 public:
  MorphSink(const SinkRequest& request, Warnings& warnings)
      : request_(request),
        warnings_(warnings),
        is_still_model_(written_frames(request) == 1 && request.takes.front().clip == nullptr),
        file_(request, warnings) {
    if (needs_proof(request.packing)) recording_.emplace(request.path, file_.layout());
    if (!is_lossy(request.packing)) lossless_.emplace(file_, request.packing.max_targets);
  }

  [[nodiscard]] Detail detail() const override { return detail_of(request_); }

  void write(const Frame& frame) override {
    file_.gather_frame(frame, row_);
    if (recording_) recording_->append(row_);
    if (is_still_model_) {
      for (std::size_t i = 0; i < frame.meshes.size(); ++i) file_.add_still_mesh(i, row_);
    } else if (lossless_) {
      lossless_->write(frames_++, row_);
    }
  }

  std::vector<OutputFile> finish() override {
    if (!lossless_ && !is_still_model_) {
      write_packed(request_, recording_->reel(request_.takes), file_, warnings_);
    }
    std::vector<OutputFile> files = file_.finish();
    if (recording_) {
      prove_gltf(request_, files, file_.cast(), *recording_, tolerance_of(request_), warnings_);
    }
    return files;
  }

 private:
  SinkRequest request_;
  Warnings& warnings_;
  bool is_still_model_;  ///< A scene with no clip, baked for one frame.
  MorphFile file_;
  std::optional<Recording> recording_;
  std::optional<LosslessWriter> lossless_;
  Row row_;
  Index frames_ = 0;
};

}  // namespace

std::unique_ptr<FileSink> make_morph_sink(const SinkRequest& request, Warnings& warnings) {
  return std::make_unique<MorphSink>(request, warnings);
}

}  // namespace clothbake::gltf
