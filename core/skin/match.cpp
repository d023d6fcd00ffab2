#include "core/skin/match.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "core/scene/tree.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// Size ratios below this come from proportions or pose, and not from units.
constexpr double kLargestLikeness = 3.0;

constexpr std::size_t kMostListed = 100;

double size_of(const Matrix& matrix) {
  return glm::length(matrix[0]) + glm::length(matrix[1]) + glm::length(matrix[2]);
}

/// Finds the ratios of scales and units. Returns whether the bones have the same axes.
bool compare_stored_poses(const Scene& source, const Scene& character, Match& match) {
  const std::vector<Matrix> ours = stored_pose(character).world;
  const std::vector<Matrix> theirs = stored_pose(source).world;
  const std::vector<bool> is_joint = joint_flags(character);
  std::vector<float> ratios;
  std::vector<float> alignments;
  for (const Index node : character.parents_first) {
    const Index twin = match.twins[node];
    if (twin == kNoIndex) continue;
    const Index parent = real_parent(character, node);
    const Index above = parent == kNoIndex ? kNoIndex : match.twins[parent];
    // A bone may be stored in mid-squash, so only the topmost bones give evidence of units.
    const bool is_below_bone = above != kNoIndex && above == real_parent(source, twin);
    const double scale = scale_ratio(ours[node], theirs[twin]);
    match.scales[node] = is_below_bone && is_joint[parent] ? match.scales[parent] : scale;
    if (!is_below_bone) continue;
    const DVec4 our_bone = ours[node][3] - ours[parent][3];
    const DVec4 their_bone = theirs[twin][3] - theirs[above][3];
    const double ratio = glm::length(our_bone) / glm::length(their_bone);
    const double alignment = glm::dot(glm::normalize(glm::inverse(ours[parent]) * our_bone),
                                      glm::normalize(glm::inverse(theirs[above]) * their_bone));
    if (ratio > 1e-9 && ratio < 1e9) ratios.push_back(static_cast<float>(ratio));
    if (std::abs(alignment) < 2) alignments.push_back(static_cast<float>(alignment));
  }
  if (!ratios.empty()) match.units = unit_ratio(quantile(ratios, 0.5));
  return alignments.empty() || quantile(alignments, 0.5) >= 0.9;
}

/// Returns whether the matched bones are in the same places, up to a common translation.
bool is_same_pose(std::span<const Matrix> ours, std::span<const Matrix> theirs,
                  const Scene& character, const Match& match) {
  const std::vector<bool> is_joint = joint_flags(character);
  Bounds places;
  Bounds gaps;
  for (Index node = 0; node < ours.size(); ++node) {
    if (match.twins[node] == kNoIndex || !is_joint[node]) continue;
    include(places, ours[node][3]);
    include(gaps, ours[node][3] - theirs[match.twins[node]][3] * match.units);
  }
  return diagonal(gaps) <= 0.02F * diagonal(places);
}

/// Returns `Match::axes`, from a pose that both skeletons share: there, twins differ only in axes.
/// It is empty if they share none.
std::vector<Matrix> find_axes(const Scene& source, const Scene& character, const Match& match) {
  for (const std::vector<Matrix>& ours : {bind_pose(character), stored_pose(character).world}) {
    for (const std::vector<Matrix>& theirs : {bind_pose(source), stored_pose(source).world}) {
      if (!is_same_pose(ours, theirs, character, match)) continue;
      std::vector<Matrix> axes(ours.size(), Matrix(1.0));
      for (Index node = 0; node < ours.size(); ++node) {
        if (match.twins[node] == kNoIndex) continue;
        const glm::dmat3 twin(theirs[match.twins[node]]);
        if (std::isnormal(glm::determinant(twin))) {
          axes[node] = glm::inverse(twin) * glm::dmat3(ours[node]) / match.units;
        }
      }
      return axes;
    }
  }
  return {};
}

/// The source's bones and moving nodes that are not among `twins`. Those above the skeleton have
/// their effect without a match.
std::vector<Index> unplayed_nodes(const Scene& source, std::span<const Index> twins) {
  std::vector<bool> is_matched(source.nodes.size(), false);
  std::vector<bool> is_above(source.nodes.size(), false);
  for (const Index twin : twins) {
    if (twin != kNoIndex) is_matched[twin] = true;
    for (Index node = twin; node != kNoIndex; node = source.nodes[node].parent) {
      is_above[node] = true;
    }
  }
  const std::vector<bool> is_joint = joint_flags(source);
  const std::vector<bool> moves = moving_nodes(source);
  std::vector<bool> is_below(source.nodes.size(), false);
  std::vector<Index> nodes;
  for (const Index node : source.parents_first) {
    const Index parent = source.nodes[node].parent;
    is_below[node] = parent != kNoIndex && (is_matched[parent] || is_below[parent]);
    // A still bone with no matched descendant, such as the tip that Blender adds, is no loss.
    const bool counts =
        is_above[node] ? is_below[node] && (is_joint[node] || moves[node]) : moves[node];
    if (counts && !is_matched[node] && !source.nodes[node].is_helper) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace

double unit_ratio(double ratio) {
  if (!std::isnormal(ratio)) return 1.0;
  const auto distance = [&](double other) { return std::max(ratio / other, other / ratio); };
  double best = 1.0;
  if (distance(best) < kLargestLikeness) return best;
  for (const double each : {10.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1 / 0.0254}) {
    for (const double candidate : {each, 1 / each}) {
      if (distance(candidate) < distance(best)) best = candidate;
    }
  }
  return best;
}

std::vector<Index> namesakes(const Scene& source, const Scene& character) {
  std::vector<Index> twins(character.nodes.size(), kNoIndex);
  std::vector<bool> is_taken(source.nodes.size(), false);
  const auto pair_up = [&](const auto& key_of) {
    std::multimap<decltype(key_of(Node())), Index> waiting;
    for (const Index node : source.parents_first) {
      if (!is_taken[node] && !source.nodes[node].is_helper) {
        waiting.emplace(key_of(source.nodes[node]), node);
      }
    }
    for (const Index node : character.parents_first) {
      const auto key = key_of(character.nodes[node]);
      const auto found = waiting.lower_bound(key);
      if (twins[node] != kNoIndex || found == waiting.end() || found->first != key) continue;
      twins[node] = found->second;
      is_taken[found->second] = true;
      waiting.erase(found);
    }
  };
  pair_up([](const Node& node) { return std::pair(node.name, node.mesh == kNoIndex); });
  pair_up([](const Node& node) { return node.name; });
  pair_up([](const Node& node) { return std::string(bare_name(node.name)); });
  return twins;
}

bool has_convertible_axes(const Scene& source, const Scene& character) {
  Match match{namesakes(source, character), std::vector(character.nodes.size(), 1.0)};
  return compare_stored_poses(source, character, match) ||
         !find_axes(source, character, match).empty();
}

double scale_ratio(const Matrix& ours, const Matrix& theirs) {
  return unit_ratio(size_of(ours) / size_of(theirs));
}

Match match_nodes(const Scene& source, const Scene& character) {
  Match match{namesakes(source, character), std::vector(character.nodes.size(), 1.0)};
  const std::vector<bool> is_joint = joint_flags(character);
  const std::vector<bool> moves = moving_nodes(source);
  const std::vector<Matrix> our_pose = stored_pose(character).world;
  const std::vector<Matrix> their_pose = stored_pose(source).world;
  std::vector<bool> is_on_skeleton = is_joint;
  std::vector<Index> unmoved;
  bool has_match = false;
  for (const Index node : character.parents_first) {
    const Index parent = character.nodes[node].parent;
    if (parent != kNoIndex && is_on_skeleton[parent]) is_on_skeleton[node] = true;
    // A still node outside the skeleton that differs between the files is part of each file's own
    // set-up, so it stays unmatched.
    Index& twin = match.twins[node];
    if (twin != kNoIndex && !is_on_skeleton[node] && !moves[twin] &&
        !is_close(our_pose[node], their_pose[twin], 1e-6)) {
      twin = kNoIndex;
    }
    if (twin == kNoIndex && is_joint[node]) unmoved.push_back(node);
    if (twin != kNoIndex && (character.skins.empty() ? moves[twin] : is_joint[node])) {
      has_match = true;
    }
  }
  const std::vector<std::string> ours = node_names(character, unmoved);
  const std::vector<std::string> theirs = node_names(source, unplayed_nodes(source, match.twins));
  if (!has_match) {
    fail(Fault::kInput,
         "none of its bones has a namesake in the character; it moves {}, and the character has "
         "{}; pair them with --bone-map",
         theirs.empty() ? "nothing" : listed(theirs, 4),
         ours.empty() ? "no bones" : listed(ours, 4));
  }
  if (!theirs.empty()) {
    match.caveats.push_back(fmt::format("it has {} bone(s) that the character lacks: {}",
                                        theirs.size(), listed(theirs, kMostListed)));
  }
  if (!ours.empty()) {
    match.caveats.push_back(
        fmt::format("it lacks {} of the character's bones, which follow their parents: {}",
                    ours.size(), listed(ours, kMostListed)));
  }
  if (compare_stored_poses(source, character, match)) return match;
  match.axes = find_axes(source, character, match);
  if (match.axes.empty()) {
    fail(Fault::kInput,
         "its bones have other axes than the character's, and the two share no bind or rest pose "
         "to convert them by; export it with the character's skinned mesh, or from the same rest "
         "pose, or with the same bone axes");
  }
  return match;
}

}  // namespace clothbake
