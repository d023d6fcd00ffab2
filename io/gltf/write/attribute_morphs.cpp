#include "io/gltf/write/attribute_morphs.h"

#include <set>

#include "core/base/names.h"
#include "core/pack/weight_track.h"
#include "core/scene/pose.h"
#include "io/gltf/accessors.h"
#include "io/gltf/read/read_mesh.h"
#include "io/gltf/write/write_mesh.h"

namespace clothbake::gltf {
namespace {

std::set<std::string> attributes_of_target(const tinygltf::Mesh& mesh, Index target) {
  std::set<std::string> names;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    if (target >= primitive.targets.size()) continue;
    for (const auto& [name, accessor] : primitive.targets[target]) {
      if (!is_deformation_attribute(name) && primitive.attributes.contains(name)) {
        names.insert(name);
      }
    }
  }
  return names;
}

const tinygltf::Mesh& source_mesh(const ExportContext& context, Index node) {
  const tinygltf::Model& model = context.source.document->model;
  return at(model.meshes, model.nodes[node].mesh);
}

}  // namespace

AttributeMorphs::AttributeMorphs(const ExportContext& context, Index node)
    : context_(context), mesh_(mesh_of(context.scene, node)), source_(source_mesh(context, node)) {
  for (Index target = 0; target < context.scene.nodes[node].morph_weights.size(); ++target) {
    if (!attributes_of_target(source_, target).empty()) targets_.push_back(target);
  }
  if (targets_.empty()) return;
  for (const Take& take : context.takes) {
    for (const double time : std::span(take.times).subspan(take.first_written)) {
      weights_.push_back(pose_at(context.scene, take.clip, time).morph_weights[node]);
    }
  }
  std::erase_if(targets_, [&](Index target) {
    return std::ranges::all_of(weights_, [&](const auto& frame) { return frame[target] == 0; });
  });
  for (std::vector<float>& frame : weights_) {
    for (std::size_t i = 0; i < targets_.size(); ++i) frame[i] = frame[targets_[i]];
    frame.resize(targets_.size());
  }
}

std::vector<std::string> AttributeMorphs::attributes() const {
  std::set<std::string> names;
  for (const Index target : targets_) names.merge(attributes_of_target(source_, target));
  return {names.begin(), names.end()};
}

Json AttributeMorphs::write_target(std::size_t primitive, Index target,
                                   std::span<const Index> order, Assembler& out) {
  const Document& document = *context_.source.document;
  const tinygltf::Primitive& original = source_.primitives[primitive];
  const Primitive& own = mesh_.primitives[primitive];
  Json json = Json::object();
  if (target >= original.targets.size()) return json;
  for (const auto& [name, accessor] : original.targets[target]) {
    if (!is_deformation_attribute(name) && original.attributes.contains(name)) {
      json[name] = accessor;
    }
  }
  drop_attributes(mesh_, context_.dropped_attributes, json);
  for (Json& accessor : json) {
    Attribute offsets{.channels = channel_count(at(document.model.accessors, accessor))};
    offsets.values = read_floats(document, accessor, offsets.channels);
    offsets.values.insert(offsets.values.begin(), own.first_vertex * offsets.channels, 0.0F);
    offsets.values.resize(vertex_count(mesh_) * offsets.channels);
    accessor = add_painted(offsets, own, order, out);
    widths_[accessor] = offsets.channels;
  }
  return json;
}

void AttributeMorphs::append_evenly(const Json& own, std::size_t vertices, Json& targets,
                                    OffsetWriter& offsets) const {
  std::map<std::string, std::size_t> widths{{"POSITION", 3}};
  if (!targets.empty()) {
    for (const auto& each : targets[0].items()) widths[each.key()] = 3;
  }
  for (const Json& target : own) {
    for (const auto& each : target.items()) widths[each.key()] = widths_.at(each.value());
    targets.push_back(target);
  }
  offsets.fill_gaps(targets, widths, vertices);
}

void AttributeMorphs::add_to(Json& mesh, std::span<const Index> order, OffsetWriter& offsets,
                             Assembler& out) {
  for (std::size_t index = 0; index < mesh_.primitives.size() && size() > 0; ++index) {
    const std::size_t count = mesh_.primitives[index].vertex_count;
    if (count == 0) continue;
    Json& own = written_[index];
    while (own.size() < size()) {
      own.push_back(write_target(index, targets_[own.size()], order, out));
    }
    append_evenly(own, count, mesh["primitives"][index]["targets"], offsets);
  }
  if (mesh.contains("extras") && !mesh["extras"].is_object()) return;
  for (const Index target : targets_) {
    mesh["extras"]["targetNames"].push_back(
        mesh_.morph_names.empty() ? fmt::format("morph_{}", target) : mesh_.morph_names[target]);
  }
}

std::vector<WeightKey> AttributeMorphs::with_weights(std::span<const WeightKey> keys,
                                                     std::span<const FrameRef> frame_refs,
                                                     Index first) const {
  WeightTrack track{.keys = {keys.begin(), keys.end()}};
  for (const WeightKey& key : keys) track.times.push_back(frame_refs[key.frame].time);
  std::vector<WeightKey> joined;
  for (Index frame = keys.front().frame; frame <= keys.back().frame; ++frame) {
    std::vector<Weight>& weights = joined.emplace_back(WeightKey{frame}).weights;
    for (const auto& [target, value] : weights_at(track, frame_refs[frame].time)) {
      weights.push_back({target, value});
    }
    for (Index i = 0; i < size(); ++i) weights.push_back({first + i, weights_[frame][i]});
  }
  return joined;
}

void warn_of_attribute_morphs(const ExportContext& context, Warnings& warnings) {
  for (const Index node : context.nodes) {
    const std::vector<std::string> names = AttributeMorphs(context, node).attributes();
    if (names.empty()) continue;
    warnings.add("{} leaves out the morphs of {} on mesh {}; a .glb plays them",
                 context.path.string(), listed(names), in_quotes(context.scene.nodes[node].name));
  }
}

}  // namespace clothbake::gltf
