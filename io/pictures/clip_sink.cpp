#include "io/pictures/clip_sink.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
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

/// The most rows that libpng writes, and more clips than can ever fit in them.
constexpr std::size_t kMostSheetRows = 1'000'000;
constexpr std::size_t kMostSheetClips = 15'000;

class PictureSink : public FileSink {
 public:
  PictureSink(const ExportContext& context, ClipPicture kind, Warnings& warnings)
      : file_(context.path),
        kind_(kind),
        shown_(finest_levels(context.scene, context.nodes)),
        looks_(gltf::read_looks(*context.source.document, context.scene, warnings)),
        film_{.scene = context.scene, .looks = looks_, .settings = context.picture},
        distortion_(context.distortion) {
    const auto is_hidden = [&](Index node) { return context.scene.nodes[node].is_hidden; };
    if (!std::ranges::all_of(shown_, is_hidden)) std::erase_if(shown_, is_hidden);
    for (const Index node : context.cloth_nodes) {
      skinners_.try_emplace(node, context.scene, node, mesh_of(context.scene, node));
    }
    within(context.path.string(),
           [&] { require_at_most(context.takes.size(), kMostSheetClips, "clips"); });
    const PictureSettings& settings = film_.settings;
    if (!settings.focus.empty() && settings.focus != "cloth") {
      within("--focus", [&] { find_mesh_nodes(context.scene, std::array{settings.focus}); });
    }
    for (const Take& take : context.takes) {
      if (!settings.frame || *settings.frame < written_frames(take)) continue;
      fail(Fault::kUsage, "clip {} has no frame {}: its {} frames are counted from 0",
           in_quotes(take.name), *settings.frame, written_frames(take));
    }
  }

  [[nodiscard]] Detail detail() const override { return Detail::kShading; }

  void begin_take(const Take& take) override {
    const std::size_t count = written_frames(take);
    wanted_.assign(count, false);
    if (const std::optional<std::size_t> frame = film_.settings.frame) {
      wanted_[*frame] = true;
    } else if (film_.settings.shows_worst_frame) {
      worst_ = -1;
    } else if (kind_ == ClipPicture::kContactSheet) {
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
    film_.title = clip_ = take.name;
  }

  void write(const Frame& frame) override {
    const bool is_one_frame = film_.settings.frame || film_.settings.shows_worst_frame;
    if (film_.settings.shows_worst_frame && distortion_() > worst_) {
      worst_ = distortion_();
      film_.stills.clear();
      wanted_[next_] = true;
    }
    if (wanted_[next_]) {
      film_.stills.push_back(still_of(frame));
      if (is_one_frame) film_.title = fmt::format("{}, frame {}", clip_, next_);
    }
    if (++next_ < wanted_.size()) return;
    if (kind_ == ClipPicture::kContactSheet && is_one_frame) {
      append(sheets_, draw_one_frame(film_));
    } else if (kind_ == ClipPicture::kContactSheet && is_one_pose_) {
      draw_animation(film_, [&](const Picture& picture) { sheets_ = picture; });
    } else if (kind_ == ClipPicture::kContactSheet) {
      append(sheets_, draw_contact_sheet(film_));
    } else {
      draw_animation(film_,
                     [&](const Picture& picture) { frames_.push_back(encode_png(picture)); });
    }
    film_.stills.clear();
    within(file_.path().string(), [&] {
      require_at_most(static_cast<std::size_t>(sheets_.height), kMostSheetRows, "or more rows");
    });
  }

  std::vector<OutputFile> finish() override {
    file_.write(kind_ == ClipPicture::kContactSheet ? encode_png(sheets_)
                                                    : join_pngs(frames_, seconds_));
    return closed(std::move(file_));
  }

 private:
  [[nodiscard]] Still still_of(const Frame& frame) const {
    Still still{frame.time, {}, frame.capsules};
    for (const BakedMesh& mesh : frame.meshes) {
      if (std::ranges::count(shown_, mesh.node) == 0) continue;
      still.meshes.emplace_back(mesh.node, mesh.shape);
      const auto skinner = skinners_.find(mesh.node);
      if (skinner == skinners_.end()) continue;
      skinner->second.run(skinner->second.posture(*frame.pose), Detail::kShading,
                          still.skinned[mesh.node]);
    }
    return still;
  }

  OutputFile file_;
  ClipPicture kind_;
  std::vector<Index> shown_;
  Looks looks_;
  Film film_;
  std::function<double()> distortion_;
  std::map<Index, Skinner> skinners_;  ///< For the nodes that have cloth.
  std::string clip_;
  double worst_ = 0.0;        ///< The greatest distortion so far in the take.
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
