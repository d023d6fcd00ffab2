#include "io/gltf/vrm.h"

#include <set>

#include "core/base/names.h"

namespace clothbake::gltf {
namespace {

/// Returns the member at the end of `keys`; null if there is none.
const Json& member_under(const Json& json, std::initializer_list<const char*> keys) {
  const Json* found = &json;
  for (const char* key : keys) found = &member(*found, key);
  return *found;
}

Index node_at(const Json& number, const Scene& scene) {
  return number.is_number_unsigned() && number < scene.nodes.size() ? number.get<Index>()
                                                                    : kNoIndex;
}

/// VRM 1.0 calls the thumb's first bone its metacarpal, and moves the other names along.
std::string current_bone_name(std::string name) {
  for (const auto& [old, current] :
       {std::pair<std::string, std::string>("ThumbProximal", "ThumbMetacarpal"),
        {"ThumbIntermediate", "ThumbProximal"}}) {
    if (name.ends_with(old)) return name.replace(name.size() - old.size(), old.size(), current);
  }
  return name;
}

HumanBones read_human_bones(const Json& extensions, const Scene& scene) {
  HumanBones bones;
  for (const char* extension : {"VRMC_vrm", "VRMC_vrm_animation"}) {
    for (const auto& each :
         member_under(extensions, {extension, "humanoid", "humanBones"}).items()) {
      bones.emplace(each.key(), node_at(member(each.value(), "node"), scene));
    }
  }
  for (const Json& each : member_under(extensions, {"VRM", "humanoid", "humanBones"})) {
    if (!member(each, "bone").is_string()) continue;
    bones.emplace(current_bone_name(each["bone"]), node_at(member(each, "node"), scene));
  }
  std::erase_if(bones, [](const auto& bone) { return bone.second == kNoIndex; });
  return bones;
}

/// VRM 1.0 lists each joint of a spring. VRM 0.x names its root, and all under that swings.
std::vector<SpringChain> read_springs(const Json& extensions, const Scene& scene) {
  std::vector<SpringChain> chains;
  for (const Json& spring : member_under(extensions, {"VRMC_springBone", "springs"})) {
    SpringChain& chain = chains.emplace_back();
    for (const Json& joint : member(spring, "joints")) {
      chain.push_back(node_at(member(joint, "node"), scene));
    }
    std::erase(chain, kNoIndex);
  }
  for (const Json& group : member_under(extensions, {"VRM", "secondaryAnimation", "boneGroups"})) {
    for (const Json& root : member(group, "bones")) {
      const Index top = node_at(root, scene);
      std::ranges::copy_if(
          scene.parents_first, std::back_inserter(chains.emplace_back()),
          [&](Index node) { return top != kNoIndex && is_at_or_under(scene, node, top); });
    }
  }
  return chains;
}

/// Reads an axis such as "Y", "PositiveX" or "NegativeZ".
DVec3 read_axis(const Json& name) {
  const std::string text = name.is_string() ? name.get<std::string>() : "";
  DVec3 axis(0);
  if (text.empty() || text.back() < 'X' || text.back() > 'Z') return axis;
  axis[text.back() - 'X'] = text.starts_with("Negative") ? -1 : 1;
  return axis;
}

std::vector<NodeConstraint> read_constraints(const Json& json, const Scene& scene,
                                             Warnings& warnings) {
  using enum NodeConstraint::Kind;
  std::vector<NodeConstraint> constraints;
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    const Json& all =
        member_under(json["nodes"][node], {"extensions", "VRMC_node_constraint", "constraint"});
    for (const auto& [key, kind] :
         {std::pair("roll", kRoll), {"aim", kAim}, {"rotation", kRotation}}) {
      const Json& own = member(all, key);
      if (own.is_null()) continue;
      const Json& weight = member(own, "weight");
      const NodeConstraint constraint{
          kind, node, node_at(member(own, "source"), scene),
          read_axis(member(own, kind == kRoll ? "rollAxis" : "aimAxis")),
          weight.is_number() ? std::clamp(weight.get<double>(), 0.0, 1.0) : 1.0};
      if (constraint.source != kNoIndex && constraint.source != node &&
          (kind == kRotation || constraint.axis != DVec3(0))) {
        constraints.push_back(constraint);
      } else {
        warnings.add("the constraint on node {} lacks its source or its axis, and is not played",
                     in_quotes(scene.nodes[node].name));
      }
    }
  }
  return constraints;
}

/// Returns the member at the end of `keys` if it is a list, and else null.
Json::array_t* list_under(Json& json, std::initializer_list<const char*> keys) {
  if (!member_under(json, keys).is_array()) return nullptr;
  Json* found = &json;
  for (const char* key : keys) found = &(*found)[key];
  return found->get_ptr<Json::array_t*>();
}

/// Erases the items for which `is_unwanted` holds, asking in order, from the list at `keys`.
template <class IsUnwanted>
void erase_items(Json& json, std::initializer_list<const char*> keys,
                 const IsUnwanted& is_unwanted) {
  Json::array_t* list = list_under(json, keys);
  if (list == nullptr) return;
  Json::array_t kept;
  std::ranges::remove_copy_if(*list, std::back_inserter(kept), is_unwanted);
  *list = std::move(kept);
}

/// The schemas of VRM 1.0 allow no empty lists.
void erase_empty_lists(Json& part) {
  for (auto each = part.begin(); part.is_object() && each != part.end();) {
    if (each.key() != "extras") erase_empty_lists(*each);
    each = each->is_array() && each->empty() ? part.erase(each) : std::next(each);
  }
}

}  // namespace

bool is_vrm(const Json& json) {
  return member(json, "extensions").contains("VRM") ||
         member(json, "extensions").contains("VRMC_vrm");
}

Avatar read_avatar(const Json& json, const Scene& scene, Warnings& warnings) {
  const Json& extensions = member(json, "extensions");
  const Json& animation = member(extensions, "VRMC_vrm_animation");
  if (animation.contains("expressions") || animation.contains("lookAt")) {
    warnings.note("a VRM animation moves the bones alone; its expressions and gaze are not played");
  }
  return {read_human_bones(extensions, scene), read_springs(extensions, scene),
          read_constraints(json, scene, warnings)};
}

void drop_springs(const std::vector<bool>& is_dropped, Json& json) {
  std::size_t next = 0;
  const auto is_next_dropped = [&](const Json&) {
    return next < is_dropped.size() && is_dropped[next++];
  };
  erase_items(json, {"extensions", "VRMC_springBone", "springs"}, is_next_dropped);
  if (Json::array_t* groups =
          list_under(json, {"extensions", "VRM", "secondaryAnimation", "boneGroups"})) {
    for (Json& group : *groups) erase_items(group, {"bones"}, is_next_dropped);
  }
}

void mend_avatar(Json& json) {
  if (!is_vrm(json)) return;
  std::set<Json> meshes;
  std::set<Json> mesh_nodes;
  for (std::size_t node = 0; node < member(json, "nodes").size(); ++node) {
    if (!json["nodes"][node].contains("mesh")) continue;
    meshes.insert(json["nodes"][node]["mesh"]);
    mesh_nodes.insert(node);
  }
  const auto lacks_node = [&](const Json& item) {
    return !mesh_nodes.contains(member(item, "node"));
  };
  const auto lacks_mesh = [&](const Json& item) { return !meshes.contains(member(item, "mesh")); };
  Json& extensions = json["extensions"];
  erase_items(extensions, {"VRMC_vrm", "firstPerson", "meshAnnotations"}, lacks_node);
  erase_items(extensions, {"VRM", "firstPerson", "meshAnnotations"}, lacks_mesh);
  for (const char* kind : {"preset", "custom"}) {
    if (!member_under(extensions, {"VRMC_vrm", "expressions", kind}).is_object()) continue;
    for (Json& each : extensions["VRMC_vrm"]["expressions"][kind]) {
      erase_items(each, {"morphTargetBinds"}, lacks_node);
    }
  }
  if (Json::array_t* groups =
          list_under(extensions, {"VRM", "blendShapeMaster", "blendShapeGroups"})) {
    for (Json& group : *groups) erase_items(group, {"binds"}, lacks_mesh);
  }
  if (Json::array_t* properties = list_under(extensions, {"VRM", "materialProperties"})) {
    while (properties->size() < member(json, "materials").size()) {
      Json own{{"name", json["materials"][properties->size()].value("name", "")},
               {"shader", "VRM_USE_GLTFSHADER"},
               {"renderQueue", 2000}};
      for (const char* key :
           {"floatProperties", "vectorProperties", "textureProperties", "keywordMap", "tagMap"}) {
        own[key] = Json::object();
      }
      properties->push_back(std::move(own));
    }
  }
  for (const char* name : {"VRMC_vrm", "VRMC_springBone"}) {
    if (extensions.contains(name)) erase_empty_lists(extensions[name]);
  }
}

}  // namespace clothbake::gltf
