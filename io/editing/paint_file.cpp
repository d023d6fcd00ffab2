#include "io/editing/paint_file.h"

#include "core/base/names.h"
#include "core/garment/vertex_parameters.h"
#include "core/maps/painted.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"
#include "io/files/input.h"
#include "io/gltf/document.h"
#include "io/gltf/glb.h"
#include "io/gltf/read/read_scene.h"
#include "io/gltf/write/builder.h"
#include "io/gltf/write/memory_assembler.h"

namespace clothbake {
namespace {

constexpr const char* kPaintEnding = ".paint.glb";
constexpr const char* kPaintGenerator = "clothbake edit";

const std::string* text_member(const Setting& table, std::string_view key) {
  const Setting* found = find_member(table, key);
  return found == nullptr ? nullptr : std::get_if<std::string>(&found->value);
}

void find_paint_uses(const Setting& setting, KeyPath& path, std::vector<PaintUse>& uses) {
  const std::string* file = text_member(setting, "file");
  const std::string* attribute = text_member(setting, "attribute");
  if (file != nullptr && attribute != nullptr && file->ends_with(kPaintEnding)) {
    uses.push_back({path, *file, *attribute});
  }
  const auto visit = [&](const KeyPath::value_type& step, const Setting& child) {
    path.push_back(step);
    find_paint_uses(child, path, uses);
    path.pop_back();
  };
  if (const auto* table = std::get_if<Table>(&setting.value)) {
    for (const Setting& each : table->members) visit(each.key, each);
  } else if (const auto* list = std::get_if<List>(&setting.value)) {
    for (std::size_t i = 0; i < list->items.size(); ++i) visit(i, list->items[i]);
  }
}

/// Returns each attribute's values on `node`, as glTF can hold them: it has no infinity.
std::map<std::string, PaintLayer> layers_on(const PaintContent& content, Index node) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  std::map<std::string, PaintLayer> layers;
  for (const PaintLayer& each : content.layers) {
    PaintLayer& own = layers[each.attribute];
    own.channels = each.channels;
    own.values.resize(each.channels * vertex_count(mesh_of(content.scene, node)), 0.0F);
    if (each.node != node) continue;
    std::ranges::transform(each.values, own.values.begin(),
                           [&](float value) { return std::clamp(value, -kLargest, kLargest); });
  }
  return layers;
}

std::vector<Index> cloth_nodes_of(const Scene& scene, const BakeSettings& settings) {
  std::vector<Index> nodes;
  for (const ClothSettings& cloth : settings.cloths) {
    std::ranges::copy(finest_levels(scene, nodes_of(scene, cloth)), std::back_inserter(nodes));
  }
  return nodes;
}

void add_layers(const MeshRef& from, const MeshRef& to, std::vector<PaintLayer>& layers,
                Warnings& warnings) {
  const std::vector<SurfacePoint> places = correspond(from, to, warnings);
  for (const Attribute& each : mesh_of(*from.scene, from.node).attributes) {
    if (each.channels > 2 || !each.name.starts_with('_')) continue;
    PaintLayer layer{each.name, to.node, each.channels, WeightMap(each.channels * places.size())};
    for (std::size_t channel = 0; channel < each.channels; ++channel) {
      const WeightMap values = transfer(
          attribute_values(*from.scene, from.node, {each.name, channel}, warnings), places);
      for (std::size_t i = 0; i < values.size(); ++i) {
        layer.values[i * each.channels + channel] = values[i];
      }
    }
    layers.push_back(std::move(layer));
  }
}

void assemble_paint(const PaintContent& content, gltf::Assembler& out) {
  Json roots = Json::array();
  for (const Index node : content.nodes) {
    Json attributes{{"POSITION", out.add_vectors(bind_shape(content.scene, node).positions, true)}};
    for (const auto& [name, layer] : layers_on(content, node)) {
      attributes[name] = out.add_floats(layer.values, layer.channels);
    }
    std::vector<Index> corners;
    for (const Triangle& each : mesh_of(content.scene, node).triangles) {
      corners.insert(corners.end(), each.begin(), each.end());
    }
    const Json primitive{{"attributes", attributes}, {"indices", out.add_indices(corners)}};
    const std::size_t mesh = out.add("meshes", {{"primitives", Json::array({primitive})}});
    roots.push_back(out.add("nodes", {{"name", content.scene.nodes[node].name}, {"mesh", mesh}}));
  }
  out.json()["scene"] = out.add("scenes", {{"nodes", roots}});
  out.json()["asset"] = {{"version", "2.0"}, {"generator", kPaintGenerator}};
}

}  // namespace

std::string paint_name(const Path& spec) { return spec.stem().string() + kPaintEnding; }

std::string interim_paint_name(const Path& spec) {
  return spec.stem().string() + ".saving" + kPaintEnding;
}

std::vector<PaintUse> paint_uses(const Setting& tree, const std::string& preferred) {
  std::vector<PaintUse> uses;
  KeyPath path;
  find_paint_uses(tree, path, uses);
  if (uses.empty()) return uses;
  const bool has_it = std::ranges::count(uses, preferred, &PaintUse::file) > 0;
  std::erase_if(uses, [file = has_it ? preferred : uses.front().file](const PaintUse& each) {
    return each.file != file;
  });
  return uses;
}

std::string with_paint_name(std::string text, const std::string& preferred,
                            const std::string& name) {
  for (PaintUse& use : paint_uses(parse_toml(text, "the spec", Lines::kUnnamed), preferred)) {
    if (use.file == name) continue;
    use.path.emplace_back("file");
    text = with_value(std::move(text), use.path, {.value = name});
  }
  return text;
}

PaintContent paint_content(const Scene& scene, const BakeSettings& settings,
                           std::span<const PaintLayer> layers,
                           const std::set<std::string>& attributes) {
  PaintContent content{scene};
  std::set<std::string> names;
  for (const PaintLayer& each : layers) {
    if (!attributes.contains(each.attribute)) continue;
    content.layers.push_back(each);
    names.insert(scene.nodes[each.node].name);
  }
  for (const Index node : cloth_nodes_of(scene, settings)) names.insert(scene.nodes[node].name);
  // Meshes of one name are matched in turn, so none of those may be left out.
  std::ranges::copy_if(scene.mesh_nodes, std::back_inserter(content.nodes), [&](Index node) {
    return names.contains(scene.nodes[node].name) && !mesh_of(scene, node).triangles.empty();
  });
  return content;
}

OutputFile write_paint_file(const Path& path, const PaintContent& content) {
  gltf::Builder builder(path);
  assemble_paint(content, builder);
  return std::move(builder.finish().front());
}

Scene paint_scene(const Path& path, const PaintContent& content) {
  gltf::MemoryAssembler memory;
  assemble_paint(content, memory);
  memory.close();
  const Bytes buffer = memory.take_buffer();
  gltf::Document document{path};
  document.json = parse_json(memory.json().dump());
  gltf::load_document(buffer, document);
  Warnings unheard;
  return gltf::read_scene(document, unheard);
}

std::vector<PaintLayer> read_paint(const Linked<Scene>& file, const Scene& scene,
                                   const BakeSettings& settings, Warnings& warnings) {
  const Scene& painted = file.get();
  std::vector<PaintLayer> layers;
  std::vector<Index> unmatched = painted.mesh_nodes;
  for (const Index node : finest_levels(scene, scene.mesh_nodes)) {
    const std::optional<Index> source = counterpart({&scene, node}, painted, painted.mesh_nodes);
    if (!source) continue;
    add_layers({&painted, *source}, {&scene, node}, layers, warnings);
    std::erase(unmatched, *source);
  }
  // As in a bake, a file's only mesh stands in for a cloth that has been renamed.
  if (painted.mesh_nodes.size() == 1 && !unmatched.empty()) {
    for (const Index node : cloth_nodes_of(scene, settings)) {
      add_layers({&painted, unmatched.front()}, {&scene, node}, layers, warnings);
    }
    if (!layers.empty()) return layers;
  }
  if (!unmatched.empty()) {
    warnings.add(
        "{} has paint for meshes that the model lacks: {}; saving drops it, so give them those "
        "names again first",
        file.name, listed(node_names(painted, unmatched)));
  }
  return layers;
}

bool is_paint_file(const Path& path) {
  std::error_code error;
  if (!exists(path, error)) return false;
  const Bytes file = read_file(path, gltf::kLargestGlb);
  return gltf::is_glb(file) && member(member(parse_json(gltf::split_glb(file).json), "asset"),
                                      "generator") == kPaintGenerator;
}

}  // namespace clothbake
