#include "io/gltf/write/skinned_export/bone_sink.h"

#include "core/base/names.h"
#include "core/decomposition/cloth_bones.h"
#include "io/gltf/write/skinned_export/bone_errors.h"
#include "io/gltf/write/skinned_export/character_copy.h"
#include "io/gltf/write/skinned_export/clips.h"
#include "io/gltf/write/skinned_export/meshes.h"
#include "io/gltf/write/skinned_export/sink.h"
#include "io/gltf/write/skinned_export/write_bones.h"
#include "io/gltf/write/verify.h"

namespace clothbake::gltf {
namespace {

/// The share of the tolerance that the fit may use. The rest is for rounding its keys.
constexpr double kFittedShare = 0.98;

Layout garment_layout(const ExportContext& context) {
  std::set<Index> nodes;
  for (const GarmentVertices& garment : context.garments) {
    for (const auto& [node, vertices] : garment.free) nodes.insert(node);
  }
  Layout layout{.nodes = {nodes.begin(), nodes.end()}};
  for (std::size_t i = 0; i < layout.nodes.size(); ++i) {
    add_segment(layout,
                {.mesh = i, .count = vertex_count(mesh_of(context.scene, layout.nodes[i]))});
  }
  return layout;
}

void remark_on_skinning(const ExportContext& context, Warnings& warnings) {
  for (const Index index : context.nodes) {
    const Node& node = context.scene.nodes[index];
    const Node& before = context.source.scene.nodes[index];
    if (node.skin != before.skin || node.method != before.method ||
        !mesh_of(context.scene, index).rest_weights.empty()) {
      warnings.add("{} loses its [[skin]] settings, which bones cannot carry; use --keep-skin",
                   mesh_in(context, index));
    } else if (node.method != SkinMethod::kLinear) {
      warnings.note("{} is written with linear skinning, since glTF has no other",
                    mesh_in(context, index));
    }
  }
}

class ClothBoneSink : public FileSink {
 public:
  ClothBoneSink(const ExportContext& context, Warnings& warnings)
      : context_(context),
        warnings_(warnings),
        spool_(context.path, garment_layout(context)),
        document_(kept_document(context)),
        builder_(context.path),
        rig_(linear_rig(context, nodes())) {
    remark_on_skinning(context, warnings);
    begin_character(context, *document_, builder_, warnings);
  }

  [[nodiscard]] bool reads(Index node) const override {
    return std::ranges::count(nodes(), node) > 0;
  }

  void write(const Frame& frame) override {
    for (const Index node : nodes()) {
      spool_.append(std::ranges::find(frame.meshes, node, &BakedMesh::node)->shape.positions);
    }
  }

  std::vector<OutputFile> finish() override {
    const FrameSequence sequence = spool_.sequence(context_.takes);
    std::vector<BakedClip> clips = baked_clips(sequence);
    add_earlier_clips(clips);
    std::vector<const Clip*> others = kept_clips(context_);
    std::erase_if(others, [&](const Clip* clip) {
      return std::ranges::count(clips, clip, &BakedClip::clip) > 0;
    });
    Scene fitted = rig_.scene;
    BoneTracks tracks;
    std::vector<std::size_t> counts;
    for (const GarmentVertices& garment : context_.garments) {
      const ClothBones bones(rig_.scene, garment, clips, others);
      const std::size_t before = fitted.nodes.size();
      Decomposition decomposition = bones.fit(bone_count(bones, garment));
      if (is_lossy(context_.packing)) decomposition.key_slack = 0;
      bones.add_to(decomposition, fitted, tracks);
      counts.push_back(fitted.nodes.size() - before);
    }

    std::vector<std::string> names;
    names.reserve(clips.size());
    for (const BakedClip& each : clips) {
      names.push_back(each.clip != nullptr ? each.clip->name : context_.takes.front().name);
    }
    write_cloth_bones(context_, rig_, fitted, nodes(), names, builder_);
    end_character(context_, baked_vertices(), builder_.json());
    const std::vector<std::size_t> animations = write_clips_of(
        *document_, context_, {},
        [&](const Clip* clip, Json& animation) {
          add_bone_channels(tracks[clip], builder_, animation);
        },
        builder_);
    std::vector<OutputFile> files = builder_.finish();
    const Scene played =
        within(context_.path.string() + ", when read back", [&] { return read_back(files); });
    for (std::size_t i = 0; i < counts.size(); ++i) {
      require_tolerance(measure_bones(context_, {played, animations, rig_.scene, clips}, i,
                                      counts[i], warnings_));
    }
    return files;
  }

 private:
  [[nodiscard]] std::span<const Index> nodes() const { return spool_.layout().nodes; }

  [[nodiscard]] std::vector<BakedClip> baked_clips(const FrameSequence& sequence) const {
    std::vector<BakedClip> clips;
    std::size_t first = 0;
    for (const Take& take : context_.takes) {
      const auto times = std::span(take.times).subspan(take.first_written);
      const auto positions = [this, &sequence, first](std::size_t frame, Index node) {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(nodes(), node) - nodes().begin());
        const auto own =
            part_of(sequence.rows[first + frame], segments_of(spool_.layout(), place)[0]);
        return std::vector(own.begin(), own.end());
      };
      clips.push_back({take.clip, {times.begin(), times.end()}, take.loops, positions});
      first += times.size();
    }
    return clips;
  }

  /// Adds the clips to which the input's own cloth bones gave cloth, so that the new ones keep it.
  void add_earlier_clips(std::vector<BakedClip>& clips) const {
    const Scene* earlier = context_.source.earlier_bones.scene.get();
    const std::vector<const Clip*> own = kept_clips(context_);
    const auto is_unchanged = [&](Index node) {
      return node < earlier->nodes.size() && earlier->nodes[node].mesh != kNoIndex &&
             !is_refined(context_, node);
    };
    std::vector<std::string> lost;
    for (const std::string& name : clips_with_earlier_bones(context_)) {
      const auto now = std::ranges::find(own, name, &Clip::name);
      const auto before = std::ranges::find(earlier->clips, name, &Clip::name);
      if (before == earlier->clips.end() || before->channels.empty()) continue;
      if (now == own.end() || !std::ranges::all_of(nodes(), is_unchanged)) {
        lost.push_back(name);
        continue;
      }
      const std::vector<float>& keys =
          std::ranges::max_element(before->channels, {}, [](const Channel& each) {
            return each.times.size();
          })->times;
      const std::vector<double> times(keys.begin(), keys.end());
      clips.push_back({*now, times, true, [=](std::size_t frame, Index node) {
                         const Skinner skinner(*earlier, node, mesh_of(*earlier, node));
                         Shape shape;
                         skinner.run(skinner.posture(pose_at(*earlier, &*before, times[frame])),
                                     Detail::kPositions, shape);
                         return shape.positions;
                       }});
    }
    warn_of_lost_cloth(context_, lost, warnings_);
  }

  [[nodiscard]] std::size_t bone_count(const ClothBones& bones,
                                       const GarmentVertices& garment) const {
    const std::size_t allowed = context_.packing.cloth_bones;
    if (!is_lossy(context_.packing)) return allowed;
    const auto [count, error] =
        fewest_bones(bones, kFittedShare * tolerance_of(context_), allowed, kMostClothBones);
    if (count && *count <= allowed) return *count;
    fail(Fault::kUsage,
         "{}: cloth {} cannot be within {:g} mm on {} bone(s); use {} or --tolerance {}",
         context_.path.string(), in_quotes(garment.name),
         1000 * tolerance_of(context_) * context_.metres_per_unit, allowed,
         count ? fmt::format("--cloth-bones {}", *count)
               : fmt::format("--keep-skin, since even {} bones are too few,", kMostClothBones),
         as_tolerance(1.001 * error / kFittedShare * context_.metres_per_unit));
  }

  void require_tolerance(double error) const {
    if (!is_lossy(context_.packing) || error <= context_.packing.tolerance) return;
    fail(Fault::kCheck,
         "{} would be off by {} when it is read back, which is past its tolerance; raise that, or "
         "use "
         "--keep-skin",
         context_.path.string(), as_tolerance(error));
  }

  [[nodiscard]] BakedVertices baked_vertices() const {
    BakedVertices baked;
    for (const GarmentVertices& garment : context_.garments) {
      for (const auto& [node, vertices] : garment.free) {
        baked[node].resize(vertex_count(mesh_of(context_.scene, node)), false);
        for (const Index vertex : vertices) baked[node][vertex] = true;
      }
    }
    return baked;
  }

  ExportContext context_;
  Warnings& warnings_;
  FrameSpool spool_;
  std::shared_ptr<const Document> document_;
  Builder builder_;
  LinearRig rig_;
};

}  // namespace

std::unique_ptr<FileSink> make_cloth_bone_sink(const ExportContext& context, Warnings& warnings) {
  if (context.garments.empty()) {
    warnings.note("there is no cloth, so --cloth-bones adds no bones; name a garment with --cloth");
    return make_kept_skin_sink(context, warnings);
  }
  return std::make_unique<ClothBoneSink>(context, warnings);
}

}  // namespace clothbake::gltf
