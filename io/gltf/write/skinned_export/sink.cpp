#include "io/gltf/write/skinned_export/sink.h"

#include <fmt/ranges.h>

#include <deque>

#include "core/base/names.h"
#include "core/skin/unskinner.h"
#include "io/gltf/write/cache_remarks.h"
#include "io/gltf/write/packing_goal.h"
#include "io/gltf/write/skinned_export/character_copy.h"
#include "io/gltf/write/skinned_export/clips.h"
#include "io/gltf/write/skinned_export/meshes.h"
#include "io/gltf/write/verify.h"

namespace clothbake::gltf {
namespace {

/// Metres. Used if no tolerance is set and a lossless mesh would need too many targets.
constexpr double kFallbackTolerance = 1e-3;
/// Metres. Up to this much may be lost to a singular skin matrix without a warning.
constexpr double kUnseenLoss = 1e-5;
/// The most skinning distortion that the tolerance for normals is tightened to make up for.
constexpr float kWorstDistortion = 4.0F;

/// Returns the mesh nodes that the file's own skinning would not put where the bake does.
std::vector<Index> changed_nodes(const ExportContext& context) {
  std::vector<Index> nodes;
  for (const Index index : context.nodes) {
    const Node& node = context.scene.nodes[index];
    const bool has_profile = node.skin != context.source.scene.nodes[index].skin;
    if (has_profile && is_refined(context, index)) {
      fail(Fault::kUsage,
           "--keep-skin cannot write mesh {}, which has both a profile and refine; leave one out",
           in_quotes(node.name));
    }
    if (shows_cloth(context, index) || has_profile || node.method != SkinMethod::kLinear ||
        !mesh_of(context.scene, index).rest_weights.empty()) {
      nodes.push_back(index);
    }
  }
  return nodes;
}

/// The target count or the tolerance, either of which would let all the failing meshes fit.
struct Shortfall {
  Index node = kNoIndex;  ///< One failing mesh; kNoIndex if all fit.
  std::size_t targets = 0;
  double tolerance = 0.0;  ///< In the scene's units.
};

class KeptSkinSink : public FileSink {
 public:
  KeptSkinSink(const ExportContext& context, Warnings& warnings)
      : context_(context),
        warnings_(warnings),
        layout_(layout_of(context.scene, changed_nodes(context), detail_of(context))),
        in_world_(context.path, layout_),
        unskinned_(context.path, layout_),
        document_(kept_document(context)),
        builder_(context.path),
        row_(layout_.width),
        tolerance_(tolerance_of(context)) {
    for (const Index node : layout_.nodes) {
      unskinners_.emplace_back(context.source.scene, node, kept_mesh(context, node));
    }
    begin_character(context, *document_, builder_, warnings);
    warn_of_lost_cloth(context, clips_with_earlier_bones(context), warnings);
  }

  [[nodiscard]] Detail detail() const override { return detail_of(context_); }

  [[nodiscard]] bool reads(Index node) const override {
    return std::ranges::count(layout_.nodes, node) > 0;
  }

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
      if (!context_.scene.avatar.springs.empty()) mark_baked_vertices(place);
    }
    unskinned_.append(row_);
  }

  std::vector<OutputFile> finish() override {
    const FrameSequence sequence = unskinned_.sequence(context_.takes);
    OffsetWriter offsets(builder_, true);
    std::map<Index, AddedTargets> added;
    NodeMapping node_mapping{.keeps_times = true};
    double loss = 0.0;
    std::size_t most_targets = 0;
    std::size_t most_on_a_mesh = 0;
    for (std::size_t place = 0; place < unskinners_.size(); ++place) {
      const Index node = layout_.nodes[place];
      const FrameSequence own = narrowed(sequence, segments_of(layout_, place));
      Morphs morphs = pack(place, own);
      most_targets = std::max(most_targets, morphs.targets.size());
      node_mapping.nodes.push_back({node});
      loss = std::max(loss, checked_loss(place));
      give_own_mesh(context_, node, builder_);
      if (morphs.targets.empty()) continue;
      most_on_a_mesh = std::max(
          most_on_a_mesh, morphs.targets.size() + context_.scene.nodes[node].morph_weights.size());
      append_targets(context_, node, own.segments, morphs, offsets, builder_);
      added[node] = {morphs.targets.size(), std::move(morphs.keys)};
    }
    if (shortfall_.node != kNoIndex) refuse();
    remark_on_saving(context_, most_targets, warnings_);
    remark_on_phones(context_, most_on_a_mesh, warnings_);
    end_character(context_, baked_vertices_, builder_.json());
    node_mapping.animations = write_clips_of(*document_, context_, added, {}, builder_);
    std::vector<OutputFile> files = builder_.finish();
    if (context_.packing.verifies || tolerance_ > 0) {
      verify_gltf(context_, files, node_mapping, in_world_, tolerance_ + loss, warnings_);
    }
    return files;
  }

 private:
  void mark_baked_vertices(std::size_t place) {
    const std::vector<Vec3>& skinned = unskinners_[place].mesh().shape.positions;
    std::vector<bool>& is_baked = baked_vertices_[layout_.nodes[place]];
    is_baked.resize(skinned.size(), false);
    for (std::size_t vertex = 0; vertex < skinned.size(); ++vertex) {
      if (local_.positions[vertex] != skinned[vertex]) is_baked[vertex] = true;
    }
  }

  double checked_loss(std::size_t place) {
    const double loss = unskinners_[place].loss();
    if (loss * context_.metres_per_unit <= kUnseenLoss) return loss;
    warnings_.add(
        "{} has vertices whose skin matrix cannot be inverted in some frames, as between bones "
        "that are turned half round or under one that is scaled to 0. They get only the part of "
        "their offset that the skin can show, and miss up to {:.1f} mm; fade the cloth out there, "
        "or bake without --keep-skin",
        mesh_in(context_, layout_.nodes[place]), 1000 * loss * context_.metres_per_unit);
    return loss;
  }

  /// Compresses one mesh's frames to morph targets. If they do not fit, returns none and updates
  /// `shortfall_`.
  Morphs pack(std::size_t place, const FrameSequence& sequence) {
    const Unskinner& unskinner = unskinners_[place];
    const CompressionOptions& packing = context_.packing;
    const std::size_t own = unskinner.mesh().morph_targets.size();
    const double gain = unskinner.gain() > 0 ? unskinner.gain() : 1.0;
    Row base(sequence.rows[0].size());
    gather(sequence.segments, unskinner.mesh().shape, {}, base);
    const auto plan = [&](double tolerance) {
      PackingGoal goal = packing_goal(context_, tolerance / gain);
      goal.margin.sine /= std::min(unskinner.distortion(), kWorstDistortion);
      goal.is_final = packing.tolerance || tolerance > 0;
      goal.loop_gap /= static_cast<float>(gain);
      goal.most_targets -= std::min(own, goal.most_targets);
      goal.size_of = [&](const Morphs& morphs) {
        return stored_size(sequence.segments, morphs, 0.0F, packing.uses_meshopt);
      };
      return plan_overlay(sequence, base, goal);
    };

    Overlay overlay = plan(tolerance_of(context_));
    const bool gives_way = !overlay.morphs && !packing.tolerance;
    const std::size_t lossless_targets = own + overlay.targets;
    if (gives_way) overlay = plan(tolerance_ = kFallbackTolerance / context_.metres_per_unit);
    if (!overlay.morphs) {
      shortfall_ = {std::min(shortfall_.node, layout_.nodes[place]),
                    std::max(shortfall_.targets, own + overlay.targets),
                    std::max(shortfall_.tolerance, overlay.distance * gain)};
      return {};
    }
    if (gives_way) {
      warnings_.add(
          "{} would need {} morph targets, and may have {}; so it is packed to within 1 mm. Say "
          "otherwise with --tolerance or --max-targets",
          mesh_in(context_, layout_.nodes[place]), lossless_targets, packing.max_targets);
    }
    return std::move(*overlay.morphs);
  }

  [[noreturn]] void refuse() const {
    const auto& [node, targets, tolerance] = shortfall_;
    const CompressionOptions& packing = context_.packing;
    const std::size_t own = context_.scene.nodes[node].morph_weights.size();
    std::vector<std::string> ways;
    if (std::isnormal(tolerance)) {
      ways.push_back("use --tolerance " +
                     as_tolerance(1.01 * tolerance * context_.metres_per_unit));
    }
    if (targets <= kMostTargets) {
      const bool is_past_engine = packing.is_at_engine_limit && targets > kPortableTargets;
      ways.push_back(fmt::format("use --max-targets {}{}", targets,
                                 is_past_engine ? " without --engine" : ""));
    }
    if (own < packing.max_targets) {
      ways.emplace_back(context_.takes.size() > 1 ? "put {clip} in the file's name"
                                                  : "lower --fps");
    }
    ways.emplace_back("or leave --keep-skin out");
    fail(Fault::kUsage, "{} cannot be within {:g} mm with {} morph targets{}; {}",
         mesh_in(context_, node), 1000 * tolerance_ * context_.metres_per_unit, packing.max_targets,
         own > 0 ? fmt::format(", since it has {} of its own", own) : "", fmt::join(ways, ", "));
  }

  ExportContext context_;
  Warnings& warnings_;
  Layout layout_;
  FrameSpool in_world_;
  FrameSpool unskinned_;
  std::shared_ptr<const Document> document_;
  Builder builder_;
  std::deque<Unskinner> unskinners_;
  BakedVertices baked_vertices_;  ///< Empty unless the character has springs.
  Shortfall shortfall_;
  Row row_;
  Shape local_;
  double tolerance_;  ///< The largest in use, in the scene's units.
};

}  // namespace

std::unique_ptr<FileSink> make_kept_skin_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<KeptSkinSink>(context, warnings);
}

}  // namespace clothbake::gltf
