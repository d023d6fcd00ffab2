#include "io/pictures/clip_sink.h"

#include <algorithm>

#include "core/draw/clip_picture.h"
#include "core/scene/levels.h"
#include "io/files/images.h"
#include "io/gltf/read/images.h"

namespace clothbake {
namespace {

/// Frames are limited because they stay in memory until the view that fits them all is known.
constexpr std::size_t kMostAnimationFrames = 150;
constexpr double kFastestAnimation =
    50.0;  ///< Frames a second; browsers slow down anything faster.

class PictureSink : public FileSink {
 public:
  PictureSink(const ExportContext& context, ClipPicture kind, Warnings& warnings)
      : file_(context.path),
        kind_(kind),
        shown_(finest_levels(context.scene, context.nodes)),
        looks_(gltf::read_looks(*context.source.document, context.scene, warnings)),
        film_{context.scene, looks_} {}

  [[nodiscard]] Detail detail() const override { return Detail::kShading; }

  void begin_take(const Take& take) override {
    const std::size_t count = written_frames(take);
    wanted_.assign(count, false);
    if (kind_ == ClipPicture::kContactSheet) {
      for (std::size_t i = 0; i < kSheetColumns; ++i) {
        wanted_[i * (count - 1) / (kSheetColumns - 1)] = true;
      }
    } else {
      const std::size_t stride =
          std::max((count - 1) / kMostAnimationFrames + 1,
                   static_cast<std::size_t>(std::ceil(take.fps / kFastestAnimation)));
      for (std::size_t i = 0; i < count; i += stride) wanted_[i] = true;
      seconds_ = static_cast<double>(stride) / take.fps;
    }
    is_one_pose_ = take.clip == nullptr && count == 1;
    next_ = 0;
    film_.title = take.name;
  }

  void write(const Frame& frame) override {
    if (wanted_[next_++]) {
      Still& still = film_.stills.emplace_back(Still{frame.time, {}, frame.capsules});
      for (const BakedMesh& mesh : frame.meshes) {
        if (std::ranges::count(shown_, mesh.node) > 0) {
          still.meshes.emplace_back(mesh.node, mesh.shape);
        }
      }
    }
    if (next_ < wanted_.size()) return;
    if (kind_ == ClipPicture::kContactSheet && is_one_pose_) {
      draw_animation(film_, [&](const Picture& picture) { sheets_ = picture; });
    } else if (kind_ == ClipPicture::kContactSheet) {
      append(sheets_, draw_contact_sheet(film_));
    } else {
      draw_animation(film_,
                     [&](const Picture& picture) { frames_.push_back(encode_png(picture)); });
    }
    film_.stills.clear();
  }

  std::vector<OutputFile> finish() override {
    file_.write(kind_ == ClipPicture::kContactSheet ? encode_png(sheets_)
                                                    : join_pngs(frames_, seconds_));
    return closed(std::move(file_));
  }

 private:
  OutputFile file_;
  ClipPicture kind_;
  std::vector<Index> shown_;
  Looks looks_;
  Film film_;
  std::vector<bool> wanted_;  ///< For each frame of the take, whether it is drawn.
  std::size_t next_ = 0;
  /// True for a static model, which is drawn once, larger, in place of a sheet.
  bool is_one_pose_ = false;
  Picture sheets_;
  std::vector<Bytes> frames_;
  double seconds_ = 0.0;  ///< How long each of `frames_` is shown.
};

}  // namespace

std::unique_ptr<FileSink> make_picture_sink(const ExportContext& context, ClipPicture kind,
                                            Warnings& warnings) {
  return std::make_unique<PictureSink>(context, kind, warnings);
}

}  // namespace clothbake
