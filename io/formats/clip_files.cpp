#include "io/formats/clip_files.h"

#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/retarget/fit_clips.h"
#include "core/retarget/node_constraints.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "io/formats/reader_registry.h"
#include "io/platform/text_encoding.h"

namespace clothbake {
namespace {

/// A clip that moves this many bones is taken to be of a whole body.
constexpr std::size_t kWholeBodyBones = 10;

/// Returns the nodes called `name`, or else those called so but for a prefix.
std::vector<Index> nodes_called(const Scene& scene, const std::string& name) {
  std::array<std::vector<Index>, 2> found;
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].name == name) found[0].push_back(node);
    if (bare_name(scene.nodes[node].name) == bare_name(name)) found[1].push_back(node);
  }
  return found[found[0].empty() ? 1 : 0];
}

/// Returns the pairs of the entries that name a bone on each side, and adds those entries to
/// `used`. A map may be written either way round.
BonePairs resolve_bone_map(std::span<const BoneMapEntry> entries, const Scene& source,
                           const Scene& character, std::set<const BoneMapEntry*>& used) {
  std::array<BonePairs, 2> pairs;
  std::array<std::set<const BoneMapEntry*>, 2> resolved;
  for (const BoneMapEntry& entry : entries) {
    for (std::size_t way = 0; way < 2; ++way) {
      const bool is_swapped = way == 1 && !entry.follows.empty();
      const std::vector<Index> twins =
          nodes_called(source, is_swapped ? entry.bone : entry.follows);
      if (twins.empty() && !entry.follows.empty()) continue;
      for (const Index node : nodes_called(character, is_swapped ? entry.follows : entry.bone)) {
        pairs[way][node] = entry.follows.empty() ? kNoIndex : twins.front();
        resolved[way].insert(&entry);
      }
    }
  }
  const std::size_t way = resolved[1].size() > resolved[0].size() ? 1 : 0;
  used.merge(resolved[way]);
  return pairs[way];
}

[[noreturn]] void refuse_entry(const BoneMapEntry& entry, const Scene& character,
                               std::span<const std::string> clip_bones) {
  if (nodes_called(character, entry.bone).empty()) {
    fail(Fault::kUsage, "{}: the character has no bone {}; {}", entry.place, in_quotes(entry.bone),
         suggestion(entry.bone, node_names(character, character.parents_first)));
  }
  fail(Fault::kUsage, "{}: the clips have no bone {}; {}", entry.place, in_quotes(entry.follows),
       suggestion(entry.follows, clip_bones));
}

FittedClips fit_file(const Path& path, const Scene& source, const RetargetSettings& settings,
                     Scene& character, Warnings& warnings) {
  Warnings own;
  FittedClips fitted =
      within(path.string(), [&] { return fit_clips(source, settings, character, own); });
  for (const std::string& note : own.take_notes()) warnings.note("{}: {}", path.string(), note);
  if (fitted.moving_bones >= kWholeBodyBones && 2 * fitted.unplayed_bones > fitted.moving_bones &&
      fitted.pairs.size() < kWholeBodyBones) {
    warnings.add(
        "{}: only {} of its {} moving bones match the character's, so most of its motion is lost; "
        "pair the bones with --bone-map{}",
        path.string(), fitted.moving_bones - fitted.unplayed_bones, fitted.moving_bones,
        settings.fits ? "" : ", or leave --retarget off out");
  }
  for (const Clip& clip : fitted.clips) {
    if (clip.motion_start == 0) continue;
    warnings.note("{}: its first frame is a calibration pose; leave that out with --start {:.2g}",
                  path.string(), clip.motion_start);
  }
  return fitted;
}

/// Every clip from Mixamo is called "mixamo.com", so clips that clash go by their files' names.
void rename_clashing(std::span<Clip> clips, std::span<const std::string> stems) {
  std::map<std::string, std::size_t> counts;
  for (const Clip& clip : clips) ++counts[clip.name];
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (counts[clips[i].name] == 1) continue;
    const bool is_alone = std::ranges::count(stems, stems[i]) == 1;
    clips[i].name = is_alone ? stems[i] : fmt::format("{}_{}", stems[i], clips[i].name);
  }
}

std::size_t humanoid_count(const Scene& scene) {
  return static_cast<std::size_t>(std::ranges::count_if(
      find_humanoids(scene), [](const Humanoid& each) { return !each.bones.empty(); }));
}

}  // namespace

std::vector<BoneMatch> take_clips_from(std::span<const Path> files, const ClipOptions& clip_options,
                                       const ReadOptions& options, Character& character,
                                       Warnings& warnings) {
  Scene& scene = character.scene;
  const std::size_t humanoids =
      clip_options.plays_together && files.size() > 1 ? humanoid_count(scene) : 0;
  std::vector<BoneMatch> matches;
  std::vector<Clip> clips;
  std::vector<std::string> stems;
  std::vector<std::string> clip_bones;
  std::set<const BoneMapEntry*> used;
  for (const Path& path : files) {
    const Character source = read_clip_file(path, options, warnings);
    std::ranges::copy(source.files, std::back_inserter(character.files));
    for (const Node& node : source.scene.nodes) clip_bones.push_back(node.name);
    RetargetSettings settings{clip_options.retargets,
                              resolve_bone_map(clip_options.bone_map, source.scene, scene, used)};
    for (const BoneMapEntry& entry : clip_options.bone_map) {
      if (&path == &files.back() && !used.contains(&entry)) refuse_entry(entry, scene, clip_bones);
    }
    if (humanoids > 1) settings.character = matches.size() % humanoids;
    FittedClips fitted = fit_file(path, source.scene, settings, scene, warnings);
    BoneMatch& match = matches.emplace_back(BoneMatch{path.string()});
    for (const auto& [node, twin] : fitted.pairs) {
      match.pairs.emplace_back(node, source.scene.nodes[twin].name);
    }
    std::ranges::move(fitted.clips, std::back_inserter(clips));
    stems.resize(clips.size(), as_utf8(path.stem().string()));
  }
  if (files.size() > 1) rename_clashing(clips, stems);
  scene.clips = std::move(clips);
  character.has_own_clips = false;
  bake_node_constraints(scene);
  return matches;
}

void join_clips(std::span<const std::string> wanted, Character& character) {
  Scene& scene = character.scene;
  if (scene.clips.empty()) return;
  std::vector<std::string> names(scene.clips.size());
  std::ranges::transform(scene.clips, names.begin(), &Clip::name);
  const std::vector<std::string> all{"*"};
  std::vector<const Clip*> chosen;
  for (const std::size_t clip : find_all_names(wanted.empty() ? all : wanted, names, "clip")) {
    chosen.push_back(&scene.clips[clip]);
  }
  scene.clips = {within("--together", [&] { return played_together(scene, chosen); })};
  character.has_own_clips = false;
}

}  // namespace clothbake
