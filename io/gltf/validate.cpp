#include "io/gltf/validate.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake::gltf {
namespace {

enum class Kind { kList, kObject, kText, kSwitch, kNumber, kWhole, kSize, kIndex, kNumbers };

/// What the members at a path must be. In a path, `*` is each item of a list, `?` each member of
/// an object, and `!` after a name makes that member required.
struct Rule {
  std::string_view path;
  Kind kind;
  const char* list = nullptr;  ///< For an index: the top-level list that it points into.
  std::size_t length = 0;      ///< For numbers: how many.
};

using enum Kind;

// A list is checked before any index into it.
const std::initializer_list<Rule> kRules{
    {"buffers/*/byteLength!", kSize},
    {"buffers/*/uri", kText},
    {"bufferViews/*/buffer!", kIndex, "buffers"},
    {"bufferViews/*/byteLength!", kSize},
    {"bufferViews/*/byteOffset", kSize},
    {"bufferViews/*/byteStride", kWhole},
    {"bufferViews/*/extensions/EXT_meshopt_compression/buffer!", kIndex, "buffers"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteLength!", kSize},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteOffset", kSize},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteStride!", kWhole},
    {"bufferViews/*/extensions/EXT_meshopt_compression/count!", kWhole},
    {"bufferViews/*/extensions/EXT_meshopt_compression/filter", kText},
    {"bufferViews/*/extensions/EXT_meshopt_compression/mode!", kText},
    {"accessors/*/bufferView", kIndex, "bufferViews"},
    {"accessors/*/byteOffset", kSize},
    {"accessors/*/componentType!", kWhole},
    {"accessors/*/count!", kWhole},
    {"accessors/*/normalized", kSwitch},
    {"accessors/*/type!", kText},
    {"accessors/*/sparse/count!", kWhole},
    {"accessors/*/sparse/indices!/bufferView!", kIndex, "bufferViews"},
    {"accessors/*/sparse/indices/byteOffset", kWhole},
    {"accessors/*/sparse/indices/componentType!", kWhole},
    {"accessors/*/sparse/values!/bufferView!", kIndex, "bufferViews"},
    {"accessors/*/sparse/values/byteOffset", kWhole},
    {"images/*/bufferView", kIndex, "bufferViews"},
    {"images/*/uri", kText},
    {"samplers/*", kObject},
    {"textures/*/sampler", kIndex, "samplers"},
    {"textures/*/source", kIndex, "images"},
    {"textures/*/extensions/?/source", kIndex, "images"},
    {"materials/*/name", kText},
    {"materials/*/emissiveTexture/index!", kIndex, "textures"},
    {"materials/*/normalTexture/index!", kIndex, "textures"},
    {"materials/*/occlusionTexture/index!", kIndex, "textures"},
    {"materials/*/pbrMetallicRoughness/baseColorTexture/index!", kIndex, "textures"},
    {"materials/*/pbrMetallicRoughness/metallicRoughnessTexture/index!", kIndex, "textures"},
    {"meshes/*/primitives!/*/attributes!/?", kIndex, "accessors"},
    {"meshes/*/primitives/*/indices", kIndex, "accessors"},
    {"meshes/*/primitives/*/material", kIndex, "materials"},
    {"meshes/*/primitives/*/mode", kWhole},
    {"meshes/*/primitives/*/targets/*/?", kIndex, "accessors"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView!", kIndex,
     "bufferViews"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/attributes!/?", kWhole},
    {"meshes/*/weights/*", kNumber},
    {"skins/*/inverseBindMatrices", kIndex, "accessors"},
    {"nodes/*/name", kText},
    {"nodes/*/children/*", kIndex, "nodes"},
    {"cameras/*", kObject},
    {"nodes/*/camera", kIndex, "cameras"},
    {"nodes/*/mesh", kIndex, "meshes"},
    {"nodes/*/skin", kIndex, "skins"},
    {"nodes/*/matrix", kNumbers, nullptr, 16},
    {"nodes/*/rotation", kNumbers, nullptr, 4},
    {"nodes/*/scale", kNumbers, nullptr, 3},
    {"nodes/*/translation", kNumbers, nullptr, 3},
    {"nodes/*/weights/*", kNumber},
    {"nodes/*/extensions/MSFT_lod/ids/*", kIndex, "nodes"},
    {"nodes/*/extensions/KHR_node_visibility/visible", kSwitch},
    {"skins/*/joints!/*", kIndex, "nodes"},
    {"scenes/*/nodes/*", kIndex, "nodes"},
    {"scene", kIndex, "scenes"},
    {"animations/*/name", kText},
    {"animations/*/samplers!/*/input!", kIndex, "accessors"},
    {"animations/*/samplers/*/output!", kIndex, "accessors"},
    {"animations/*/samplers/*/interpolation", kText},
    {"animations/*/channels!/*/sampler!", kWhole},
    {"animations/*/channels/*/target!/path!", kText},
    {"animations/*/channels/*/target/node", kIndex, "nodes"},
};

/// Applies one rule to a document.
class Check {
 public:
  Check(Json& root, const Rule& rule) : root_(root), rule_(rule) {}

  void run() { descend(root_, rule_.path); }

 private:
  struct Step {
    std::string_view name;  ///< Empty for an item of a list.
    std::size_t index = 0;
  };

  [[noreturn]] void refuse(const std::string& complaint) const {
    std::string place;
    for (const auto& [name, index] : steps_) {
      place += name.empty() ? fmt::format("[{}]", index) : fmt::format(".{}", name);
    }
    fail(Fault::kInput, "{} {}; export the file again", place.substr(1), complaint);
  }

  void require(bool holds, const char* what) const {
    if (!holds) refuse(fmt::format("must be {}", what));
  }

  std::size_t whole_number(Json& value, double limit) const {
    const double number = value.is_number() ? value.get<double>() : -1.0;
    require(number >= 0 && number == std::floor(number), "a whole number, 0 or more");
    if (number > limit) refuse(fmt::format("is {:g}, which is too large", number));
    value = static_cast<std::size_t>(number);
    return value;
  }

  void check(Json& value, Kind kind) const {
    constexpr double kLargestWhole = std::numeric_limits<int>::max();
    constexpr double kLargestSize = 1e15;
    if (kind == kList) require(value.is_array(), "a list");
    if (kind == kObject) require(value.is_object(), "an object");
    if (kind == kText) require(value.is_string(), "text");
    if (kind == kSwitch) require(value.is_boolean(), "true or false");
    if (kind == kNumber) {
      require(
          value.is_number() && std::abs(value.get<double>()) <= std::numeric_limits<float>::max(),
          "a number");
    }
    if (kind == kWhole) whole_number(value, kLargestWhole);
    if (kind == kSize) whole_number(value, kLargestSize);
    if (kind == kIndex) {
      const std::size_t count = member(root_, rule_.list).size();
      if (const std::size_t index = whole_number(value, kLargestWhole); index >= count) {
        refuse(fmt::format("is {}, but the file has {} {}", index, count, rule_.list));
      }
    }
    if (kind == kNumbers) {
      if (!value.is_array() || value.size() != rule_.length) {
        refuse(fmt::format("must be a list of {} numbers", rule_.length));
      }
      for (Json& item : value) check(item, kNumber);
    }
  }

  void enter(const Step& step, Json& value, std::string_view rest) {
    steps_.push_back(step);
    descend(value, rest);
    steps_.pop_back();
  }

  void descend(Json& value, std::string_view path) {
    if (path.empty()) return check(value, rule_.kind);
    std::string_view name = path.substr(0, path.find('/'));
    const std::string_view rest = path.substr(std::min(name.size() + 1, path.size()));
    check(value, name == "*" ? kList : kObject);
    if (name == "*") {
      for (std::size_t index = 0; index < value.size(); ++index) {
        enter({{}, index}, value[index], rest);
      }
      return;
    }
    if (name == "?") {
      for (auto each = value.begin(); each != value.end(); ++each) enter({each.key()}, *each, rest);
      return;
    }
    const bool is_required = name.ends_with('!');
    if (is_required) name.remove_suffix(1);
    const auto found = value.find(name);
    if (found != value.end() && !found->is_null()) return enter({name}, *found, rest);
    if (found != value.end()) value.erase(found);
    if (!is_required) return;
    steps_.push_back({name});
    refuse("is missing");
  }

  Json& root_;
  const Rule& rule_;
  std::vector<Step> steps_;
};

/// Whether we read the extension, or can pass it on without knowing it.
bool is_supported(std::string_view extension) {
  return std::ranges::any_of(
      std::array{"KHR_mesh_quantization", "KHR_lights_punctual", "KHR_materials_*", "KHR_texture_*",
                 "EXT_texture_webp", "EXT_texture_avif", "MSFT_texture_dds", "MSFT_lod",
                 "EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_xmp*", "VRM",
                 "VRMC_*", "KHR_animation_pointer", "KHR_node_visibility"},
      [&](const char* pattern) { return matches(pattern, extension); });
}

}  // namespace

void validate(Json& json) {
  Check(json, {"asset!/version!", kText}).run();
  if (const std::string version = json["asset"]["version"]; !version.starts_with('2')) {
    fail(Fault::kInput, "it is glTF version {}; export it as glTF 2.0", in_quotes(version));
  }
  Check(json, {"extensionsRequired/*", kText}).run();
  for (const Json& extension : member(json, "extensionsRequired")) {
    if (is_supported(extension.get<std::string>())) continue;
    fail(Fault::kInput, "it requires the extension {}, which is not supported; export it without",
         in_quotes(extension.get<std::string>()));
  }
  for (const Rule& rule : kRules) Check(json, rule).run();
}

}  // namespace clothbake::gltf
