#include "io/gltf/write/morph_file.h"

#include "io/gltf/constants.h"
#include "io/gltf/levels.h"
#include "io/gltf/write/passthrough_nodes.h"
#include "io/gltf/write/write_header.h"
#include "io/gltf/write/write_materials.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {

MorphFile::MorphFile(const ExportContext& context, Warnings& warnings)
    : context_(context),
      layout_(layout_of(context.scene, context.nodes, detail_of(context))),
      frame_refs_(frame_refs_of(context.takes)),
      travels_(find_travels(context.scene, context.nodes, context.takes)),
      builder_(context.path),
      offsets_(builder_, is_lossy(context.packing)),
      showings_(context.takes.size()) {
  std::map<Index, const Travel*> by_node;
  for (const Travel& travel : travels_) {
    for (const Index node : travel.nodes) by_node[node] = &travel;
  }
  for (const Index node : layout_.nodes) {
    travel_of_.push_back(by_node[node]);
    attribute_morphs_.emplace_back(context_, node);
  }
  if (context.packing.uses_meshopt) builder_.compress();
  const Document& source = *context.source.document;
  write_materials(source, builder_, warnings);
  for (const Take& take : context.takes) {
    Json& animation = animations_.emplace_back(Json{{"name", take.name}});
    for (const Json& original : member(source.json, "animations")) {
      if (member(original, "name") == take.name) copy_members(original, {"extras"}, animation);
    }
  }
}

void MorphFile::gather_frame(const Frame& frame, Row& row) {
  row.resize(layout_.width);
  for (std::size_t place = 0; place < frame.meshes.size(); ++place) {
    const BakedMesh& mesh = frame.meshes[place];
    if (place == parts_.size()) parts_.emplace_back(context_, mesh.node, mesh.mirrored, builder_);
    gather(segments_of(layout_, place), mesh.shape, parts_[place].order(), row);
  }
  for (const Segment& segment : layout_.segments) {
    if (is_direction(segment) || travel_of_[segment.mesh] == nullptr) continue;
    for (Vec3& each : part_of(row, segment)) each -= travel_of_[segment.mesh]->offsets[frames_];
  }
  ++frames_;
}

std::size_t MorphFile::add_node(std::size_t place, Json mesh, float unit) {
  const Index index = layout_.nodes[place];
  drop_empty(mesh);
  Json node = node_json(context_.scene.nodes[index].name, {.scale = DVec3(unit > 0 ? unit : 1)});
  node["mesh"] = builder_.add("meshes", std::move(mesh));
  copy_members(context_.source.document->json["nodes"][index], {"extras"}, node);
  copy_visibility(context_.scene.nodes[index], node);
  builder_.spool_lists();
  return builder_.add("nodes", std::move(node));
}

void MorphFile::add_still_mesh(std::size_t place, std::span<const Vec3> row) {
  Json mesh = parts_[place].with_shape(segments_of(layout_, place), row, 0.0F, builder_);
  if (AttributeMorphs& own = attribute_morphs_[place]; own.size() > 0) {
    own.add_to(mesh, parts_[place].order(), offsets_, builder_);
    mesh["weights"] = own.first_weights();
  }
  still_nodes_[layout_.nodes[place]] = add_node(place, std::move(mesh), 0.0F);
}

std::size_t MorphFile::most_own_targets() const {
  std::size_t most = 0;
  for (const AttributeMorphs& own : attribute_morphs_) most = std::max(most, own.size());
  return most;
}

void MorphFile::begin_copy(std::span<const Vec3> base, float unit) {
  unit_ = unit;
  target_names_ = Json::array();
  taken_names_.clear();
  for (std::size_t place = 0; place < parts_.size(); ++place) {
    if (still_nodes_.contains(layout_.nodes[place])) continue;
    meshes_[place] = parts_[place].with_shape(segments_of(layout_, place), base, unit, builder_);
  }
}

void MorphFile::add_target(const Target& target) {
  const std::size_t number = target_names_.size();
  add_target_name(target_name(target, number, frame_refs_, context_.takes), taken_names_,
                  target_names_);
  most_targets_ = std::max(most_targets_, number + 1);
  for (auto& [place, mesh] : meshes_) {
    for (const Segment& segment : segments_of(layout_, place)) {
      mesh["primitives"][segment.primitive]["targets"][number]
          [kQuantityNames[static_cast<std::size_t>(segment.quantity)]] =
              offsets_.add(target, segment, unit_);
    }
  }
  builder_.spool_lists();
}

void MorphFile::end_copy(std::span<const WeightKey> keys) {
  std::map<Index, std::size_t> places;  // By node, so that nodes of one name keep their order.
  for (const auto& [place, mesh] : meshes_) places[layout_.nodes[place]] = place;
  Nodes& nodes = copies_.emplace_back();
  for (const auto& [node, place] : places) {
    Json& mesh = meshes_[place];
    if (!mesh.contains("extras") || mesh["extras"].is_object()) {
      mesh["extras"]["targetNames"] = target_names_;
    }
    attribute_morphs_[place].add_to(mesh, parts_[place].order(), offsets_, builder_);
    nodes[node] = add_node(place, std::move(mesh), unit_);
  }
  meshes_.clear();

  for_each_take(keys, frame_refs_, [&](std::size_t take, std::span<const WeightKey> own) {
    showings_[take].push_back({copies_.size() - 1, frame_refs_[own.front().frame].time});
    const std::size_t width = target_names_.size();
    std::optional<std::size_t> shared;
    for (const auto& [node, place] : places) {
      const AttributeMorphs& more = attribute_morphs_[place];
      if (more.size() == 0 && !shared) shared = add_weight_sampler(take, own, width);
      const std::size_t sampler =
          more.size() == 0
              ? *shared
              : add_weight_sampler(take,
                                   more.with_weights(own, frame_refs_, static_cast<Index>(width)),
                                   width + more.size());
      add_channel(sampler, nodes[node], Property::kMorphWeights, animations_[take]);
    }
  });
}

std::size_t MorphFile::add_weight_sampler(std::size_t take, std::span<const WeightKey> keys,
                                          std::size_t width) {
  std::vector<float> times;
  for (const WeightKey& key : keys) times.push_back(frame_refs_[key.frame].time);
  const std::size_t input = add_times(times, builder_);
  return add_sampler(input, add_weights(keys, width, context_.packing, builder_),
                     Interpolation::kLinear, animations_[take]);
}

void MorphFile::write_travels() {
  const NodeMapping mapping = node_mapping();
  std::size_t first = 0;
  for (std::size_t take = 0; take < animations_.size() && !travels_.empty(); ++take) {
    const std::vector<float> times = key_times(context_.takes[take]);
    const std::size_t input = add_times(times, builder_);
    std::map<const Travel*, std::size_t> samplers;
    for (const Travel& travel : travels_) {
      const auto offsets = std::span(travel.offsets).subspan(first, times.size());
      const std::size_t output =
          builder_.add_accessor(describe(kFloat, "VEC3", offsets.size()), bytes_of(offsets));
      samplers[&travel] = add_sampler(input, output, Interpolation::kLinear, animations_[take]);
    }
    for (std::size_t place = 0; place < travel_of_.size(); ++place) {
      if (travel_of_[place] == nullptr) continue;
      for (const std::size_t node : mapping.nodes[place]) {
        add_channel(samplers[travel_of_[place]], node, Property::kTranslation, animations_[take]);
      }
    }
    first += times.size();
  }
}

void MorphFile::write_showings(std::size_t take, std::span<const std::size_t> groups) {
  const std::span<const Showing> showings = showings_[take];
  Json& animation = animations_[take];
  const float end = key_times(context_.takes[take]).back();
  const auto add_scales = [&](std::span<const float> own_times, std::span<const Vec3> own_scales) {
    std::vector times(own_times.begin(), own_times.end());
    std::vector scales(own_scales.begin(), own_scales.end());
    // Some players skip a track that has only one key.
    if (times.size() == 1 && end > 0) {
      times.push_back(end);
      scales.push_back(scales.front());
    }
    const std::size_t input = add_times(times, builder_);
    const std::size_t output =
        builder_.add_accessor(describe(kFloat, "VEC3", scales.size()), bytes_of(scales));
    return add_sampler(input, output, Interpolation::kStep, animation);
  };
  std::vector<std::optional<std::size_t>> samplers(groups.size());
  for (std::size_t i = 0; i < showings.size(); ++i) {
    std::vector<float> times{0.0F, showings[i].time};
    std::vector<Vec3> scales{Vec3(0), Vec3(1)};
    if (i + 1 < showings.size()) {
      times.push_back(showings[i + 1].time);
      scales.emplace_back(0);
    }
    const std::size_t first = i == 0 ? 1 : 0;
    samplers[showings[i].copy] =
        add_scales(std::span(times).subspan(first), std::span(scales).subspan(first));
  }
  std::optional<std::size_t> hidden;
  for (std::size_t copy = 0; copy < groups.size(); ++copy) {
    if (!samplers[copy] && !hidden) hidden = add_scales(std::array{0.0F}, std::array{Vec3(0)});
    add_channel(samplers[copy] ? *samplers[copy] : *hidden, groups[copy], Property::kScale,
                animation);
  }
}

void MorphFile::write_tree() {
  Json& json = builder_.json();
  if (copies_.size() == 1) still_nodes_.insert(copies_[0].begin(), copies_[0].end());
  Json roots = write_levels(context_.scene, still_nodes_, json["nodes"]);
  std::vector<std::size_t> groups;
  for (std::size_t copy = 0; copy < copies_.size() && copies_.size() > 1; ++copy) {
    // Some players find a node by its path of names, so each copy has a parent of its own.
    Json group = node_json(fmt::format("copy_{}", copy), {.scale = DVec3(copy == 0 ? 1 : 0)});
    group["children"] = write_levels(context_.scene, copies_[copy], json["nodes"]);
    roots.push_back(groups.emplace_back(builder_.add("nodes", std::move(group))));
  }
  json["scenes"][0]["nodes"] = std::move(roots);
  for (std::size_t take = 0; take < showings_.size() && !groups.empty(); ++take) {
    write_showings(take, groups);
  }
}

std::vector<OutputFile> MorphFile::finish() {
  if (copies_.empty()) animations_.clear();
  write_travels();
  write_tree();
  write_passthrough_nodes(*context_.source.document, context_.scene, context_.takes, animations_,
                          builder_);
  for (Json& animation : animations_) builder_.add("animations", std::move(animation));
  write_header(context_.source, builder_.json());
  declared_ = member(builder_.json(), "extensionsUsed");
  return builder_.finish();
}

std::vector<std::string> MorphFile::lost_extensions() const {
  // What these say is in the baked frames, or is warned of where it is read.
  const Json accounted_for = Json::array(
      {kQuantization, kVisibility, "KHR_animation_pointer", "EXT_mesh_gpu_instancing", "MSFT_lod"});
  std::vector<std::string> lost;
  for (const Json& name : member(context_.source.document->json, "extensionsUsed")) {
    const auto is_in = [&](const Json& list) { return std::ranges::count(list, name) > 0; };
    if (name.is_string() && !is_in(accounted_for) && !is_in(declared_)) lost.push_back(name);
  }
  return lost;
}

NodeMapping MorphFile::node_mapping() const {
  NodeMapping node_mapping;
  for (const Index node : layout_.nodes) {
    std::vector<std::size_t>& nodes = node_mapping.nodes.emplace_back();
    if (still_nodes_.contains(node)) nodes.push_back(still_nodes_.at(node));
    for (std::size_t copy = 0; copy < copies_.size() && !still_nodes_.contains(node); ++copy) {
      nodes.push_back(copies_[copy].at(node));
    }
  }
  for (std::size_t take = 0; take < animations_.size(); ++take) {
    node_mapping.animations.push_back(take);
  }
  for (const Travel* travel : travel_of_) {
    node_mapping.travels.push_back(travel == nullptr ? std::span<const Vec3>() : travel->offsets);
  }
  for (const StillParts& part : parts_) {
    node_mapping.orders.emplace_back(part.order().begin(), part.order().end());
  }
  return node_mapping;
}

}  // namespace clothbake::gltf
