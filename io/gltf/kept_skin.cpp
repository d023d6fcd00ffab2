#include "io/gltf/kept_skin.h"

#include <fmt/format.h>

#include <deque>

#include "core/base/names.h"
#include "core/pack/weight_track.h"
#include "core/skin/unskinner.h"
#include "io/gltf/copy_document.h"
#include "io/gltf/kept_clips.h"
#include "io/gltf/kept_meshes.h"
#include "io/gltf/packing_goal.h"
#include "io/gltf/replay.h"

namespace clothbake::gltf {
namespace {

constexpr double kFallbackTolerance = 1e-3;  ///< Metres, as is the next.
constexpr double kUnseenLoss = 1e-5;
constexpr float kWorstDistortion = 4.0F;  ///< That the margin for normals makes up for.

/// Those that the file's own skinning would not put where the bake does.
std::vector<Index> changed_nodes(const SinkRequest& request) {
  std::vector<Index> nodes;
  for (const Index index : request.nodes) {
    const Node& node = request.scene.nodes[index];
    const bool has_profile = node.skin != request.source.scene.nodes[index].skin;
    if (has_profile && is_refined(request, index)) {
      fail(Fault::kUsage,
           "--keep-skin cannot write mesh {}, which has both a profile and refine; leave one out",
           in_quotes(node.name));
    }
    if (shows_cloth(request, index) || has_profile || node.method != SkinMethod::kLinear ||
        !mesh_of(request.scene, index).rest_weights.empty()) {
      nodes.push_back(index);
    }
  }
  return nodes;
}

class KeptSkinSink : public FileSink {
 public:
  KeptSkinSink(const SinkRequest& request, Warnings& warnings)
      : request_(request),
        warnings_(warnings),
        layout_(layout_of(request.scene, changed_nodes(request), detail_of(request))),
        in_world_(request.path, layout_),
        unskinned_(request.path, layout_),
        builder_(request.path),
        row_(layout_.width),
        tolerance_(tolerance_of(request)) {
    const Scene& source = request.source.scene;
    for (const Index node : layout_.nodes) {
      unskinners_.emplace_back(source, node,
                               mesh_of(is_refined(request, node) ? request.scene : source, node));
    }
    copy_document(*request.source.document, Images::kEmbedded, builder_, warnings);
    if (request.packing.uses_meshopt) builder_.compress();
    if (std::ranges::any_of(request.takes, is_partial)) {
      warnings.note("{} keeps its clips whole; they have cloth only in the part that is baked",
                    request.path.string());
    }
  }

  [[nodiscard]] Detail detail() const override { return detail_of(request_); }

  void write(const Frame& frame) override {
    const auto shape_at = [&](std::size_t place) -> const Shape& {
      return std::ranges::find(frame.meshes, layout_.nodes[place], &BakedMesh::node)->shape;
    };
    for (std::size_t place = 0; place < unskinners_.size(); ++place) {
      gather(segments_of(layout_, place), shape_at(place), {}, row_);
    }
    in_world_.append(row_);
    for (std::size_t place = 0; place < unskinners_.size(); ++place) {
      unskinners_[place].run(*frame.pose, shape_at(place), detail(), local_);
      gather(segments_of(layout_, place), local_, {}, row_);
    }
    unskinned_.append(row_);
  }

  std::vector<OutputFile> finish() override {
    const Reel reel = unskinned_.reel(request_.takes);
    OffsetWriter offsets(builder_, true);
    std::map<Index, AddedTargets> added;
    Cast cast{.keeps_times = true};
    double loss = 0.0;
    for (std::size_t place = 0; place < unskinners_.size(); ++place) {
      const Index node = layout_.nodes[place];
      const Reel own = narrowed(reel, segments_of(layout_, place));
      Morphs morphs = pack(place, own);
      cast.nodes.push_back({node});
      loss = std::max(loss, checked_loss(place));
      give_own_mesh(request_, node, builder_);
      if (morphs.targets.empty()) continue;
      append_targets(request_, node, own.segments, morphs, offsets, builder_);
      added[node] = {morphs.targets.size(), std::move(morphs.keys)};
    }
    trim_meshes(request_, builder_.json());
    cast.animations = write_kept_clips(request_, added, builder_);
    std::vector<OutputFile> files = builder_.finish();
    if (request_.packing.verifies || tolerance_ > 0) {
      prove_gltf(request_, files, cast, in_world_, tolerance_ + loss, warnings_);
    }
    return files;
  }

 private:
  [[nodiscard]] std::string mesh_name(std::size_t place) const {
    return fmt::format("{}: mesh {}", request_.path.string(),
                       in_quotes(request_.scene.nodes[layout_.nodes[place]].name));
  }

  double checked_loss(std::size_t place) {
    const double loss = unskinners_[place].loss();
    if (loss * request_.metres_per_unit <= kUnseenLoss) return loss;
    warnings_.add(
        "{} has vertices whose skin matrix cannot be inverted in some frames, as between bones "
        "that "
        "are turned half round or scaled to 0. They get only the part of their offset that the "
        "skin "
        "can show, and miss up to {:.1f} mm; mend the weights, or bake without --keep-skin",
        mesh_name(place), 1000 * loss * request_.metres_per_unit);
    return loss;
  }

  Morphs pack(std::size_t place, const Reel& reel) {
    const Unskinner& unskinner = unskinners_[place];
    const Packing& packing = request_.packing;
    const std::size_t own = unskinner.mesh().morph_targets.size();
    const double gain = unskinner.gain() > 0 ? unskinner.gain() : 1.0;
    Row base(reel.rows[0].size());
    gather(reel.segments, unskinner.mesh().shape, {}, base);
    const auto plan = [&](double tolerance) {
      PackingGoal goal = packing_goal(request_, tolerance / gain);
      goal.margin.sine /= std::min(unskinner.distortion(), kWorstDistortion);
      goal.is_final = packing.tolerance || tolerance > 0;
      goal.loop_gap /= static_cast<float>(gain);
      goal.most_targets -= std::min(own, goal.most_targets);
      goal.size_of = [&](const Morphs& morphs) {
        return stored_size(reel.segments, morphs, 0.0F, packing.uses_meshopt);
      };
      return plan_overlay(reel, base, goal);
    };

    Overlay overlay = plan(tolerance_of(request_));
    const bool gives_way = !overlay.morphs && !packing.tolerance;
    const std::size_t lossless_targets = own + overlay.targets;
    if (gives_way) overlay = plan(tolerance_ = kFallbackTolerance / request_.metres_per_unit);
    if (!overlay.morphs) refuse(place, own + overlay.targets, overlay.distance * gain);
    if (gives_way) {
      warnings_.add(
          "{} would need {} morph targets, and may have {}; so it is packed to within 1 mm. Say "
          "otherwise with --tolerance or --max-targets",
          mesh_name(place), lossless_targets, packing.max_targets);
    }
    return std::move(*overlay.morphs);
  }

  /// Either `targets` or `tolerance`, in the scene's units, would do.
  [[noreturn]] void refuse(std::size_t place, std::size_t targets, double tolerance) const {
    std::vector<std::string> ways;
    if (std::isnormal(tolerance)) {
      ways.push_back("use --tolerance " +
                     as_tolerance(1.01 * tolerance * request_.metres_per_unit));
    }
    if (targets <= kMostTargets) ways.push_back(fmt::format("use --max-targets {}", targets));
    ways.emplace_back(request_.takes.size() > 1 ? "put {clip} in the file's name" : "lower --fps");
    fail(Fault::kUsage,
         "{} cannot be within {:g} mm with {} morph targets; {}, or leave --keep-skin out",
         mesh_name(place), 1000 * tolerance_ * request_.metres_per_unit,
         request_.packing.max_targets, fmt::join(ways, ", "));
  }

  SinkRequest request_;
  Warnings& warnings_;
  Layout layout_;
  Recording in_world_;
  Recording unskinned_;
  Builder builder_;
  std::deque<Unskinner> unskinners_;
  Row row_;
  Shape local_;
  double tolerance_;  ///< The largest in use, in the scene's units.
};

}  // namespace

std::unique_ptr<FileSink> make_kept_skin_sink(const SinkRequest& request, Warnings& warnings) {
  return std::make_unique<KeptSkinSink>(request, warnings);
}

}  // namespace clothbake::gltf
