#include "io/cache/usd_materials.h"

#include "core/base/error.h"
#include "io/cache/usd_text.h"
#include "io/files/fingerprint.h"
#include "io/files/images.h"
#include "io/gltf/read/images.h"
#include "io/gltf/read/texture_references.h"

namespace clothbake::usd {
namespace {

constexpr const char* kMaterialText = R"(        def Material "{name}" (displayName = {shown})
        {{
            token outputs:surface.connect = <{path}/Surface.outputs:surface>
            def Shader "Surface"
            {{
                uniform token info:id = "UsdPreviewSurface"
{inputs}                token outputs:surface
            }}
{shaders}        }}
)";

constexpr const char* kTextureText = R"(            def Shader "{input}Uv"
            {{
                uniform token info:id = "UsdPrimvarReader_float2"
                string inputs:varname = "{set}"
                float2 outputs:result
            }}
            def Shader "{input}"
            {{
                uniform token info:id = "UsdUVTexture"
                asset inputs:file = @./{file}@
                float2 inputs:st.connect = <{path}/{input}Uv.outputs:result>
                token inputs:sourceColorSpace = "{space}"
                token inputs:wrapS = "{wrap_s}"
                token inputs:wrapT = "{wrap_t}"
                float4 inputs:scale = {scale}
                float4 inputs:bias = {bias}
                {type} outputs:{channels}
            }}
)";

std::string tuple_of(const Vec4& value, std::size_t channels) {
  const std::string list = array(std::span(&value.x, channels), channels);
  return list.substr(1, list.size() - 2);
}

float number_in(const Json& holder, const char* key, float fallback) {
  const Json& value = member(holder, key);
  return value.is_number() ? to_float(value.get<double>()) : fallback;
}

/// Returns the item of the document's `list` whose number is `index`, or null.
const Json& item_of(const Json& document, const char* list, const Json& index) {
  static const Json none;
  const Json& items = member(document, list);
  return index.is_number_unsigned() && index < items.size() ? items[index.get<std::size_t>()]
                                                            : none;
}

const char* wrap_mode(const Json& mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return "clamp";
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? "mirror" : "repeat";
}

}  // namespace

/// One input of a preview surface: a constant, or a texture that is multiplied by it.
struct Materials::SurfaceInput {
  std::string_view type;
  std::string_view name;
  Vec4 factor;
  const Json* reference;
  std::string_view channels;
};

std::string Materials::path_of(Index node, std::size_t primitive) {
  const gltf::Document& document = *context_.source.document;
  const int index = gltf::at(document.model.meshes, document.model.nodes[node].mesh)
                        .primitives[primitive]
                        .material;
  if (index < 0) return "";
  const auto [entry, is_new] = paths_.try_emplace(index);
  if (is_new) {
    const std::string& name = mesh_of(context_.scene, node).primitives[primitive].material;
    entry->second = fmt::format("/Character/{}/{}", scope_, identifier(name, names_));
    add_material(gltf::at(document.json["materials"], index), name, entry->second);
  }
  return entry->second;
}

std::string Materials::text() const {
  return text_.empty() ? ""
                       : fmt::format("    def Scope \"{}\"\n    {{\n{}    }}\n", scope_, text_);
}

void Materials::add_material(const Json& material, const std::string& name,
                             const std::string& path) {
  const Json& surface = member(material, "pbrMetallicRoughness");
  const Json* base = &member(surface, "baseColorTexture");
  const Json* finish = &member(surface, "metallicRoughnessTexture");
  Vec4 colour(1);
  Vec4 glow(0);
  gltf::read_numbers(member(surface, "baseColorFactor"), colour);
  gltf::read_numbers(member(material, "emissiveFactor"), glow);
  std::vector<SurfaceInput> inputs{
      {"color3f", "diffuseColor", colour, base, "rgb"},
      {"color3f", "emissiveColor", glow, &member(material, "emissiveTexture"), "rgb"},
      {"float", "metallic", Vec4(number_in(surface, "metallicFactor", 1)), finish, "b"},
      {"float", "roughness", Vec4(number_in(surface, "roughnessFactor", 1)), finish, "g"},
      {"float", "occlusion", Vec4(1), &member(material, "occlusionTexture"), "r"},
      {"normal3f", "normal", {0, 0, 1, 0}, &member(material, "normalTexture"), "rgb"}};
  const Json& mode = member(material, "alphaMode");
  if (mode == "MASK" || mode == "BLEND") {
    inputs.push_back({"float", "opacity", Vec4(colour.a), base, "a"});
  }
  if (mode == "MASK") {
    inputs.push_back(
        {"float", "opacityThreshold", Vec4(number_in(material, "alphaCutoff", 0.5F)), nullptr, ""});
  }
  std::string declarations;
  std::string shaders;
  for (const SurfaceInput& input : inputs) {
    declarations += fmt::format("{:16}{}\n", "", input_text(input, path, shaders));
  }
  text_ +=
      fmt::format(fmt::runtime(kMaterialText), fmt::arg("name", path.substr(path.rfind('/') + 1)),
                  fmt::arg("shown", literal(name)), fmt::arg("path", path),
                  fmt::arg("inputs", declarations), fmt::arg("shaders", shaders));
}

std::string Materials::input_text(const SurfaceInput& input, const std::string& path,
                                  std::string& shaders) {
  const Json& json = context_.source.document->json;
  const bool is_scalar = input.type == "float";
  const Json texture = input.reference == nullptr
                           ? Json()
                           : item_of(json, "textures", member(*input.reference, "index"));
  const std::string file = file_of(texture);
  if (file.empty()) {
    return fmt::format("{} inputs:{} = {}", input.type, input.name,
                       tuple_of(input.factor, is_scalar ? 1 : 3));
  }
  const Json& sampler = item_of(json, "samplers", member(texture, "sampler"));
  const bool is_normal = input.name == "normal";
  shaders += fmt::format(
      fmt::runtime(kTextureText), fmt::arg("input", input.name), fmt::arg("path", path),
      fmt::arg("file", file),
      fmt::arg("set", uv_set_name(gltf::transform_of(*input.reference).set)),
      fmt::arg("space", input.type == "color3f" ? "sRGB" : "raw"),
      fmt::arg("wrap_s", wrap_mode(member(sampler, "wrapS"))),
      fmt::arg("wrap_t", wrap_mode(member(sampler, "wrapT"))),
      fmt::arg("scale", tuple_of(is_normal ? Vec4(2, 2, 2, 1) : input.factor, 4)),
      fmt::arg("bias", tuple_of(is_normal ? Vec4(-1, -1, -1, 0) : Vec4(0), 4)),
      fmt::arg("type", is_scalar ? "float" : "float3"), fmt::arg("channels", input.channels));
  return fmt::format("{} inputs:{}.connect = <{}/{}.outputs:{}>", input.type, input.name, path,
                     input.name, input.channels);
}

std::string Materials::file_of(const Json& texture) {
  const gltf::Document& document = *context_.source.document;
  if (item_of(document.json, "images", member(texture, "source")).is_null()) return "";
  const auto [entry, is_new] = file_names_.try_emplace(texture["source"]);
  if (!is_new) return entry->second;
  Bytes image;
  try {
    image = gltf::load_image(document, entry->first);
    if (!image.starts_with("\x89PNG") && !image.starts_with("\xFF\xD8")) {
      image = convert_to_png(image);
    }
  } catch (const Error& error) {
    warnings_.note("{}: images[{}]: {}; {} does without that texture", document.path.string(),
                   entry->first, error.what(), context_.path.string());
    return "";
  }
  // The hash of the whole name and of the content keeps the file from replacing any other.
  std::set<std::string> none_taken;
  entry->second =
      fmt::format("{}.{}.{}", identifier(context_.path.stem().string(), none_taken),
                  hash_of(context_.path.filename().string() + hash_of(image)).substr(0, 12),
                  image.starts_with("\x89PNG") ? "png" : "jpg");
  const Path path = context_.path.parent_path() / entry->second;
  if (std::ranges::count(files_, path, &OutputFile::path) == 0) {
    files_.push_back(closed_file(path, image));
  }
  return entry->second;
}

}  // namespace clothbake::usd
