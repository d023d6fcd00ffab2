// Includes every header that clothbake 0.2.0 installed, and names each of their public declarations
// with the type that it had. It was generated from those headers, and is never edited.
#include <cstdio>
#include <type_traits>

#include "core/bake/baker.h"
#include "core/bake/body.h"
#include "core/bake/coefficients.h"
#include "core/bake/colliders.h"
#include "core/bake/cut.h"
#include "core/bake/cutting.h"
#include "core/bake/dresser.h"
#include "core/bake/fades.h"
#include "core/bake/forces.h"
#include "core/bake/frame_sink.h"
#include "core/bake/garment.h"
#include "core/bake/gauge.h"
#include "core/bake/harness.h"
#include "core/bake/layering.h"
#include "core/bake/likely_garments.h"
#include "core/bake/lining.h"
#include "core/bake/lookahead.h"
#include "core/bake/loop.h"
#include "core/bake/refine.h"
#include "core/bake/ride.h"
#include "core/bake/ride_kernel.h"
#include "core/bake/rigging.h"
#include "core/bake/settings.h"
#include "core/bake/shading.h"
#include "core/bake/sheet.h"
#include "core/bake/simulation.h"
#include "core/bake/size.h"
#include "core/bake/snapshot.h"
#include "core/bake/survey.h"
#include "core/bake/tailor.h"
#include "core/bake/takes.h"
#include "core/bake/wardrobe.h"
#include "core/base/block.h"
#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/histogram.h"
#include "core/base/image.h"
#include "core/base/lanes-inl.h"
#include "core/base/names.h"
#include "core/base/noise.h"
#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/base/processor.h"
#include "core/base/statistics.h"
#include "core/base/vectors.h"
#include "core/base/warnings.h"
#include "core/base/worst.h"
#include "core/cloth/air.h"
#include "core/cloth/batches.h"
#include "core/cloth/collisions.h"
#include "core/cloth/contact_kernel.h"
#include "core/cloth/fabric.h"
#include "core/cloth/kernels.h"
#include "core/cloth/limits.h"
#include "core/cloth/material.h"
#include "core/cloth/obstacles.h"
#include "core/cloth/particles-inl.h"
#include "core/cloth/partition.h"
#include "core/cloth/probes.h"
#include "core/cloth/quads.h"
#include "core/cloth/schedule.h"
#include "core/cloth/self_collision.h"
#include "core/cloth/slots.h"
#include "core/cloth/solver.h"
#include "core/cloth/springs.h"
#include "core/cloth/throttle.h"
#include "core/cloth/vicinity.h"
#include "core/compare/difference.h"
#include "core/compare/playback.h"
#include "core/draw/camera.h"
#include "core/draw/capsules.h"
#include "core/draw/clip_picture.h"
#include "core/draw/difference_picture.h"
#include "core/draw/legend.h"
#include "core/draw/look.h"
#include "core/draw/map_picture.h"
#include "core/draw/picture.h"
#include "core/draw/rasteriser.h"
#include "core/draw/text.h"
#include "core/draw/uv_image.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/coarsen.h"
#include "core/geometry/contacts.h"
#include "core/geometry/enclose.h"
#include "core/geometry/filters.h"
#include "core/geometry/layers.h"
#include "core/geometry/locality.h"
#include "core/geometry/nearest.h"
#include "core/geometry/ray.h"
#include "core/geometry/solids.h"
#include "core/geometry/subdivide.h"
#include "core/geometry/surface.h"
#include "core/geometry/surface_distance.h"
#include "core/geometry/triangle_tree.h"
#include "core/geometry/weld.h"
#include "core/geometry/winding.h"
#include "core/maps/attached.h"
#include "core/maps/bone_mask.h"
#include "core/maps/canvas.h"
#include "core/maps/filtering.h"
#include "core/maps/map_spec.h"
#include "core/maps/maps.h"
#include "core/maps/origin.h"
#include "core/maps/painted.h"
#include "core/maps/profile.h"
#include "core/maps/references.h"
#include "core/maps/selections.h"
#include "core/maps/transfer.h"
#include "core/maps/vertex_table.h"
#include "core/pack/basis.h"
#include "core/pack/bounds.h"
#include "core/pack/copies.h"
#include "core/pack/key_targets.h"
#include "core/pack/keys.h"
#include "core/pack/layout.h"
#include "core/pack/margin.h"
#include "core/pack/matrices.h"
#include "core/pack/morphs.h"
#include "core/pack/plan.h"
#include "core/pack/reel.h"
#include "core/pack/tracks.h"
#include "core/pack/weight_track.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/levels.h"
#include "core/scene/listing.h"
#include "core/scene/mesh.h"
#include "core/scene/pose.h"
#include "core/scene/resample.h"
#include "core/scene/scene.h"
#include "core/scene/tree.h"
#include "core/skin/bind_shape.h"
#include "core/skin/dual_quaternions.h"
#include "core/skin/match.h"
#include "core/skin/palette.h"
#include "core/skin/retarget.h"
#include "core/skin/skin_kernel.h"
#include "core/skin/skinner.h"
#include "core/skin/unskinner.h"
#include "io/baked_file.h"
#include "io/batch/job_list.h"
#include "io/batch/records.h"
#include "io/batch/shards.h"
#include "io/cache/mdd.h"
#include "io/cache/pc2.h"
#include "io/cache/point_sink.h"
#include "io/cache/points.h"
#include "io/cache/usd.h"
#include "io/cache/usd_text.h"
#include "io/cache/vat.h"
#include "io/character.h"
#include "io/checks.h"
#include "io/fbx/binary.h"
#include "io/fbx/blend_shapes.h"
#include "io/fbx/clips.h"
#include "io/fbx/curve.h"
#include "io/fbx/describe_material.h"
#include "io/fbx/geometry.h"
#include "io/fbx/hierarchy.h"
#include "io/fbx/import.h"
#include "io/fbx/materials.h"
#include "io/fbx/meshes.h"
#include "io/fbx/objects.h"
#include "io/fbx/placement.h"
#include "io/fbx/read.h"
#include "io/fbx/records.h"
#include "io/fbx/skins.h"
#include "io/fbx/text.h"
#include "io/files/bytes.h"
#include "io/files/confinement.h"
#include "io/files/csv.h"
#include "io/files/descriptor.h"
#include "io/files/exr.h"
#include "io/files/extensions.h"
#include "io/files/file_sink.h"
#include "io/files/fingerprint.h"
#include "io/files/images.h"
#include "io/files/input.h"
#include "io/files/isolated.h"
#include "io/files/json.h"
#include "io/files/mapping.h"
#include "io/files/output.h"
#include "io/files/patterns.h"
#include "io/files/temporaries.h"
#include "io/formats.h"
#include "io/gltf/accessors.h"
#include "io/gltf/add_attribute.h"
#include "io/gltf/assembler.h"
#include "io/gltf/builder.h"
#include "io/gltf/check_size.h"
#include "io/gltf/components.h"
#include "io/gltf/compression.h"
#include "io/gltf/constants.h"
#include "io/gltf/copy_document.h"
#include "io/gltf/document.h"
#include "io/gltf/encode_primitive.h"
#include "io/gltf/encode_scene.h"
#include "io/gltf/glb.h"
#include "io/gltf/images.h"
#include "io/gltf/kept_clips.h"
#include "io/gltf/kept_meshes.h"
#include "io/gltf/kept_skin.h"
#include "io/gltf/levels.h"
#include "io/gltf/lookup_mesh.h"
#include "io/gltf/morph_file.h"
#include "io/gltf/morph_sequence.h"
#include "io/gltf/morph_size.h"
#include "io/gltf/own_work.h"
#include "io/gltf/packing_goal.h"
#include "io/gltf/read_clip.h"
#include "io/gltf/read_mesh.h"
#include "io/gltf/read_scene.h"
#include "io/gltf/replay.h"
#include "io/gltf/uri.h"
#include "io/gltf/validate.h"
#include "io/gltf/write_bystanders.h"
#include "io/gltf/write_extensions.h"
#include "io/gltf/write_header.h"
#include "io/gltf/write_materials.h"
#include "io/gltf/write_mesh.h"
#include "io/gltf/write_morphs.h"
#include "io/gltf/write_nodes.h"
#include "io/limits.h"
#include "io/masks/csv_mask.h"
#include "io/masks/json_mask.h"
#include "io/masks/masks.h"
#include "io/packing.h"
#include "io/pictures/clip_sink.h"
#include "io/proof.h"
#include "io/recording.h"
#include "io/report/batch_report.h"
#include "io/report/depfile.h"
#include "io/report/inspection.h"
#include "io/report/inspection_text.h"
#include "io/report/junit.h"
#include "io/report/report.h"
#include "io/report/settings_json.h"
#include "io/report/summary.h"
#include "io/sink_request.h"
#include "io/spec/links.h"
#include "io/spec/overrides.h"
#include "io/spec/read_cloth.h"
#include "io/spec/read_collider.h"
#include "io/spec/read_map.h"
#include "io/spec/read_packing.h"
#include "io/spec/read_shapes.h"
#include "io/spec/setting.h"
#include "io/spec/spec.h"
#include "io/spec/starter.h"
#include "io/spec/values.h"

namespace {

volatile int used = 0;

/// Taking a function's address makes the linker find its definition.
template <class Signature>
void use(Signature* function) {
  Signature* volatile kept = function;
  used = used + (kept != nullptr ? 1 : 0);
}

template <class Signature, class Class>
void use(Signature Class::*method) {
  Signature Class::*volatile kept = method;
  used = used + (kept != nullptr ? 1 : 0);
}

template <class Type>
void type() {
  static_assert(sizeof(Type) > 0);
}

template <class Found, class Expected>
void same() {
  static_assert(std::is_same_v<Found, Expected>);
}

template <class Type, class... Arguments>
void construct() {
  static_assert(std::is_abstract_v<Type> || std::is_constructible_v<Type, Arguments...>);
}

template <class... Values>
void values(const Values&... /*values*/) {}

}  // namespace

namespace clothbake {

void use_all() {
  type<Vec3>();
  type<Vec4>();
  type<Turn>();
  type<DVec3>();
  type<DVec4>();
  type<Matrix>();
  type<Index>();
  type<Triangle>();
  values(kNoIndex);
  values(kInfinity);
  use<float(const Vec3&)>(&squared_length);
  use<Vec3(const Vec3&, const Vec3&)>(&unit_or);
  use<Vec3(const Vec3&)>(&any_tangent);
  use<DVec3(const Matrix&, const DVec3&)>(&transform_point);
  use<Matrix(double)>(&uniform_scale);
  use<bool(const Matrix&, const Matrix&, double)>(&is_close);
  type<Bounds>();
  same<decltype(Bounds::min), Vec3>();
  same<decltype(Bounds::max), Vec3>();
  use<void(Bounds&, const Vec3&)>(&include);
  use<void(Bounds&, const Bounds&)>(&include);
  use<Bounds(const Bounds&, float)>(&grown);
  use<bool(const Bounds&, const Bounds&)>(&overlap);
  use<Bounds(std::span<const Vec3>)>(&bounds_of);
  use<int(const Bounds&)>(&longest_axis);
  use<float(const Bounds&)>(&diagonal);
  type<Capsule>();
  same<decltype(Capsule::from), Vec3>();
  same<decltype(Capsule::to), Vec3>();
  same<decltype(Capsule::from_radius), float>();
  same<decltype(Capsule::to_radius), float>();
  type<Plane>();
  same<decltype(Plane::point), Vec3>();
  same<decltype(Plane::normal), Vec3>();
  type<Gap>();
  same<decltype(Gap::distance), float>();
  same<decltype(Gap::normal), Vec3>();
  same<decltype(Gap::along), float>();
  use<Capsule(const Capsule&, const Capsule&, float)>(&mix);
  type<CapsuleField>();
  construct<CapsuleField, const Capsule&>();
  use<Gap(const Vec3&) const>(&CapsuleField::gap);
  same<decltype(CapsuleField::from), Vec3>();
  same<decltype(CapsuleField::radius), float>();
  same<decltype(CapsuleField::growth), float>();
  same<decltype(CapsuleField::run), Vec3>();
  same<decltype(CapsuleField::per_squared), float>();
  same<decltype(CapsuleField::lean), float>();
  type<Shape>();
  same<decltype(Shape::positions), std::vector<Vec3>>();
  same<decltype(Shape::normals), std::vector<Vec3>>();
  same<decltype(Shape::tangents), std::vector<Vec3>>();
  type<Primitive>();
  same<decltype(Primitive::first_vertex), Index>();
  same<decltype(Primitive::vertex_count), Index>();
  same<decltype(Primitive::first_triangle), Index>();
  same<decltype(Primitive::triangle_count), Index>();
  same<decltype(Primitive::material), std::string>();
  same<decltype(Primitive::has_normals), bool>();
  same<decltype(Primitive::has_tangents), bool>();
  type<Influence>();
  same<decltype(Influence::joint), Index>();
  same<decltype(Influence::weight), float>();
  type<Attribute>();
  same<decltype(Attribute::name), std::string>();
  same<decltype(Attribute::channels), std::size_t>();
  same<decltype(Attribute::values), std::vector<float>>();
  same<decltype(Attribute::in_primitive), std::vector<bool>>();
  same<decltype(Attribute::alias), std::string>();
  same<decltype(Attribute::is_srgb), bool>();
  type<Mesh>();
  same<decltype(Mesh::shape), Shape>();
  same<decltype(Mesh::tangent_signs), std::vector<float>>();
  same<decltype(Mesh::triangles), std::vector<Triangle>>();
  same<decltype(Mesh::primitives), std::vector<Primitive>>();
  same<decltype(Mesh::influences_per_vertex), std::size_t>();
  same<decltype(Mesh::influences), std::vector<Influence>>();
  same<decltype(Mesh::morph_targets), std::vector<Shape>>();
  same<decltype(Mesh::attributes), std::vector<Attribute>>();
  same<decltype(Mesh::rest_weights), std::vector<float>>();
  same<decltype(Mesh::morph_names), std::vector<std::string>>();
  same<decltype(Mesh::control_points), std::vector<Index>>();
  same<decltype(Mesh::control_point_count), Index>();
  use<const Attribute*(const Mesh&, std::string_view)>(&find_attribute);
  use<Vec4(const Attribute&, std::size_t)>(&value_at);
  use<std::size_t(const Mesh&)>(&vertex_count);
  use<std::span<const Influence>(const Mesh&, std::size_t)>(&influences_of);
  use<std::vector<Influence>(std::span<const Influence>)>(&heaviest_first);
  use<std::span<const Triangle>(const Mesh&, const Primitive&)>(&triangles_of);
  using clothbake::vertices_of;
  type<Transform>();
  same<decltype(Transform::translation), DVec3>();
  same<decltype(Transform::rotation), DVec4>();
  same<decltype(Transform::scale), DVec3>();
  values(SkinMethod::kLinear, SkinMethod::kDualQuaternion);
  type<Node>();
  same<decltype(Node::name), std::string>();
  same<decltype(Node::parent), Index>();
  same<decltype(Node::transform), Transform>();
  same<decltype(Node::matrix), std::optional<Matrix>>();
  same<decltype(Node::mesh), Index>();
  same<decltype(Node::skin), Index>();
  same<decltype(Node::morph_weights), std::vector<float>>();
  same<decltype(Node::method), SkinMethod>();
  same<decltype(Node::placement), Matrix>();
  same<decltype(Node::is_helper), bool>();
  type<Skin>();
  same<decltype(Skin::joints), std::vector<Index>>();
  same<decltype(Skin::inverse_bind_matrices), std::vector<Matrix>>();
  values(Property::kTranslation, Property::kRotation, Property::kScale, Property::kMorphWeights);
  values(Interpolation::kStep, Interpolation::kLinear, Interpolation::kCubicSpline);
  type<Channel>();
  same<decltype(Channel::node), Index>();
  same<decltype(Channel::property), Property>();
  same<decltype(Channel::interpolation), Interpolation>();
  same<decltype(Channel::times), std::vector<float>>();
  same<decltype(Channel::values), std::vector<float>>();
  type<Clip>();
  same<decltype(Clip::name), std::string>();
  same<decltype(Clip::duration), double>();
  same<decltype(Clip::channels), std::vector<Channel>>();
  same<decltype(Clip::fps), std::optional<double>>();
  same<decltype(Clip::caveats), std::vector<std::string>>();
  type<LevelGroup>();
  same<decltype(LevelGroup::nodes), std::vector<Index>>();
  same<decltype(LevelGroup::is_declared), bool>();
  type<Scene>();
  same<decltype(Scene::nodes), std::vector<Node>>();
  same<decltype(Scene::parents_first), std::vector<Index>>();
  same<decltype(Scene::mesh_nodes), std::vector<Index>>();
  same<decltype(Scene::meshes), std::vector<Mesh>>();
  same<decltype(Scene::skins), std::vector<Skin>>();
  same<decltype(Scene::clips), std::vector<Clip>>();
  same<decltype(Scene::level_groups), std::vector<LevelGroup>>();
  same<decltype(Scene::source_scene), Index>();
  same<decltype(Scene::shown_nodes), std::vector<Index>>();
  use<const Mesh&(const Scene&, Index)>(&mesh_of);
  use<std::vector<std::string>(const Scene&, std::span<const Index>)>(&node_names);
  use<std::string(const Scene&, Index)>(&other_name);
  use<std::vector<Index>(const Scene&, std::span<const std::string>)>(&find_mesh_nodes);
  use<std::vector<std::string>(const Scene&)>(&material_names);
  use<std::vector<std::string>(const Scene&)>(&attribute_names);
  use<bool(const Scene&, std::string_view)>(&has_attribute);
  use<Index(const Scene&, const std::string&)>(&find_node);
  use<std::size_t(const Scene&, Index)>(&depth_of);
  use<Index(const Scene&, Index, Index)>(&common_ancestor);
  use<Index(const Scene&, Index)>(&skin_carrying);
  type<Pose>();
  same<decltype(Pose::world), std::vector<Matrix>>();
  same<decltype(Pose::morph_weights), std::vector<std::vector<float>>>();
  use<Matrix(const Node&, const Transform&)>(&local_matrix);
  use<Transform(const Matrix&)>(&decompose);
  use<void(Node&)>(&make_animatable);
  use<Pose(const Scene&, const Clip*, double)>(&pose_at);
  use<Pose(const Scene&)>(&stored_pose);
  type<Palette>();
  use<Palette(const Scene&, Index, const Pose&)>(&palette_of);
  use<Matrix(const Scene&, Index, const Pose&, std::size_t)>(&palette_entry);
  use<std::vector<Index>(const Scene&, Index)>(&palette_nodes);
  using clothbake::for_each_influence;
  use<std::vector<double>(const Mesh&, std::size_t)>(&total_weights);
  use<std::size_t(const Mesh&, std::size_t)>(&heaviest_entry);
  values(kBlockSize);
  use<std::size_t(std::size_t)>(&blocks_for);
  type<FloatBlock>();
  type<VectorBlock>();
  same<decltype(VectorBlock::x), FloatBlock>();
  same<decltype(VectorBlock::y), FloatBlock>();
  same<decltype(VectorBlock::z), FloatBlock>();
  use<void(VectorBlock&, std::size_t, const Vec3&)>(&set_lane);
  use<Vec3(const VectorBlock&, std::size_t)>(&get_lane);
  type<BlockShape>();
  type<SkinLayout>();
  same<decltype(SkinLayout::vertex_count), std::size_t>();
  same<decltype(SkinLayout::shape), BlockShape>();
  same<decltype(SkinLayout::morph_targets), std::vector<BlockShape>>();
  same<decltype(SkinLayout::entry_starts), std::vector<Index>>();
  same<decltype(SkinLayout::entries), std::vector<Index>>();
  same<decltype(SkinLayout::weights), std::vector<FloatBlock>>();
  same<decltype(SkinLayout::rest_weights), std::vector<FloatBlock>>();
  type<Affine>();
  type<DualQuaternion>();
  same<decltype(DualQuaternion::real), Vec4>();
  same<decltype(DualQuaternion::dual), Vec4>();
  type<SkinJob>();
  same<decltype(SkinJob::layout), const SkinLayout&>();
  same<decltype(SkinJob::palette), std::span<const Affine>>();
  same<decltype(SkinJob::motions), std::span<const DualQuaternion>>();
  same<decltype(SkinJob::undeformed), Affine>();
  same<decltype(SkinJob::morph_weights), std::span<const float>>();
  same<decltype(SkinJob::inverse_transpose), bool>();
  same<decltype(SkinJob::output), std::array<std::span<Vec3>, 3>>();
  use<void(const SkinJob&, std::size_t, std::size_t)>(&skin_blocks);
  type<Pivot>();
  same<decltype(Pivot::entry), Index>();
  same<decltype(Pivot::parent), Index>();
  same<decltype(Pivot::position), DVec3>();
  use<std::vector<Pivot>(const Scene&, Index)>(&pivots_of);
  use<std::vector<DualQuaternion>(std::span<const Pivot>, Palette&)>(&split_off_motions);
  values(Detail::kPositions, Detail::kShading);
  type<Posture>();
  same<decltype(Posture::palette), Palette>();
  same<decltype(Posture::undeformed), Matrix>();
  same<decltype(Posture::morph_weights), std::vector<float>>();
  use<void(const Matrix&, Posture&)>(&transform_posture);
  type<Skinner>();
  construct<Skinner, const Scene&, Index, const Mesh&>();
  use<Posture(const Pose&) const>(&Skinner::posture);
  use<void(Posture, Detail, Shape&) const>(&Skinner::run);
  type<ClothState>();
  same<decltype(ClothState::from_world), Matrix>();
  same<decltype(ClothState::skin), Shape>();
  same<decltype(ClothState::offsets), std::vector<Vec3>>();
  same<decltype(ClothState::penetrations), std::vector<float>>();
  type<Snapshot>();
  same<decltype(Snapshot::time), double>();
  same<decltype(Snapshot::pose), Pose>();
  same<decltype(Snapshot::cloths), std::vector<ClothState>>();
  same<decltype(Snapshot::capsules), std::vector<Capsule>>();
  use<std::vector<Vec3>(std::span<const Vec3>, std::span<const Vec3>)>(&added);
  type<BonePoint>();
  same<decltype(BonePoint::bone), std::string>();
  same<decltype(BonePoint::place), std::optional<Vec3>>();
  same<decltype(BonePoint::offset), Vec3>();
  type<CapsuleSettings>();
  same<decltype(CapsuleSettings::ends), std::array<BonePoint, 2>>();
  same<decltype(CapsuleSettings::radii), std::array<float, 2>>();
  type<PlaneSettings>();
  same<decltype(PlaneSettings::point), BonePoint>();
  same<decltype(PlaneSettings::normal), Vec3>();
  type<ColliderSettings>();
  same<decltype(ColliderSettings::place), std::string>();
  same<decltype(ColliderSettings::shape), std::variant<CapsuleSettings, PlaneSettings>>();
  same<decltype(ColliderSettings::thickness), std::optional<float>>();
  same<decltype(ColliderSettings::friction), std::optional<float>>();
  same<decltype(ColliderSettings::cloths), std::vector<std::string>>();
  same<decltype(ColliderSettings::is_fitted), bool>();
  type<Limits>();
  same<decltype(Limits::along), float>();
  same<decltype(Limits::across), float>();
  same<decltype(Limits::sphere_radius), float>();
  same<decltype(Limits::sphere_distance), float>();
  same<decltype(Limits::share), float>();
  use<Limits(float, float, float, float)>(&make_limits);
  values(kPinned);
  values(kFree);
  use<bool(const Limits&)>(&is_pinned);
  use<Limits(const Limits&, const Limits&)>(&stricter);
  values(kGravity);
  type<Material>();
  same<decltype(Material::stretching_stiffness), double>();
  same<decltype(Material::bending_stiffness), double>();
  same<decltype(Material::damping), double>();
  same<decltype(Material::density), double>();
  same<decltype(Material::follow), double>();
  type<Preset>();
  same<decltype(Preset::name), std::string_view>();
  same<decltype(Preset::material), Material>();
  values(kPresets);
  type<Weave>();
  use<Material(Material, const Weave&)>(&woven);
  use<double(const Material&)>(&stretch_modulus);
  use<double(const Material&, double)>(&compression_modulus);
  use<double(const Material&)>(&bending_rigidity);
  use<double(double, double)>(&bending_stiffness_for);
  use<double(const Material&, double)>(&velocity_kept);
  use<double(const Material&)>(&follow_frequency);
  use<double(const Material&)>(&air_friction);
  type<Surface>();
  same<decltype(Surface::points), std::vector<Vec3>>();
  same<decltype(Surface::triangles), std::vector<Triangle>>();
  use<Vec3(std::span<const Vec3>, const Triangle&)>(&area_vector);
  use<float(std::span<const Vec3>, const Triangle&)>(&area);
  use<Index(const Triangle&, Index, Index)>(&third_corner);
  values(kCancelledNormal);
  use<std::vector<Vec3>(std::span<const Vec3>, std::span<const Triangle>)>(&point_normals);
  use<std::vector<Index>(std::size_t, std::span<const Triangle>)>(&connected_pieces);
  use<std::vector<bool>(std::size_t, std::span<const Triangle>)>(&used_points);
  use<std::vector<Index>(std::span<Triangle>)>(&compact);
  use<std::vector<float>(const Surface&)>(&point_areas);
  use<std::vector<float>(const Surface&)>(&longest_edges);
  type<Partition>();
  same<decltype(Partition::point_at), std::vector<Index>>();
  same<decltype(Partition::slot_of), std::vector<Index>>();
  same<decltype(Partition::band_starts), std::vector<Index>>();
  same<decltype(Partition::block_bands), std::vector<Index>>();
  use<Partition(const Surface&)>(&make_partition);
  use<std::size_t(const Partition&)>(&band_count);
  use<std::size_t(const Partition&, Index)>(&band_of);
  values(kCovers);
  type<Quad>();
  values(kQuadEdges);
  use<bool(const Quad&)>(&is_lone_triangle);
  use<std::array<std::vector<Quad>, kCovers>(const Surface&)>(&make_covers);
  type<Hinge>();
  same<decltype(Hinge::left), float>();
  same<decltype(Hinge::right), float>();
  same<decltype(Hinge::shift), float>();
  same<decltype(Hinge::cosine), float>();
  same<decltype(Hinge::sine), float>();
  same<decltype(Hinge::stiffness), float>();
  same<decltype(Hinge::mobility), float>();
  using clothbake::Springs;
  type<RestState>();
  same<decltype(RestState::points), std::span<const Vec3>>();
  same<decltype(RestState::inverse_masses), std::span<const float>>();
  use<Hinge(const Quad&, const RestState&, const Material&)>(&make_hinge);
  use<double(const Hinge&)>(&substep_rate_for);
  use<Springs<float>(const Quad&, const RestState&, const Material&, double, double)>(
      &make_springs);
  values(kSlackSprings);
  values(kStepsPerSecond);
  use<std::size_t(double)>(&steps_in);
  values(Quality::kDraft, Quality::kNormal, Quality::kHigh);
  type<FabricSettings>();
  same<decltype(FabricSettings::material), Material>();
  same<decltype(FabricSettings::tethers), bool>();
  same<decltype(FabricSettings::quality), Quality>();
  same<decltype(FabricSettings::substeps_per_second), double>();
  same<decltype(FabricSettings::collides), bool>();
  same<decltype(FabricSettings::self_collision), bool>();
  type<Probe>();
  same<decltype(Probe::slots), Triangle>();
  same<decltype(Probe::weights), Vec3>();
  same<decltype(Probe::pin), Index>();
  same<decltype(Probe::pin_distance), float>();
  type<Drag>();
  same<decltype(Drag::damping), float>();
  same<decltype(Drag::follow), float>();
  type<Corners>();
  type<Batch>();
  same<decltype(Batch::corners), std::array<Corners, 2>>();
  same<decltype(Batch::springs), std::array<Springs<FloatBlock>, 2>>();
  type<LimitBlock>();
  same<decltype(LimitBlock::along), FloatBlock>();
  same<decltype(LimitBlock::across), FloatBlock>();
  same<decltype(LimitBlock::sphere_radius), FloatBlock>();
  same<decltype(LimitBlock::sphere_distance), FloatBlock>();
  same<decltype(LimitBlock::share), FloatBlock>();
  same<decltype(LimitBlock::tether_length), FloatBlock>();
  type<Fabric>();
  same<decltype(Fabric::material), Material>();
  same<decltype(Fabric::substeps_per_second), double>();
  same<decltype(Fabric::is_stiff), bool>();
  same<decltype(Fabric::warm_start), float>();
  same<decltype(Fabric::length), double>();
  same<decltype(Fabric::partition), Partition>();
  same<decltype(Fabric::inverse_masses), std::vector<float>>();
  same<decltype(Fabric::anchors), std::vector<Index>>();
  same<decltype(Fabric::limits), std::vector<LimitBlock>>();
  same<decltype(Fabric::pinned_slots), std::vector<std::vector<Index>>>();
  same<decltype(Fabric::batches), std::array<std::vector<std::vector<Batch>>, kCovers>>();
  same<decltype(Fabric::rest), Surface>();
  same<decltype(Fabric::drags), std::vector<Drag>>();
  same<decltype(Fabric::probes), std::vector<std::vector<Probe>>>();
  same<decltype(Fabric::ball_radii), std::vector<float>>();
  use<std::vector<LimitBlock>(std::span<const Limits>)>(&to_limit_blocks);
  use<Fabric(const Surface&, std::span<const Limits>, const FabricSettings&,
             std::span<const Weave>)>(&make_fabric);
  type<TriangleTree>();
  construct<TriangleTree, std::span<const Vec3>, std::span<const Triangle>>();
  use<void(std::span<const Vec3>)>(&TriangleTree::refit);
  use<void(const Vec3&, const float&, const std::function<void(const Triangle&)>&) const>(
      &TriangleTree::search);
  use<Vec3(const Vec3&, const Vec3&, const Vec3&, const Vec3&)>(&nearest_on_triangle);
  type<SurfacePoint>();
  same<decltype(SurfacePoint::corners), Triangle>();
  same<decltype(SurfacePoint::weights), Vec3>();
  same<decltype(SurfacePoint::distance), float>();
  use<SurfacePoint(Index)>(&at_corner);
  using clothbake::value_at;
  use<Index(const SurfacePoint&)>(&heaviest_corner);
  use<std::optional<SurfacePoint>(const TriangleTree&, std::span<const Vec3>, const Vec3&, float)>(
      &nearest_within);
  use<std::vector<SurfacePoint>(std::span<const Vec3>, std::span<const Triangle>,
                                std::span<const Vec3>)>(&nearest_points);
  type<Touch>();
  same<decltype(Touch::thickness), float>();
  same<decltype(Touch::friction), float>();
  using clothbake::Moving;
  type<Shell>();
  values(Shell::Sides::kBoth, Shell::Sides::kOutside);
  construct<Shell, const Surface&, Shell::Sides, const Touch&>();
  use<void(std::vector<Vec3>, bool)>(&Shell::move_to);
  use<void()>(&Shell::stop);
  use<bool(const Bounds&)>(&Shell::prepare);
  type<Shell::Meeting>();
  same<decltype(Shell::Meeting::gap), Gap>();
  same<decltype(Shell::Meeting::motion), Vec3>();
  use<std::optional<Shell::Meeting>(const Vec3&, float) const>(&Shell::meet);
  use<const Touch&() const>(&Shell::touch);
  use<const Bounds&() const>(&Shell::swept);
  use<float() const>(&Shell::longest_motion);
  type<Obstacles>();
  same<decltype(Obstacles::capsules), std::vector<Moving<Capsule>>>();
  same<decltype(Obstacles::planes), std::vector<Moving<Plane>>>();
  same<decltype(Obstacles::shells), std::vector<Shell>>();
  type<Warnings>();
  use<std::vector<std::string>()>(&Warnings::take);
  use<std::vector<std::string>()>(&Warnings::take_notes);
  type<Weld>();
  same<decltype(Weld::point_of), std::vector<Index>>();
  same<decltype(Weld::first_vertex), std::vector<Index>>();
  use<Weld(std::span<const Vec3>)>(&weld);
  use<std::vector<Triangle>(std::span<const Triangle>, std::span<const Index>)>(&welded_triangles);
  type<Canvas>();
  same<decltype(Canvas::scene), const Scene&>();
  same<decltype(Canvas::node), Index>();
  same<decltype(Canvas::metres_per_unit), double>();
  same<decltype(Canvas::shape), Shape>();
  same<decltype(Canvas::weld), Weld>();
  same<decltype(Canvas::chosen), std::vector<bool>>();
  same<decltype(Canvas::surface), Surface>();
  use<Canvas(const Scene&, Index, std::span<const std::string>, double)>(&make_canvas);
  use<const Mesh&(const Canvas&)>(&mesh_of);
  use<const std::string&(const Canvas&)>(&name_of);
  use<void(const Canvas&)>(&require_triangles);
  use<std::vector<Triangle>(const Canvas&, bool)>(&triangles_where);
  use<std::vector<bool>(const Canvas&)>(&sewn_points);
  using clothbake::at_vertices;
  use<Vec3(const Canvas&)>(&body_axis);
  type<Vec2>();
  type<Image>();
  same<decltype(Image::width), std::size_t>();
  same<decltype(Image::height), std::size_t>();
  same<decltype(Image::channels), std::size_t>();
  same<decltype(Image::samples), std::vector<std::uint16_t>>();
  use<Vec4(const Image&, const Vec2&)>(&sample);
  values(kUvSlop);
  use<float(float)>(&to_srgb);
  use<float(float)>(&from_srgb);
  type<TableRow>();
  same<decltype(TableRow::primitive), Index>();
  same<decltype(TableRow::vertex), Index>();
  same<decltype(TableRow::value), float>();
  same<decltype(TableRow::line), Index>();
  type<VertexTable>();
  same<decltype(VertexTable::file), std::string>();
  same<decltype(VertexTable::rows), std::map<std::string, std::vector<TableRow>>>();
  use<bool(const VertexTable&, const Scene&, Index)>(&lists_node);
  use<std::vector<float>(const VertexTable&, const Scene&, Index, Warnings&)>(&table_values);
  type<MapPointer>();
  using clothbake::Linked;
  type<ConstantSource>();
  same<decltype(ConstantSource::value), float>();
  type<NamedSource>();
  same<decltype(NamedSource::name), std::string>();
  type<BoneSource>();
  same<decltype(BoneSource::names), std::vector<std::string>>();
  same<decltype(BoneSource::expand_leaf), std::size_t>();
  same<decltype(BoneSource::expand_root), std::size_t>();
  values(ColorSpace::kLinear, ColorSpace::kSrgb, ColorSpace::kAsStored);
  type<AttributeSource>();
  same<decltype(AttributeSource::name), std::string>();
  same<decltype(AttributeSource::channel), std::size_t>();
  same<decltype(AttributeSource::color_space), ColorSpace>();
  type<TextureSource>();
  same<decltype(TextureSource::image), Linked<Image>>();
  same<decltype(TextureSource::uv), std::size_t>();
  same<decltype(TextureSource::channel), std::size_t>();
  type<TableSource>();
  same<decltype(TableSource::table), Linked<VertexTable>>();
  type<VertexSource>();
  same<decltype(VertexSource::vertices), std::vector<Index>>();
  same<decltype(VertexSource::primitive), std::optional<std::size_t>>();
  type<ShapeSource>();
  same<decltype(ShapeSource::box), Bounds>();
  same<decltype(ShapeSource::radius), float>();
  same<decltype(ShapeSource::falloff), float>();
  type<MaterialSource>();
  same<decltype(MaterialSource::names), std::vector<std::string>>();
  type<GradientSource>();
  same<decltype(GradientSource::from), Vec3>();
  same<decltype(GradientSource::to), Vec3>();
  type<AttachedSource>();
  type<DistanceSource>();
  same<decltype(DistanceSource::from), MapPointer>();
  values(Combination::kSum, Combination::kProduct, Combination::kMin, Combination::kMax);
  type<CombinedSource>();
  same<decltype(CombinedSource::combination), Combination>();
  same<decltype(CombinedSource::maps), std::vector<MapSpec>>();
  type<MapSource>();
  type<MapSpec>();
  same<decltype(MapSpec::source), MapSource>();
  same<decltype(MapSpec::model), std::optional<Linked<Scene>>>();
  same<decltype(MapSpec::mesh), std::string>();
  same<decltype(MapSpec::facing), std::optional<Vec3>>();
  same<decltype(MapSpec::invert), bool>();
  same<decltype(MapSpec::grow), float>();
  same<decltype(MapSpec::smooth), float>();
  same<decltype(MapSpec::range), std::optional<std::array<float, 2>>>();
  same<decltype(MapSpec::place), std::string>();
  use<MapSpec(float)>(&constant_map);
  type<NamedMaps>();
  type<WeightMap>();
  use<float(float, float, float)>(&blend);
  use<bool(std::span<const float>)>(&is_all_zero);
  type<MeshValues>();
  same<decltype(MeshValues::node), Index>();
  same<decltype(MeshValues::values), WeightMap>();
  type<Site>();
  same<decltype(Site::scene), const Scene*>();
  same<decltype(Site::node), Index>();
  use<bool(const Site&, const Site&)>(&operator==);
  use<std::optional<Index>(const Site&, const Scene&, std::span<const Index>)>(&counterpart);
  use<std::vector<SurfacePoint>(const Site&, const Site&, Warnings&)>(&correspond);
  use<WeightMap(std::span<const float>, std::span<const SurfacePoint>)>(&transfer);
  type<MapUse>();
  same<decltype(MapUse::nodes), std::vector<Index>>();
  same<decltype(MapUse::materials), std::vector<std::string>>();
  same<decltype(MapUse::is_required), bool>();
  use<std::optional<Site>(const MapSpec&, const Site&, const MapUse&, Warnings&)>(&find_origin);
  type<MapContext>();
  same<decltype(MapContext::scene), const Scene&>();
  same<decltype(MapContext::named), const NamedMaps&>();
  same<decltype(MapContext::metres_per_unit), double>();
  same<decltype(MapContext::warnings), Warnings&>();
  type<Maps>();
  construct<Maps, const MapContext&, Index, MapUse>();
  use<WeightMap(const MapSpec&)>(&Maps::compute);
  use<std::string(const MapSpec&)>(&Maps::why_zero);
  use<void(WeightMap)>(&Maps::set_region);
  use<const Canvas&()>(&Maps::canvas);
  use<std::vector<MeshValues>(const MapContext&, const MapSpec&, const std::vector<Index>&)>(
      &compute_on_nodes);
  type<Coefficient>();
  same<decltype(Coefficient::name), std::string_view>();
  same<decltype(Coefficient::fallback), float>();
  same<decltype(Coefficient::lowest), float>();
  same<decltype(Coefficient::highest), float>();
  values(CoefficientIndex::kMaxDistance, CoefficientIndex::kBias, CoefficientIndex::kSphereRadius,
         CoefficientIndex::kSphereDistance, CoefficientIndex::kRegion,
         CoefficientIndex::kStretching, CoefficientIndex::kBending, CoefficientIndex::kDamping,
         CoefficientIndex::kFollow);
  values(kCoefficients);
  using clothbake::ForCoefficients;
  type<CoefficientMaps>();
  type<Stroke>();
  same<decltype(Stroke::where), MapSpec>();
  same<decltype(Stroke::coefficients), CoefficientMaps>();
  type<Fade>();
  same<decltype(Fade::at), double>();
  same<decltype(Fade::enabled), bool>();
  same<decltype(Fade::over), double>();
  values(Collide::kNone, Collide::kCapsules, Collide::kBody);
  type<ClothSettings>();
  same<decltype(ClothSettings::place), std::string>();
  same<decltype(ClothSettings::meshes), std::vector<std::string>>();
  same<decltype(ClothSettings::name), std::string>();
  same<decltype(ClothSettings::materials), std::vector<std::string>>();
  same<decltype(ClothSettings::coefficients), CoefficientMaps>();
  same<decltype(ClothSettings::strokes), std::vector<Stroke>>();
  same<decltype(ClothSettings::fabric), FabricSettings>();
  same<decltype(ClothSettings::use_gravity), bool>();
  same<decltype(ClothSettings::external_acceleration), DVec3>();
  same<decltype(ClothSettings::random_acceleration), DVec3>();
  same<decltype(ClothSettings::world_velocity_scale), double>();
  same<decltype(ClothSettings::world_acceleration_scale), double>();
  same<decltype(ClothSettings::root), std::string>();
  same<decltype(ClothSettings::travel), DVec3>();
  same<decltype(ClothSettings::enabled), bool>();
  same<decltype(ClothSettings::fades), std::vector<Fade>>();
  same<decltype(ClothSettings::collide), Collide>();
  same<decltype(ClothSettings::touch), Touch>();
  same<decltype(ClothSettings::resolution), float>();
  same<decltype(ClothSettings::refines), bool>();
  same<decltype(ClothSettings::proxy), std::string>();
  same<decltype(ClothSettings::flips_normals), bool>();
  same<decltype(ClothSettings::teleport_speed), double>();
  type<Wind>();
  same<decltype(Wind::velocity), DVec3>();
  same<decltype(Wind::gusts), double>();
  same<decltype(Wind::drag), double>();
  same<decltype(Wind::lift), double>();
  use<std::vector<const MapSpec*>(const ClothSettings&)>(&maps_of);
  type<SkinSettings>();
  same<decltype(SkinSettings::place), std::string>();
  same<decltype(SkinSettings::meshes), std::vector<std::string>>();
  same<decltype(SkinSettings::method), std::optional<SkinMethod>>();
  same<decltype(SkinSettings::profile), std::optional<Linked<Scene>>>();
  same<decltype(SkinSettings::rest), std::optional<MapSpec>>();
  values(kDefaultFrameRate);
  values(kFastestFrameRate);
  type<Timing>();
  same<decltype(Timing::clips), std::vector<std::string>>();
  same<decltype(Timing::fps), std::optional<double>>();
  same<decltype(Timing::start), double>();
  same<decltype(Timing::end), std::optional<double>>();
  same<decltype(Timing::duration), std::optional<double>>();
  same<decltype(Timing::preroll), double>();
  same<decltype(Timing::loops), bool>();
  type<BakeSettings>();
  same<decltype(BakeSettings::timing), Timing>();
  same<decltype(BakeSettings::nodes), std::vector<std::string>>();
  same<decltype(BakeSettings::seed), std::uint64_t>();
  same<decltype(BakeSettings::metres_per_unit), double>();
  same<decltype(BakeSettings::maps), NamedMaps>();
  same<decltype(BakeSettings::skins), std::vector<SkinSettings>>();
  same<decltype(BakeSettings::cloths), std::vector<ClothSettings>>();
  same<decltype(BakeSettings::colliders), std::vector<ColliderSettings>>();
  same<decltype(BakeSettings::wind), std::optional<Wind>>();
  same<decltype(BakeSettings::draws_colliders), bool>();
  same<decltype(BakeSettings::is_measured), bool>();
  use<std::vector<const MapSpec*>(const BakeSettings&)>(&maps_of);
  use<bool(const Scene&, std::span<const ClothSettings>, Index)>(&is_proxy);
  use<std::vector<Index>(const Scene&, const BakeSettings&)>(&chosen_nodes);
  use<MapContext(const Scene&, const BakeSettings&, Warnings&)>(&map_context);
  values(kMostFrames);
  values(kFrameSlack);
  type<Take>();
  same<decltype(Take::clip), const Clip*>();
  same<decltype(Take::name), std::string>();
  same<decltype(Take::fps), double>();
  same<decltype(Take::times), std::vector<double>>();
  same<decltype(Take::first_written), std::size_t>();
  same<decltype(Take::loops), bool>();
  use<std::size_t(const Take&)>(&written_frames);
  use<std::vector<Take>(const Scene&, const Timing&)>(&plan_takes);
  type<BakedMesh>();
  same<decltype(BakedMesh::node), Index>();
  same<decltype(BakedMesh::shape), Shape>();
  same<decltype(BakedMesh::mirrored), bool>();
  same<decltype(BakedMesh::world), Matrix>();
  type<Frame>();
  same<decltype(Frame::time), double>();
  same<decltype(Frame::meshes), std::vector<BakedMesh>>();
  same<decltype(Frame::pose), const Pose*>();
  same<decltype(Frame::capsules), std::vector<Capsule>>();
  same<decltype(Frame::cloths), std::span<const ClothState>>();
  type<FrameSink>();
  use<Detail() const>(&FrameSink::detail);
  use<bool(Index) const>(&FrameSink::reads);
  use<void(const Take&)>(&FrameSink::begin_take);
  use<void(const Frame&)>(&FrameSink::write);
  type<Worn>();
  type<BodyPart>();
  same<decltype(BodyPart::node), Index>();
  same<decltype(BodyPart::surface), Surface>();
  same<decltype(BodyPart::vertices), std::vector<Index>>();
  use<std::vector<BodyPart>(const Scene&, const Worn&, double)>(&find_body);
  use<std::vector<ColliderSettings>(const Scene&, std::span<const BodyPart>, double)>(
      &fit_capsules);
  type<Staging>();
  same<decltype(Staging::pose), const Pose&>();
  same<decltype(Staging::from_world), Matrix>();
  same<decltype(Staging::rigidly), Matrix>();
  same<decltype(Staging::arrived), double>();
  type<Harness>();
  construct<Harness, const Scene&, const ClothSettings&, std::span<const ColliderSettings>,
            std::span<const BodyPart>, double>();
  use<bool() const>(&Harness::is_empty);
  use<const Obstacles&() const>(&Harness::obstacles);
  use<void(const Staging&, bool, Obstacles&) const>(&Harness::place);
  type<Refinements>();
  use<Refinements(const MapContext&, std::span<const ClothSettings>,
                  std::unique_ptr<const Scene>&)>(&refine_garments);
  use<WeightMap(const WeightMap&, std::span<const SurfacePoint>)>(&refined_map);
  type<Drape>();
  same<decltype(Drape::point), Vec4>();
  same<decltype(Drape::normal), Vec4>();
  type<Knot>();
  same<decltype(Knot::before), Drape>();
  same<decltype(Knot::after), Drape>();
  type<SeatBlock>();
  same<decltype(SeatBlock::corners), std::array<std::array<Index, kBlockSize>, 3>>();
  same<decltype(SeatBlock::weights), VectorBlock>();
  use<void(std::span<const SeatBlock>, std::span<const Vec3>, std::span<const Knot>,
           std::span<Vec3>)>(&ride_offsets);
  type<Binding>();
  same<decltype(Binding::vertex), Index>();
  same<decltype(Binding::particle), Index>();
  type<Sheet>();
  same<decltype(Sheet::surface), Surface>();
  same<decltype(Sheet::limits), std::vector<Limits>>();
  same<decltype(Sheet::mesh), Mesh>();
  same<decltype(Sheet::bindings), std::vector<Binding>>();
  same<decltype(Sheet::weave), std::vector<Weave>>();
  use<Sheet(const Canvas&, const Mesh&, std::span<const Limits>, std::span<const Weave>)>(
      &make_sheet);
  use<std::vector<Triangle>(const Sheet&)>(&facing_triangles);
  use<std::vector<Knot>(std::span<const Vec3>, std::span<const Vec3>, std::span<const Triangle>)>(
      &knots_of);
  type<Ride>();
  construct<Ride, const Scene&, Index, const Sheet&, std::span<const SurfacePoint>>();
  use<const Skinner&() const>(&Ride::skinner);
  use<void(const Shape&, std::span<const Knot>, std::vector<Vec3>&) const>(&Ride::find_offsets);
  type<Fans>();
  construct<Fans, std::size_t, std::span<const Triangle>>();
  use<std::span<const Index>(Index) const>(&Fans::around);
  type<Edge>();
  same<decltype(Edge::a), Index>();
  same<decltype(Edge::b), Index>();
  same<decltype(Edge::left), Index>();
  same<decltype(Edge::right), Index>();
  use<std::vector<Edge>(const Surface&)>(&find_edges);
  use<std::vector<Edge>(const Surface&, const Fans&)>(&find_edges);
  type<Shading>();
  construct<Shading, const Canvas&, const Sheet&>();
  use<void(std::span<const Vec3>, std::span<const Vec3>, Shape&) const>(&Shading::follow);
  type<Wearer>();
  same<decltype(Wearer::node), Index>();
  same<decltype(Wearer::bindings), std::vector<Binding>>();
  same<decltype(Wearer::shading), Shading>();
  same<decltype(Wearer::ride), std::optional<Ride>>();
  type<Underlayer>();
  same<decltype(Underlayer::garment), std::size_t>();
  same<decltype(Underlayer::shell), Shell>();
  type<Garment>();
  same<decltype(Garment::settings), ClothSettings>();
  same<decltype(Garment::node), Index>();
  same<decltype(Garment::root), Index>();
  same<decltype(Garment::skinner), Skinner>();
  same<decltype(Garment::fabric), Fabric>();
  same<decltype(Garment::triangles), std::vector<Triangle>>();
  same<decltype(Garment::limits), std::vector<LimitBlock>>();
  same<decltype(Garment::vertices), std::vector<Index>>();
  same<decltype(Garment::main_entry), std::size_t>();
  same<decltype(Garment::centre), DVec3>();
  same<decltype(Garment::from_bind), Matrix>();
  same<decltype(Garment::wearers), std::vector<Wearer>>();
  same<decltype(Garment::harness), Harness>();
  same<decltype(Garment::underlayers), std::vector<Underlayer>>();
  use<Index(const Scene&, Index)>(&default_root);
  use<std::vector<Garment>(const MapContext&, const Scene&, const Refinements&,
                           const BakeSettings&)>(&make_garments);
  type<Figure>();
  same<decltype(Figure::node), Index>();
  same<decltype(Figure::skinner), Skinner>();
  same<decltype(Figure::main_entry), std::size_t>();
  use<Figure(const Scene&, Index)>(&figure_of);
  type<Dresser>();
  construct<Dresser, const Scene&, std::span<const Figure>, std::span<const Garment>, double,
            const Take&, std::span<FrameSink* const>>();
  use<void(const Snapshot&)>(&Dresser::write);
  type<ParticleBlock>();
  type<Particles>();
  same<decltype(Particles::positions), std::span<ParticleBlock>>();
  same<decltype(Particles::predictions), std::span<ParticleBlock>>();
  same<decltype(Particles::velocities), std::span<ParticleBlock>>();
  same<decltype(Particles::warm_start), float>();
  use<float(const Particles&, std::size_t)>(&share_of_no_velocity);
  type<SkinBlock>();
  same<decltype(SkinBlock::position), VectorBlock>();
  same<decltype(SkinBlock::normal), VectorBlock>();
  same<decltype(SkinBlock::anchor), VectorBlock>();
  use<void(const Particles&, float, const Vec3&)>(&integrate);
  use<void(std::span<ParticleBlock>, std::span<const ParticleBlock>)>(&accelerate);
  use<void(std::span<const Batch>, std::span<ParticleBlock>, float)>(&sweep);
  use<void(std::span<const Batch>, std::span<ParticleBlock>)>(&sweep_stiff);
  use<void(const Particles&, std::span<const LimitBlock>, std::span<const SkinBlock>,
           std::span<const SkinBlock>, float, std::size_t)>(&apply_limits);
  use<void(std::span<const ParticleBlock>, std::span<const LimitBlock>, std::span<const SkinBlock>,
           float, std::span<VectorBlock>)>(&limited_offsets);
  use<void(std::span<const LimitBlock>, std::span<const Vec3>, std::span<Vec3>)>(&confine_offsets);
  use<Vec3(std::span<const ParticleBlock>, std::size_t)>(&vector_at);
  use<void(std::span<ParticleBlock>, std::size_t, const Vec3&)>(&set_vector);
  use<Vec3(const Particles&, std::size_t)>(&position_of);
  use<float(const Particles&, std::size_t)>(&inverse_mass_of);
  use<Vec3(const Particles&, std::size_t)>(&velocity_of);
  use<void(const Particles&, std::size_t, const Vec3&)>(&push);
  type<Air>();
  same<decltype(Air::velocity), Vec3>();
  same<decltype(Air::drag), float>();
  same<decltype(Air::lift), float>();
  use<void(const Fabric&, const Particles&, std::span<const Vec3>, const Air&, float,
           std::span<Vec3>)>(&add_air_forces);
  values(kUnforeseenMotion);
  type<ProbeBlock>();
  same<decltype(ProbeBlock::probes), std::span<const Probe>>();
  same<decltype(ProbeBlock::points), VectorBlock>();
  same<decltype(ProbeBlock::motions), VectorBlock>();
  same<decltype(ProbeBlock::depths), FloatBlock>();
  type<Contact>();
  same<decltype(Contact::probe), const Probe*>();
  same<decltype(Contact::capsule), Index>();
  same<decltype(Contact::normal), Vec3>();
  same<decltype(Contact::height), float>();
  same<decltype(Contact::motion), Vec3>();
  same<decltype(Contact::clearance), float>();
  same<decltype(Contact::friction), float>();
  same<decltype(Contact::pace), float>();
  same<decltype(Contact::earliest), float>();
  use<float(const Vec3&, const Vec3&)>(&closing_bound);
  type<NearCapsule>();
  same<decltype(NearCapsule::number), Index>();
  same<decltype(NearCapsule::radius), float>();
  use<void(const ProbeBlock&, std::span<const NearCapsule>, std::span<const Moving<Capsule>>,
           std::span<const CapsuleField>, std::vector<Contact>&)>(&add_capsule_contacts);
  use<std::vector<const Shell*>(const Bounds&, Obstacles&)>(&shells_near);
  type<Vicinity>();
  construct<Vicinity, const Obstacles&, std::span<const Shell* const>,
            std::span<const CapsuleField>, const Bounds&>();
  use<bool() const>(&Vicinity::is_empty);
  use<float(const Vec3&) const>(&Vicinity::depth);
  use<float(const Vec3&) const>(&Vicinity::penetration);
  use<Vec3(const Vec3&, float) const>(&Vicinity::way_out);
  use<void(const ProbeBlock&, std::vector<Contact>&) const>(&Vicinity::add_contacts);
  type<Collisions>();
  construct<Collisions, const Fabric&>();
  use<void()>(&Collisions::start_afresh);
  use<void(Obstacles&, const Particles&, float, std::size_t, float)>(&Collisions::find);
  use<void(std::size_t, std::size_t, const Particles&)>(&Collisions::solve);
  use<void(Obstacles&, std::span<ParticleBlock>) const>(&Collisions::settle);
  use<std::vector<float>(Obstacles&, std::span<const Vec3>) const>(&Collisions::penetrations);
  use<std::vector<float>(const Surface&)>(&ball_radii);
  type<SelfCollision>();
  construct<SelfCollision, const Fabric&>();
  use<void(const Particles&, float)>(&SelfCollision::find);
  use<void(std::size_t, const Particles&) const>(&SelfCollision::solve);
  use<void(const Particles&) const>(&SelfCollision::solve_far);
  use<bool() const>(&SelfCollision::has_far_pairs);
  type<Throttle>();
  use<int(int) const>(&Throttle::threads);
  use<void(int, double, double)>(&Throttle::record);
  type<SkinTargets>();
  same<decltype(SkinTargets::positions), std::span<const Vec3>>();
  same<decltype(SkinTargets::normals), std::span<const Vec3>>();
  type<Forces>();
  same<decltype(Forces::kick), DVec3>();
  same<decltype(Forces::acceleration), DVec3>();
  same<decltype(Forces::drift), DVec3>();
  same<decltype(Forces::calm), double>();
  same<decltype(Forces::air), std::optional<Air>>();
  type<Solver>();
  construct<Solver, const Fabric&, const SkinTargets&>();
  use<void(double, const SkinTargets&, const Forces&)>(&Solver::step);
  use<void(double, const SkinTargets&, const Forces&, Obstacles&)>(&Solver::step);
  use<void(const SkinTargets&, const Turn&)>(&Solver::carry);
  use<void(Obstacles&)>(&Solver::settle);
  use<std::vector<Vec3>(float) const>(&Solver::offsets);
  use<std::vector<float>(Obstacles&, std::span<const Vec3>) const>(&Solver::penetrations);
  type<Moment>();
  same<decltype(Moment::time), double>();
  same<decltype(Moment::pose), Pose>();
  type<Jump>();
  same<decltype(Jump::from), double>();
  same<decltype(Jump::to), double>();
  same<decltype(Jump::distance), double>();
  type<Simulation>();
  same<Simulation::Inner, std::span<const Simulation>>();
  construct<Simulation, const Scene&, const Garment&, const BakeSettings&, double>();
  use<void(const Moment&, const Moment&, std::size_t, std::size_t, Simulation::Inner)>(
      &Simulation::preroll);
  use<bool(double, double) const>(&Simulation::is_active);
  use<void(const Moment&, const Moment&, Simulation::Inner)>(&Simulation::step);
  use<Turn(const Moment&, const Moment&, Simulation::Inner)>(&Simulation::cut);
  use<void()>(&Simulation::settle);
  use<std::vector<Vec3>(double) const>(&Simulation::offsets);
  use<ClothState(double, std::vector<Vec3>)>(&Simulation::state);
  use<const Garment&() const>(&Simulation::garment);
  use<const Shape&() const>(&Simulation::skin);
  use<std::vector<Capsule>() const>(&Simulation::capsules);
  use<std::vector<Jump>()>(&Simulation::take_jumps);
  type<Offsets>();
  type<Wardrobe>();
  construct<Wardrobe, const Scene&, std::span<const Garment>, const BakeSettings&, const Take&>();
  use<void(double)>(&Wardrobe::advance);
  use<std::vector<Turn>()>(&Wardrobe::rewind);
  use<const Moment&() const>(&Wardrobe::now);
  use<std::span<const Simulation>() const>(&Wardrobe::simulations);
  use<Offsets() const>(&Wardrobe::offsets);
  use<Snapshot(Offsets)>(&Wardrobe::snapshot);
  use<std::vector<Jump>()>(&Wardrobe::take_jumps);
  type<Seam>();
  same<decltype(Seam::cycles), std::size_t>();
  same<decltype(Seam::drift), float>();
  same<decltype(Seam::error), float>();
  same<decltype(Seam::turns), std::vector<Turn>>();
  type<Loop>();
  construct<Loop, Wardrobe&, const Take&>();
  use<Offsets(const Wardrobe&)>(&Loop::offsets);
  use<const Seam&() const>(&Loop::seam);
  type<TakeReport>();
  same<decltype(TakeReport::jumps), std::vector<Jump>>();
  same<decltype(TakeReport::seam), std::optional<Seam>>();
  type<CycleGap>();
  same<decltype(CycleGap::largest), float>();
  same<decltype(CycleGap::in_cloth), float>();
  same<decltype(CycleGap::size), float>();
  type<Baker>();
  construct<Baker, const Scene&, BakeSettings, Warnings&>();
  use<const Scene&() const>(&Baker::scene);
  use<const std::vector<Index>&() const>(&Baker::nodes);
  use<const std::vector<Garment>&() const>(&Baker::garments);
  use<double(const Take&) const>(&Baker::work_in);
  use<CycleGap(const Take&) const>(&Baker::cycle_gap);
  use<TakeReport(const Take&, std::span<FrameSink* const>, const std::function<void(double)>&)
          const>(&Baker::bake);
  use<TakeReport(const Take&, const std::function<void(Snapshot)>&,
                 const std::function<void(double)>&) const>(&Baker::simulate);
  use<Dresser(const Take&, std::span<FrameSink* const>) const>(&Baker::dresser);
  use<std::vector<Index>(const Scene&, const ClothSettings&)>(&nodes_of);
  use<Maps(const MapContext&, const ClothSettings&, Index)>(&garment_maps);
  use<ForCoefficients<WeightMap>(const ClothSettings&, Maps&, Warnings&)>(&compute_coefficients);
  use<std::vector<bool>(const Canvas&, const WeightMap&)>(&garment_vertices);
  use<std::vector<Limits>(const Canvas&, const ForCoefficients<WeightMap>&)>(&point_limits);
  use<std::vector<Weave>(const Canvas&, const ClothSettings&, const ForCoefficients<WeightMap>&)>(
      &point_weave);
  use<std::string(const ClothSettings&, const ForCoefficients<WeightMap>&, Maps&)>(&why_all_pinned);
  use<bool(const Canvas&, const Vec3&)>(&faces_the_body);
  use<float(const Canvas&, std::span<const float>)>(&strain_from_skinning);
  use<float(const Canvas&, std::span<const float>)>(&room_beneath);
  type<Cutting>();
  same<decltype(Cutting::settings), ClothSettings>();
  same<decltype(Cutting::canvas), Canvas>();
  same<decltype(Cutting::drawn), Sheet>();
  use<std::vector<Cutting>(const MapContext&, const Scene&, const Refinements&,
                           std::span<const ClothSettings>)>(&cut_out);
  use<void(const Sheet&, const ClothSettings&, Warnings&)>(&warn_of_small_spheres);
  use<double(const ClothSettings&, double)>(&cloth_weight);
  use<Forces(const ClothSettings&, const BakeSettings&, double, double, const DVec3&)>(&forces_on);
  type<Histogram>();
  use<void(float)>(&Histogram::add);
  use<double() const>(&Histogram::mean);
  use<double(double) const>(&Histogram::quantile);
  type<Worst>();
  same<decltype(Worst::value), float>();
  same<decltype(Worst::frame), std::size_t>();
  same<decltype(Worst::vertex), Index>();
  use<void(Worst&, float, std::size_t, Index)>(&include);
  type<Measures>();
  same<decltype(Measures::stretch), Worst>();
  same<decltype(Measures::mean_stretch), double>();
  same<decltype(Measures::stretch_p99), double>();
  same<decltype(Measures::penetration), Worst>();
  same<decltype(Measures::jitter), Worst>();
  same<decltype(Measures::rms_jitter), double>();
  same<decltype(Measures::end_jitter), double>();
  same<decltype(Measures::offset), Worst>();
  same<decltype(Measures::mean_offset), double>();
  same<decltype(Measures::seam), Worst>();
  type<Gauge>();
  construct<Gauge, const Garment&, std::size_t, const Take&>();
  use<bool(Index) const>(&Gauge::reads);
  use<void(const Frame&)>(&Gauge::write);
  use<Measures(const Turn&) const>(&Gauge::result);
  use<bool(const ClothSettings&)>(&meets_others);
  use<std::vector<Garment>(std::vector<Garment>, const Vec3&)>(&layered);
  use<std::vector<Garment>(std::vector<Garment>, std::span<const Index>)>(&needed_garments);
  type<LikelyGarment>();
  same<decltype(LikelyGarment::cloth), std::string>();
  same<decltype(LikelyGarment::reason), std::string>();
  use<std::vector<LikelyGarment>(const Scene&)>(&likely_garments);
  use<float(float)>(&longest_edge_at);
  use<void(const Surface&, float)>(&check_resolution);
  use<std::optional<Sheet>(const Canvas&, const ClothSettings&, Sheet&)>(&make_lining);
  use<std::optional<Sheet>(Sheet&, const Vec3&)>(&take_outer_layer);
  type<Lookahead>();
  construct<Lookahead, const Baker&, std::span<const Take>>();
  use<TakeReport(std::span<FrameSink* const>, const std::function<void(double)>&)>(
      &Lookahead::bake_next);
  use<std::unique_ptr<const Scene>(const MapContext&, std::span<const SkinSettings>)>(
      &apply_skin_settings);
  use<double(const Scene&)>(&character_size);
  use<double(double)>(&likely_metres_per_unit);
  type<Survey>();
  same<decltype(Survey::name), std::string>();
  same<decltype(Survey::meshes), std::vector<MeshValues>>();
  same<decltype(Survey::users), std::vector<Index>>();
  same<decltype(Survey::maps), std::vector<const MapSpec*>>();
  use<std::vector<std::string>(const BakeSettings&)>(&survey_names);
  use<Survey(const Scene&, const BakeSettings&, const std::string&, Warnings&)>(&survey);
  type<Summary>();
  same<decltype(Summary::count), std::size_t>();
  same<decltype(Summary::min), double>();
  same<decltype(Summary::mean), double>();
  same<decltype(Summary::max), double>();
  use<Summary(std::span<const float>, std::span<const float>)>(&summarise);
  type<Fitting>();
  same<decltype(Fitting::mesh), std::string>();
  same<decltype(Fitting::materials), std::vector<std::string>>();
  same<decltype(Fitting::length), float>();
  same<decltype(Fitting::max_distance), float>();
  same<decltype(Fitting::sphere_radius), float>();
  same<decltype(Fitting::sphere_distance), float>();
  same<decltype(Fitting::fabric), Material>();
  same<decltype(Fitting::flips_normals), bool>();
  same<decltype(Fitting::resolution), float>();
  use<std::vector<ColliderSettings>(const Scene&, std::span<const Fitting>, double)>(&fit_body);
  use<std::vector<Fitting>(const Scene&, const std::string&, double, Warnings&)>(&fit_garments);
  type<Cancelled>();
  values(stop_requested);
  use<void()>(&throw_if_cancelled);
  values(Fault::kCheck, Fault::kUsage, Fault::kInput, Fault::kOutput);
  type<Error>();
  construct<Error, Fault, const std::string&>();
  use<Fault() const>(&Error::fault);
  using clothbake::fail;
  using clothbake::within;
  use<std::string(std::string_view)>(&in_quotes);
  use<std::string(std::string_view)>(&printable);
  use<std::string(std::string_view)>(&lower_case);
  use<bool(char)>(&continues_character);
  use<std::string_view(std::string_view)>(&trimmed);
  use<std::vector<std::string>(std::string_view)>(&split_list);
  use<bool(std::string_view, std::string_view)>(&matches);
  use<std::string(std::span<const std::string>, std::size_t)>(&listed);
  use<std::string(std::string_view, std::span<const std::string>)>(&suggestion);
  use<std::vector<std::size_t>(std::string_view, std::span<const std::string>, std::string_view)>(
      &find_names);
  use<std::vector<std::size_t>(std::span<const std::string>, std::span<const std::string>,
                               std::string_view)>(&find_all_names);
  use<double(double)>(&smoothstep);
  use<std::uint64_t(std::uint64_t, std::string_view)>(&derive_seed);
  use<double(std::uint64_t, double)>(&smooth_noise);
  use<double(std::uint64_t, double, double, double)>(&noise_in_time);
  using clothbake::parse_number;
  values(NonFinite::kRefuse, NonFinite::kKeep);
  use<float(double)>(&to_float);
  use<std::vector<std::string>()>(&simd_targets);
  use<void(std::string_view)>(&use_simd_target);
  use<int()>(&available_cores);
  use<void(int)>(&use_threads);
  use<int(std::size_t, std::size_t)>(&threads_for);
  use<float(std::vector<float>, double)>(&quantile);
  values(kBatchSize);
  use<std::vector<std::vector<Index>>(std::span<const Quad>)>(&make_batches);
  type<SurfaceDistances>();
  same<decltype(SurfaceDistances::distance), std::vector<float>>();
  same<decltype(SurfaceDistances::source), std::vector<Index>>();
  use<SurfaceDistances(const Surface&, const std::vector<bool>&)>(&surface_distances);
  use<float(const SurfaceDistances&)>(&furthest);
  use<std::vector<std::vector<Probe>>(const Fabric&, const SurfaceDistances&)>(&make_probes);
  use<void(const Partition&, std::size_t, Throttle&,
           const std::function<void(std::size_t, std::size_t)>&)>(&run_passes);
  type<Part>();
  same<decltype(Part::name), std::string>();
  same<decltype(Part::count), std::size_t>();
  same<decltype(Part::triangles), std::span<const Triangle>>();
  type<Playback>();
  same<decltype(Playback::frames), std::size_t>();
  same<decltype(Playback::parts), std::vector<Part>>();
  same<decltype(Playback::points), std::function<std::vector<Vec3>(std::size_t)>>();
  use<std::size_t(const Playback&)>(&point_count);
  use<std::optional<double>(const Clip*, std::optional<std::size_t>)>(&likely_fps);
  use<Playback(const Scene&, const Clip*, double)>(&play_scene);
  type<Difference>();
  same<decltype(Difference::parts), std::vector<Worst>>();
  same<decltype(Difference::mean), double>();
  same<decltype(Difference::largest_coordinate), float>();
  use<Difference(const Playback&, const Playback&)>(&difference_between);
  use<std::vector<float>(const Playback&, const Playback&, std::size_t)>(&distances_at);
  use<Playback(const Playback&, const Playback&)>(&in_order_of);
  values(kPaper);
  values(kInk);
  values(kFaintInk);
  type<Picture>();
  same<decltype(Picture::width), int>();
  same<decltype(Picture::height), int>();
  same<decltype(Picture::pixels), std::vector<std::array<std::uint8_t, 3>>>();
  type<Rectangle>();
  same<decltype(Rectangle::left), int>();
  same<decltype(Rectangle::top), int>();
  same<decltype(Rectangle::width), int>();
  same<decltype(Rectangle::height), int>();
  use<Picture(int, int)>(&blank_picture);
  use<void(Picture&, const Picture&)>(&append);
  use<void(Picture&, int, int, const Vec3&, float)>(&tint);
  use<void(Picture&, const Vec2&, const Vec2&, float, const Vec3&)>(&draw_line);
  use<void(Picture&, const Vec2&, const Vec2&)>(&draw_shadow);
  use<glm::mat3(float, float)>(&view_axes);
  use<void(Bounds&, const glm::mat3&, std::span<const Vec3>)>(&include_in_view);
  use<float(const Bounds&, const Rectangle&)>(&scale_to_fit);
  type<Camera>();
  same<decltype(Camera::axes), glm::mat3>();
  same<decltype(Camera::centre), Vec3>();
  same<decltype(Camera::scale), float>();
  same<decltype(Camera::cell), Rectangle>();
  use<Vec3(const Camera&, const Vec3&)>(&project);
  type<Solid>();
  same<decltype(Solid::shape), const Shape*>();
  same<decltype(Solid::triangles), std::span<const Triangle>>();
  same<decltype(Solid::colour), std::function<Vec4(const Triangle&, const Vec3&)>>();
  same<decltype(Solid::has_holes), bool>();
  type<Lighting>();
  same<decltype(Lighting::strength), float>();
  same<decltype(Lighting::opacity), float>();
  use<void(Picture&, const Camera&, std::span<const Solid>, const Lighting&)>(&draw_solids);
  using clothbake::blend_corners;
  use<Vec3(const Vec3&)>(&roughly_linear);
  use<void(Picture&, const Camera&, std::span<const Capsule>)>(&draw_capsules);
  type<Look>();
  same<decltype(Look::colour), Vec4>();
  same<decltype(Look::texture), std::shared_ptr<const Image>>();
  same<decltype(Look::uv_attribute), std::string>();
  same<decltype(Look::uv_scale), Vec2>();
  same<decltype(Look::uv_offset), Vec2>();
  same<decltype(Look::has_holes), bool>();
  type<Looks>();
  use<void(const Mesh&, const Shape&, std::span<const Look>, std::vector<Solid>&)>(&add_solids);
  type<Still>();
  same<decltype(Still::time), double>();
  same<decltype(Still::meshes), std::vector<std::pair<Index, Shape>>>();
  same<decltype(Still::capsules), std::vector<Capsule>>();
  type<Film>();
  same<decltype(Film::scene), const Scene&>();
  same<decltype(Film::looks), const Looks&>();
  same<decltype(Film::title), std::string>();
  same<decltype(Film::stills), std::vector<Still>>();
  values(kSheetColumns);
  use<Picture(const Film&)>(&draw_contact_sheet);
  use<void(const Film&, const std::function<void(const Picture&)>&)>(&draw_animation);
  use<Picture(const Playback&, std::size_t, std::span<const float>, const std::string&)>(
      &draw_difference);
  type<ColourScale>();
  same<decltype(ColourScale::lowest), float>();
  same<decltype(ColourScale::highest), float>();
  same<decltype(ColourScale::has_infinite), bool>();
  use<ColourScale(std::span<const MeshValues>)>(&colour_scale);
  use<Vec3(const ColourScale&, float)>(&colour_of);
  use<Picture(const ColourScale&, bool, int)>(&draw_legend);
  type<BoneSet>();
  use<BoneSet(const Scene&, const BoneSource&)>(&choose_bones);
  use<std::vector<std::string>(const Scene&, const BoneSet&)>(&bone_names);
  use<WeightMap(const Scene&, Index, const BoneSet&)>(&bone_mask);
  type<MapView>();
  same<decltype(MapView::title), std::string>();
  same<decltype(MapView::nodes), std::vector<Index>>();
  same<decltype(MapView::values), std::vector<MeshValues>>();
  same<decltype(MapView::bones), BoneSet>();
  use<Picture(const Scene&, const MapView&)>(&draw_map);
  values(Align::kLeft, Align::kCentre, Align::kRight);
  type<TextStyle>();
  same<decltype(TextStyle::size), float>();
  same<decltype(TextStyle::colour), Vec3>();
  same<decltype(TextStyle::align), Align>();
  use<float(std::string_view, float)>(&text_width);
  use<void(Picture&, const Vec2&, std::string_view, const TextStyle&)>(&draw_text);
  use<Image(const Scene&, std::span<const MeshValues>, std::size_t, int, Warnings&)>(
      &draw_in_uv_space);
  use<std::vector<Triangle>(const Surface&, const std::vector<bool>&, float)>(&coarsen);
  use<std::vector<Triangle>(const Surface&)>(&contact_links);
  use<std::vector<Capsule>(std::span<const Vec3>)>(&enclose_in_capsules);
  use<std::vector<float>(const Surface&, std::span<const float>, float)>(&grown);
  use<std::vector<float>(const Surface&, std::span<const float>, float)>(&smoothed);
  use<std::vector<Triangle>(const Surface&, const Vec3&)>(&outer_layer);
  use<std::vector<Index>(std::span<const Vec3>)>(&local_order);
  use<std::vector<Index>(Surface&)>(&make_local);
  type<Ray>();
  same<decltype(Ray::origin), Vec3>();
  same<decltype(Ray::direction), Vec3>();
  use<float(const Ray&, std::span<const Vec3>, std::span<const Triangle>)>(&first_hit);
  type<Subdivision>();
  same<decltype(Subdivision::vertices), std::vector<SurfacePoint>>();
  same<decltype(Subdivision::triangles), std::vector<Triangle>>();
  use<Subdivision(std::span<const Vec3>, std::span<const Index>, std::span<const Triangle>,
                  const std::vector<bool>&, float)>(&subdivide);
  use<std::vector<Triangle>(const Surface&)>(&wound_alike);
  use<void(std::span<Triangle>)>(&turn_over);
  use<float(std::span<const Vec3>, std::span<const Triangle>, const Vec3&)>(&outwardness);
  use<float(const Surface&)>(&fullness);
  use<std::vector<bool>(const Surface&, const std::vector<bool>&, const Vec3&)>(&attached_points);
  type<CanvasValues>();
  same<decltype(CanvasValues::canvas), const Canvas*>();
  same<decltype(CanvasValues::values), WeightMap>();
  use<WeightMap(std::span<const CanvasValues>, float, float)>(&filtered);
  values(kMaskAttribute);
  use<std::string(const Scene&, const AttributeSource&)>(&attribute_name);
  use<std::string(std::size_t)>(&uv_name);
  use<std::string(std::size_t)>(&colour_name);
  use<WeightMap(const Scene&, Index, const AttributeSource&, Warnings&)>(&attribute_values);
  use<WeightMap(const Scene&, Index, const TextureSource&, Warnings&)>(&texture_values);
  use<void(const Site&, const Scene&, Index, Scene&, Warnings&)>(&take_skin_weights);
  use<void(const NamedMaps&, std::span<const MapSpec* const>)>(&check_references);
  use<std::vector<const MapSpec*>(const MapSpec&, const NamedMaps&)>(&ingredients);
  use<WeightMap(const Canvas&, const VertexSource&)>(&select);
  use<WeightMap(const Canvas&, const ShapeSource&)>(&select);
  use<WeightMap(const Canvas&, const MaterialSource&)>(&select);
  use<WeightMap(const Canvas&, const GradientSource&)>(&select);
  use<WeightMap(const Canvas&, const Vec3&)>(&select_facing);
  type<Margin>();
  same<decltype(Margin::distance), float>();
  same<decltype(Margin::sine), float>();
  use<Margin(const Margin&, float)>(&operator*);
  use<bool(const Margin&, const Margin&)>(&is_within);
  use<float(const Vec3&, const Vec3&)>(&squared_sine);
  values(Quantity::kPosition, Quantity::kNormal, Quantity::kTangent);
  type<Segment>();
  same<decltype(Segment::mesh), std::size_t>();
  same<decltype(Segment::primitive), std::size_t>();
  same<decltype(Segment::quantity), Quantity>();
  same<decltype(Segment::first_vertex), Index>();
  same<decltype(Segment::first), std::size_t>();
  same<decltype(Segment::count), std::size_t>();
  type<Row>();
  type<Layout>();
  same<decltype(Layout::nodes), std::vector<Index>>();
  same<decltype(Layout::segments), std::vector<Segment>>();
  same<decltype(Layout::width), std::size_t>();
  use<void(Layout&, Segment)>(&add_segment);
  use<Layout(const Scene&, std::span<const Index>, Detail)>(&layout_of);
  use<std::span<const Segment>(const Layout&, std::size_t)>(&segments_of);
  use<bool(const Segment&)>(&is_direction);
  using clothbake::part_of;
  use<void(std::span<const Segment>, const Shape&, std::span<const Index>, std::span<Vec3>)>(
      &gather);
  type<Steps>();
  same<decltype(Steps::position), float>();
  same<decltype(Steps::direction), float>();
  values(kByteStep);
  values(kWeightStep);
  type<Target>();
  same<decltype(Target::offsets), Row>();
  same<decltype(Target::steps), Steps>();
  same<decltype(Target::frame), Index>();
  type<Weight>();
  same<decltype(Weight::target), Index>();
  same<decltype(Weight::value), float>();
  type<WeightKey>();
  same<decltype(WeightKey::frame), Index>();
  same<decltype(WeightKey::weights), std::vector<Weight>>();
  type<Morphs>();
  same<decltype(Morphs::base), Row>();
  same<decltype(Morphs::targets), std::vector<Target>>();
  same<decltype(Morphs::keys), std::vector<WeightKey>>();
  same<decltype(Morphs::unit), float>();
  use<float(float)>(&binary_step);
  use<void(std::span<const Segment>, Target&)>(&round_offsets);
  use<bool(std::span<const Vec3>)>(&is_zero);
  type<Cue>();
  same<decltype(Cue::take), std::size_t>();
  same<decltype(Cue::frame), std::size_t>();
  same<decltype(Cue::time), float>();
  same<decltype(Cue::ends_loop), bool>();
  use<std::vector<float>(const Take&, double)>(&key_times);
  use<std::vector<float>(const Take&)>(&key_times);
  use<std::vector<Cue>(std::span<const Take>)>(&cues_of);
  type<Reel>();
  same<decltype(Reel::segments), std::vector<Segment>>();
  same<decltype(Reel::cues), std::vector<Cue>>();
  same<decltype(Reel::rows), std::vector<std::span<const Vec3>>>();
  use<Reel(const Reel&, std::span<const Segment>)>(&narrowed);
  use<float(const Reel&, std::size_t, std::size_t, std::size_t)>(&share_at);
  use<std::vector<bool>(const Reel&, std::span<const Vec3>)>(&moving_vectors);
  type<BasisGoal>();
  same<decltype(BasisGoal::margin), Margin>();
  same<decltype(BasisGoal::most_targets), std::size_t>();
  same<decltype(BasisGoal::rounds), bool>();
  use<std::optional<Morphs>(const Reel&, std::span<const Vec3>, const BasisGoal&)>(&small_basis);
  type<ClosestBasis>();
  same<decltype(ClosestBasis::morphs), std::optional<Morphs>>();
  same<decltype(ClosestBasis::distance), float>();
  use<ClosestBasis(const Reel&, std::span<const Vec3>, const BasisGoal&)>(&closest_basis);
  use<void(const Reel&, float, Morphs&)>(&widen_bounds);
  use<std::vector<std::vector<Index>>(std::span<const Cue>, std::span<const Index>, std::size_t)>(
      &cut_into_copies);
  type<Grid>();
  same<decltype(Grid::steps), Steps>();
  same<decltype(Grid::loop_step), float>();
  same<decltype(Grid::direction_length), float>();
  use<Morphs(const Reel&, std::span<const Vec3>, std::span<const Index>, const Grid&)>(
      &key_targets);
  use<std::size_t(const Reel&, std::span<const Vec3>, std::span<const Index>)>(&exact_target_count);
  use<std::vector<Index>(const Reel&, const Margin&)>(&choose_keys);
  type<Dense>();
  construct<Dense, std::size_t, std::size_t>();
  use<std::size_t() const>(&Dense::rows);
  use<std::size_t() const>(&Dense::columns);
  use<const float*() const>(&Dense::data);
  use<float*()>(&Dense::data);
  use<std::span<const float>(std::size_t) const>(&Dense::column);
  use<std::span<float>(std::size_t)>(&Dense::column);
  use<Dense(const Dense&, std::span<const float>, std::size_t)>(&principal_directions);
  use<Dense(const Dense&, const Dense&)>(&inner_products);
  use<Dense(const Dense&, const Dense&, std::size_t, std::size_t, std::size_t)>(&partial_product);
  values(kFewestTargets);
  type<PackingGoal>();
  same<decltype(PackingGoal::margin), Margin>();
  same<decltype(PackingGoal::most_targets), std::size_t>();
  same<decltype(PackingGoal::rounds), bool>();
  same<decltype(PackingGoal::loop_gap), float>();
  same<decltype(PackingGoal::is_final), bool>();
  same<decltype(PackingGoal::size_of), std::function<std::size_t(const Morphs&)>>();
  use<std::vector<std::function<Morphs()>>(const Reel&, const PackingGoal&)>(&plan_copies);
  type<Overlay>();
  same<decltype(Overlay::morphs), std::optional<Morphs>>();
  same<decltype(Overlay::distance), float>();
  same<decltype(Overlay::targets), std::size_t>();
  use<Overlay(const Reel&, std::span<const Vec3>, const PackingGoal&)>(&plan_overlay);
  type<Tracks>();
  same<decltype(Tracks::track_of), std::vector<Index>>();
  same<decltype(Tracks::vectors), std::vector<Index>>();
  same<decltype(Tracks::positions), std::size_t>();
  use<Tracks(const Reel&, std::span<const Vec3>)>(&find_tracks);
  use<Tracks(const Tracks&, std::size_t)>(&sample_of);
  type<Motion>();
  same<decltype(Motion::deviations), Dense>();
  same<decltype(Motion::means), Row>();
  same<decltype(Motion::positions), std::size_t>();
  use<Motion(const Reel&, const Tracks&)>(&motion_of);
  use<Margin(const Motion&, const Dense&, const Dense&, std::size_t, std::span<const Vec3>,
             const Margin&)>(&error_of);
  type<WeightTrack>();
  same<decltype(WeightTrack::times), std::vector<float>>();
  same<decltype(WeightTrack::keys), std::vector<WeightKey>>();
  use<WeightTrack(const Take&, std::span<const WeightKey>, std::span<const Cue>)>(&cloth_track);
  use<WeightTrack(const Scene&, Index, const Take&, WeightTrack)>(&with_own_weights);
  use<bool(const Take&)>(&is_partial);
  use<std::vector<bool>(const Scene&)>(&joint_flags);
  use<std::string_view(std::string_view)>(&bare_name);
  use<std::vector<Index>(const Scene&, const std::string&)>(&find_bones);
  use<Index(const Scene&, Index)>(&node_above_skeleton);
  use<void(const Scene&, Index, std::span<const double>, std::span<const Transform>, Clip&)>(
      &add_transform_channels);
  use<bool(const Channel&)>(&is_moving);
  type<LevelName>();
  same<decltype(LevelName::base), std::string>();
  same<decltype(LevelName::number), std::optional<int>>();
  use<LevelName(const std::string&)>(&split_level_name);
  use<std::string(const std::string&)>(&group_name);
  use<void(Scene&)>(&group_levels_by_name);
  use<bool(std::span<const Index>, Scene&)>(&declare_levels);
  use<void(Scene&)>(&sort_and_group_mesh_nodes);
  use<std::vector<Index>(const Scene&, Index)>(&levels_of);
  use<std::vector<Index>(const Scene&, std::span<const Index>)>(&finest_levels);
  use<void(const Scene&, std::span<const Index>, std::string_view, Warnings&)>(
      &warn_of_levels_left_out);
  use<std::size_t(const Mesh&)>(&listed_count);
  use<Index(const Mesh&, Index)>(&listed_vertex);
  use<std::vector<Primitive>(const Mesh&)>(&listed_primitives);
  using clothbake::from_listed;
  use<std::vector<Index>(const Mesh&)>(&listed_vertices);
  use<std::vector<float>(const Mesh&, std::span<const float>)>(&to_listed);
  use<Mesh(const Mesh&, std::span<const SurfacePoint>)>(&resample);
  use<Mesh(const Mesh&, Subdivision&)>(&subdivided);
  use<Mesh(Mesh, std::size_t)>(&with_heaviest_influences);
  use<Index(Scene&, Node)>(&add_node);
  use<Index(const Scene&, Index)>(&helper_of);
  use<Index(Scene&, Index)>(&give_helper);
  use<Index(const Scene&, Index)>(&real_parent);
  use<void(Scene&)>(&order_nodes);
  use<Matrix(const Scene&, Index)>(&bind_placement);
  use<std::vector<Matrix>(const Scene&)>(&bind_pose);
  use<Shape(const Scene&, Index, double)>(&bind_shape);
  type<Match>();
  same<decltype(Match::twins), std::vector<Index>>();
  same<decltype(Match::scales), std::vector<double>>();
  same<decltype(Match::units), double>();
  same<decltype(Match::caveats), std::vector<std::string>>();
  same<decltype(Match::axes), std::vector<Matrix>>();
  use<double(const Matrix&, const Matrix&)>(&scale_ratio);
  use<Match(const Scene&, const Scene&)>(&match_nodes);
  use<std::vector<Clip>(const Scene&, Scene&)>(&retarget);
  type<Unskinner>();
  construct<Unskinner, const Scene&, Index, Mesh>();
  use<const Mesh&() const>(&Unskinner::mesh);
  use<void(const Pose&, const Shape&, Detail, Shape&)>(&Unskinner::run);
  use<float() const>(&Unskinner::gain);
  use<float() const>(&Unskinner::distortion);
  use<float() const>(&Unskinner::loss);
  type<Path>();
  type<Bytes>();
  type<ByteView>();
  using clothbake::bytes_of;
  use<const unsigned char*(ByteView)>(&unsigned_data);
  use<unsigned char*(Bytes&)>(&unsigned_data);
  using clothbake::number_at;
  use<std::string()>(&system_reason);
  type<Descriptor>();
  construct<Descriptor, int>();
  construct<Descriptor, Descriptor&&>();
  use<Descriptor&(Descriptor &&) noexcept>(&Descriptor::operator=);
  use<int() const>(&Descriptor::number);
  use<bool() const>(&Descriptor::is_open);
  use<bool()>(&Descriptor::close);
  type<Mapping>();
  construct<Mapping, void*, std::size_t>();
  use<ByteView() const>(&Mapping::bytes);
  type<OutputFile>();
  construct<OutputFile, Path>();
  construct<OutputFile, OutputFile&&>();
  use<const Path&() const>(&OutputFile::path);
  use<std::size_t() const>(&OutputFile::size);
  use<void(ByteView)>(&OutputFile::write);
  use<void(OutputFile&)>(&OutputFile::write_from);
  use<void(std::size_t, void*, std::size_t)>(&OutputFile::read);
  use<Mapping()>(&OutputFile::map);
  use<void()>(&OutputFile::close);
  use<void()>(&OutputFile::publish);
  use<void(std::span<OutputFile>)>(&OutputFile::publish_together);
  use<std::vector<OutputFile>(OutputFile)>(&closed);
  use<OutputFile(const Path&, ByteView)>(&closed_file);
  use<Path(const Path&)>(&final_path);
  use<void(const Path&)>(&make_folder);
  use<void(std::span<const Path>, std::span<const Path>)>(&check_outputs);
  use<void(ByteView)>(&write_standard_output);
  type<FileSink>();
  use<std::vector<OutputFile>()>(&FileSink::finish);
  values(Space::kWorld, Space::kLocal);
  type<PointList>();
  construct<PointList, const Scene&, std::span<const Index>, Space>();
  use<std::size_t() const>(&PointList::size);
  use<std::span<const Vec3>(const Frame&, std::size_t)>(&PointList::points);
  type<Character>();
  same<decltype(Character::scene), Scene>();
  same<decltype(Character::document), std::shared_ptr<const gltf::Document>>();
  same<decltype(Character::files), std::vector<Path>>();
  same<decltype(Character::has_own_clips), bool>();
  type<ReadOptions>();
  same<decltype(ReadOptions::allowed_folders), std::vector<Path>>();
  same<decltype(ReadOptions::scene), std::optional<std::string>>();
  use<Character(const Path&, Warnings&, const ReadOptions&)>(&read_character);
  use<void(std::span<const Path>, const ReadOptions&, Character&, Warnings&)>(&take_clips_from);
  values(kPortableTargets);
  values(kMostTargets);
  type<Packing>();
  same<decltype(Packing::keeps_skin), bool>();
  same<decltype(Packing::tolerance), std::optional<double>>();
  same<decltype(Packing::normal_tolerance), double>();
  same<decltype(Packing::max_targets), std::size_t>();
  same<decltype(Packing::is_at_engine_limit), bool>();
  same<decltype(Packing::uses_meshopt), bool>();
  same<decltype(Packing::verifies), bool>();
  same<decltype(Packing::has_normals), bool>();
  same<decltype(Packing::drops_paint), bool>();
  same<decltype(Packing::dropped_attributes), std::vector<std::string>>();
  use<bool(const Packing&)>(&is_lossy);
  use<std::vector<std::string>(const Packing&, const Scene&, const BakeSettings&)>(
      &dropped_attributes);
  type<PackingErrors>();
  type<SinkRequest>();
  same<decltype(SinkRequest::path), const Path&>();
  same<decltype(SinkRequest::source), const Character&>();
  same<decltype(SinkRequest::scene), const Scene&>();
  same<decltype(SinkRequest::nodes), std::span<const Index>>();
  same<decltype(SinkRequest::cloth_nodes), std::span<const Index>>();
  same<decltype(SinkRequest::takes), std::span<const Take>>();
  same<decltype(SinkRequest::packing), const Packing&>();
  same<decltype(SinkRequest::dropped_attributes), std::span<const std::string>>();
  same<decltype(SinkRequest::space), Space>();
  same<decltype(SinkRequest::metres_per_unit), double>();
  same<decltype(SinkRequest::errors), PackingErrors*>();
  use<Detail(const SinkRequest&)>(&detail_of);
  use<bool(const SinkRequest&, Index)>(&shows_cloth);
  use<std::size_t(const SinkRequest&)>(&written_frames);
  use<double(const SinkRequest&)>(&tolerance_of);
  type<PointFrames>();
  same<decltype(PointFrames::data), ByteView>();
  same<decltype(PointFrames::frames), std::size_t>();
  same<decltype(PointFrames::points), std::size_t>();
  same<decltype(PointFrames::to_native), Bytes (*)(ByteView)>();
  use<std::vector<Vec3>(const PointFrames&, std::size_t)>(&frame_of);
  type<PointFormat>();
  same<decltype(PointFormat::header), Bytes (*)(const Take&, std::size_t)>();
  same<decltype(PointFormat::write), void (*)(std::span<const Vec3>, OutputFile&)>();
  same<decltype(PointFormat::parse), PointFrames (*)(ByteView)>();
  use<std::unique_ptr<FileSink>(const SinkRequest&, const PointFormat&, Warnings&)>(
      &make_point_sink);
  use<void(const SinkRequest&)>(&require_room_for_points);
  use<PointFrames(ByteView, std::size_t, std::size_t)>(&split_frames);
  type<BakedFile>();
  construct<BakedFile, Path>();
  use<const Path&() const>(&BakedFile::path);
  use<std::optional<std::size_t>() const>(&BakedFile::frames);
  use<std::span<const Clip>() const>(&BakedFile::clips);
  use<bool() const>(&BakedFile::is_reordered);
  use<Playback(const Clip*, double) const>(&BakedFile::play);
  type<List>();
  same<decltype(List::items), std::vector<Setting>>();
  type<Table>();
  same<decltype(Table::members), std::vector<Setting>>();
  type<Value>();
  type<Setting>();
  same<decltype(Setting::key), std::string>();
  same<decltype(Setting::place), std::string>();
  same<decltype(Setting::value), Value>();
  same<decltype(Setting::folder), Path>();
  values(Lines::kNamed, Lines::kUnnamed);
  use<Setting(std::string_view, const std::string&, Lines)>(&parse_toml);
  use<Setting(std::string_view, const std::string&)>(&parse_value);
  use<const Setting*(const Setting&, std::string_view)>(&find_member);
  type<Override>();
  same<decltype(Override::path), std::string>();
  same<decltype(Override::setting), Setting>();
  use<Override(const std::string&)>(&parse_override);
  use<Setting(Setting, std::span<const Override>)>(&overridden);
  values(kJobListVersion);
  type<BatchJob>();
  same<decltype(BatchJob::name), std::string>();
  same<decltype(BatchJob::input), std::string>();
  same<decltype(BatchJob::is_matched), bool>();
  same<decltype(BatchJob::spec), std::optional<std::string>>();
  same<decltype(BatchJob::cloths), std::vector<std::string>>();
  same<decltype(BatchJob::overrides), std::vector<Override>>();
  same<decltype(BatchJob::inputs), std::vector<Path>>();
  same<decltype(BatchJob::outputs), std::vector<Path>>();
  use<std::vector<BatchJob>(const Setting&)>(&read_job_list);
  use<std::string(ByteView)>(&hash_of);
  type<Fingerprint>();
  same<decltype(Fingerprint::size), std::size_t>();
  same<decltype(Fingerprint::hash), std::string>();
  use<Fingerprint(ByteView)>(&fingerprint_of);
  use<Fingerprint(const Path&)>(&fingerprint_of_file);
  type<Journal>();
  construct<Journal>();
  use<void(const Path&, ByteView)>(&Journal::note_read);
  use<void(const Path&)>(&Journal::note_file);
  use<const std::map<Path, Fingerprint>&() const>(&Journal::files);
  type<Json>();
  use<Json(std::string_view)>(&parse_json);
  use<std::string(const Json&)>(&as_document);
  use<const Json&(const Json&, const char*)>(&member);
  use<void(const Json&, std::initializer_list<const char*>, Json&)>(&copy_members);
  values(kRecordVersion);
  type<Records>();
  construct<Records, Path, std::string>();
  type<Records::Verdict>();
  same<decltype(Records::Verdict::reason), std::string>();
  same<decltype(Records::Verdict::report), Json>();
  use<Records::Verdict(const BatchJob&)>(&Records::judge);
  use<Descriptor(const BatchJob&) const>(&Records::claim);
  use<void(const BatchJob&, const Json&, std::span<const Path>) const>(&Records::save);
  use<std::string(const BatchJob&) const>(&Records::tag_of);
  use<const Path&() const>(&Records::folder);
  type<Shard>();
  same<decltype(Shard::index), int>();
  same<decltype(Shard::count), int>();
  use<Shard(std::string_view)>(&parse_shard);
  use<std::optional<Shard>()>(&slurm_shard);
  use<std::optional<int>()>(&slurm_cores);
  use<std::vector<std::size_t>(std::span<const BatchJob>, const Shard&)>(&share_of);
  use<std::unique_ptr<FileSink>(const SinkRequest&, Warnings&)>(&make_mdd_sink);
  use<PointFrames(ByteView)>(&parse_mdd);
  use<std::unique_ptr<FileSink>(const SinkRequest&, Warnings&)>(&make_pc2_sink);
  use<PointFrames(ByteView)>(&parse_pc2);
  use<std::unique_ptr<FileSink>(const SinkRequest&, Warnings&)>(&make_usd_sink);
  use<std::vector<Path>(const Path&)>(&vat_companions);
  use<void(const SinkRequest&)>(&require_room_for_vat);
  use<std::unique_ptr<FileSink>(const SinkRequest&, Warnings&)>(&make_vat_sink);
  values(Unit::kShare, Unit::kMetres, Unit::kBytes);
  type<CheckKind>();
  same<decltype(CheckKind::key), const char*>();
  same<decltype(CheckKind::unit), Unit>();
  same<decltype(CheckKind::measure), const char*>();
  same<decltype(CheckKind::figure), const char*>();
  values(kCheckKinds);
  type<Checks>();
  values(kLargestModel);
  values(kMostVertices);
  values(kMostNodes);
  values(kMostJoints);
  values(kDeepestTree);
  use<void(std::size_t, std::size_t, std::string_view)>(&require_at_most);
  use<void(const Path&, double)>(&require_output_size);
  type<Budget>();
  use<void(std::size_t, std::size_t)>(&Budget::spend);
  type<Trespass>();
  type<Confinement>();
  construct<Confinement, const Path&, std::span<const Path>>();
  use<bool(const Path&) const>(&Confinement::allows);
  use<void(const Path&) const>(&Confinement::require);
  use<std::string(std::string_view)>(&text_cell);
  use<std::string_view(std::string_view)>(&text_of_cell);
  type<CsvReader>();
  construct<CsvReader, std::string_view, char>();
  use<bool()>(&CsvReader::next);
  use<const std::vector<std::string>&() const>(&CsvReader::cells);
  use<Index() const>(&CsvReader::line);
  use<Bytes(std::span<const Vec3>, std::size_t, bool)>(&encode_exr);
  use<std::vector<Vec3>(ByteView)>(&decode_exr);
  use<Vec3(const Vec3&)>(&through_halves);
  use<bool(const Path&, const std::vector<std::string>&)>(&has_extension);
  use<std::size_t(const Path&, const std::vector<std::string>&)>(&choose_by_extension);
  values(kLargestImage);
  use<Image(ByteView)>(&decode_image);
  use<Bytes(const Image&)>(&encode_png);
  use<Bytes(const Picture&)>(&encode_png);
  use<Bytes(ByteView)>(&convert_to_png);
  use<Bytes(std::span<const Bytes>, double)>(&join_pngs);
  use<Bytes(const Path&, std::size_t)>(&read_file);
  use<std::string(Bytes)>(&as_utf8);
  use<std::string(const Path&, std::size_t)>(&read_text);
  use<Bytes(const std::function<Bytes()>&, std::size_t)>(&run_isolated);
  use<bool(const Path&)>(&is_pattern);
  use<std::vector<Path>(const Path&)>(&find_files);
  use<std::optional<Path>(const Path&, const Path&)>(&find_in_any_case);
  use<Descriptor(const Path&, Path&)>(&create_temporary);
  use<void(const Path&)>(&remove_temporary);
  use<std::unique_lock<std::recursive_mutex>()>(&hold_temporaries);
  use<void()>(&abandon_temporaries);
  use<void(std::string)>(&tag_temporaries);
  use<std::string(const std::string&)>(&temporaries_pattern);
  values(Purpose::kCache, Purpose::kPicture);
  type<Format>();
  same<decltype(Format::extension), std::string_view>();
  same<decltype(Format::purpose), Purpose>();
  same<decltype(Format::holds_several_takes), bool>();
  same<decltype(Format::make_sink), std::unique_ptr<FileSink> (*)(const SinkRequest&, Warnings&)>();
  same<decltype(Format::require_room), void (*)(const SinkRequest&)>();
  use<const Format&(const Path&, Purpose)>(&format_of);
  use<std::vector<Path>(const Path&)>(&files_written);
  use<std::vector<Path>(std::span<const Path>)>(&files_written);
  type<Recording>();
  construct<Recording, const Path&, Layout>();
  use<const Layout&() const>(&Recording::layout);
  use<void(std::span<const Vec3>)>(&Recording::append);
  use<void(std::size_t, std::size_t, std::span<Vec3>)>(&Recording::read);
  use<Reel(std::span<const Take>)>(&Recording::reel);
  type<Decode>();
  use<bool(const Packing&)>(&needs_proof);
  use<void(const SinkRequest&, Recording&, const Decode&, double, Warnings&,
           std::span<const std::vector<Index>>)>(&prove);
  use<float(const Packing&)>(&normal_margin);
  use<std::string(double)>(&as_tolerance);
  use<void(const Scene&, std::span<const MeshValues>, OutputFile&)>(&write_csv_mask);
  use<VertexTable(std::string_view, const std::string&)>(&parse_csv_mask);
  use<void(const Scene&, std::span<const MeshValues>, OutputFile&)>(&write_json_mask);
  use<VertexTable(std::string_view, const std::string&)>(&parse_json_mask);
  values(MaskFormat::kCsv, MaskFormat::kJson, MaskFormat::kPng, MaskFormat::kGltf);
  type<MaskOptions>();
  same<decltype(MaskOptions::attribute), std::string>();
  same<decltype(MaskOptions::uv), std::size_t>();
  same<decltype(MaskOptions::size), int>();
  use<MaskFormat(const Path&)>(&mask_format_of);
  use<std::vector<OutputFile>(const Path&, const Character&, std::span<const MeshValues>,
                              const MaskOptions&, Warnings&)>(&write_mask);
  use<VertexTable(const Path&)>(&read_table_mask);
  values(ClipPicture::kContactSheet, ClipPicture::kAnimation);
  use<std::unique_ptr<FileSink>(const SinkRequest&, ClipPicture, Warnings&)>(&make_picture_sink);
  use<Json(const std::string&, const char*, const std::string&, const std::string&, Json)>(
      &job_json);
  use<Json(Json)>(&batch_report);
  use<Json(const Json&)>(&as_batch_report);
  use<std::vector<std::string>(const Json&)>(&failed_jobs);
  use<std::string(Json, const Path&)>(&report_text);
  use<Json(std::span<const Path>)>(&merge_reports);
  use<std::string(const Json&)>(&depfile_text);
  values(Notation::kText, Notation::kJson);
  use<std::string(const Scene&, const BakeSettings&, const std::optional<MapSpec>&, Notation,
                  Warnings&)>(&inspection);
  type<Report>();
  use<std::string(const Report&)>(&inspection_text);
  use<std::string(const Json&)>(&junit_xml);
  values(kReportVersion);
  use<Json(const char*)>(&report_header);
  use<Json(const Path&, const Fingerprint&)>(&file_json);
  use<Json(const Baker&, const Take&, std::span<const Measures>, const PackingErrors&)>(&clip_json);
  use<void(const Checks&, Json&)>(&add_checks);
  use<std::string(double, Unit)>(&figure_text);
  type<Links>();
  construct<Links>();
  use<Linked<Scene>(const Path&) const>(&Links::model);
  use<Linked<Image>(const Path&) const>(&Links::image);
  use<Linked<VertexTable>(const Path&) const>(&Links::table);
  use<void(std::vector<Path>)>(&Links::allow);
  use<std::vector<Path>() const>(&Links::named_files);
  use<std::vector<Path>() const>(&Links::files);
  values(kSpecVersion);
  type<Paperwork>();
  same<decltype(Paperwork::report), Path>();
  same<decltype(Paperwork::junit), Path>();
  same<decltype(Paperwork::summary), Path>();
  same<decltype(Paperwork::depfile), Path>();
  use<std::vector<Path>(const Paperwork&)>(&files_of);
  type<Spec>();
  same<decltype(Spec::settings), BakeSettings>();
  same<decltype(Spec::outputs), std::vector<Path>>();
  same<decltype(Spec::previews), std::vector<Path>>();
  same<decltype(Spec::paperwork), Paperwork>();
  same<decltype(Spec::checks), Checks>();
  same<decltype(Spec::links), Links>();
  same<decltype(Spec::threads), std::optional<int>>();
  same<decltype(Spec::simd), std::optional<std::string>>();
  same<decltype(Spec::clip_files), std::vector<Path>>();
  same<decltype(Spec::scene), std::optional<std::string>>();
  same<decltype(Spec::space), Space>();
  same<decltype(Spec::packing), Packing>();
  same<decltype(Spec::is_strict), bool>();
  same<decltype(Spec::names_units), bool>();
  use<std::vector<std::string_view>()>(&bake_key_names);
  use<void(const Setting&, int)>(&check_version);
  use<Setting(const Path&)>(&load_spec);
  use<Spec(const Setting&)>(&read_spec);
  use<Json(const Setting&)>(&json_of);
  use<Json(const Spec&, const Setting&, const Scene&, std::span<const Garment>)>(&settings_json);
  use<std::string(const Json&, const Path&)>(&markdown_summary);
  use<ClothSettings(const Setting&, const Links&)>(&read_cloth);
  use<SkinSettings(const Setting&, const Links&)>(&read_skin);
  values(kUnbounded);
  type<Range>();
  same<decltype(Range::lowest), double>();
  same<decltype(Range::highest), double>();
  same<decltype(Range::excludes_lowest), bool>();
  values(kSeconds);
  use<void(const Setting&, std::string_view)>(&refuse);
  use<bool(const Setting&)>(&as_switch);
  use<double(const Setting&, const Range&)>(&as_number);
  use<std::int64_t(const Setting&, const Range&)>(&as_whole);
  use<double(const Setting&, double)>(&as_length);
  use<std::string(const Setting&)>(&as_text);
  use<std::vector<double>(const Setting&, std::size_t, const Range&)>(&as_numbers);
  use<DVec3(const Setting&, const Range&)>(&as_vector);
  use<std::vector<std::string>(const Setting&)>(&as_texts);
  use<Path(const Setting&)>(&as_path);
  use<std::vector<Path>(const Setting&)>(&as_paths);
  use<std::span<const Setting>(const Setting&, std::string_view)>(&as_items);
  use<std::size_t(const Setting&, const std::vector<std::string>&)>(&as_choice);
  use<std::span<const Setting>(const Setting&)>(&as_members);
  use<std::span<const Setting>(const Setting&)>(&as_tables);
  type<Key>();
  same<decltype(Key::name), std::string_view>();
  same<decltype(Key::read), std::function<void(const Setting&)>>();
  use<void(const Setting&, const std::vector<Key>&)>(&read_table);
  use<void(const Setting&, std::string_view, std::string_view)>(&require_key);
  values(kThickness);
  values(kFriction);
  use<ColliderSettings(const Setting&)>(&read_collider);
  use<Wind(const Setting&)>(&read_wind);
  values(kAnyNumber);
  use<MapSpec(const Setting&, const Range&, const Links&)>(&read_map);
  use<NamedMaps(const Setting&, const Links&)>(&read_named_maps);
  use<std::vector<Key>(Packing&)>(&packing_keys);
  values(kLength);
  use<ShapeSource(const Setting&)>(&read_box);
  use<ShapeSource(const Setting&)>(&read_sphere);
  use<GradientSource(const Setting&)>(&read_gradient);
  use<Vec3(const Setting&)>(&read_direction);
  use<std::string(const Scene&, std::span<const std::string>, double, Warnings&)>(&starter_spec);
}

}  // namespace clothbake

namespace clothbake::portable {

void use_all() {
  use<double(double)>(&sin);
  use<double(double)>(&atan);
  use<double(double, double)>(&pow);
}

}  // namespace clothbake::portable

namespace clothbake::gltf {

void use_all() {
  type<Document>();
  same<decltype(Document::path), Path>();
  same<decltype(Document::confinement), Confinement>();
  same<decltype(Document::is_converted), bool>();
  same<decltype(Document::had_meshopt), bool>();
  same<decltype(Document::loose_images), std::map<std::size_t, Bytes>>();
  same<decltype(Document::json), Json>();
  same<decltype(Document::model), tinygltf::Model>();
  same<decltype(Document::buffers), std::vector<ByteView>>();
  same<decltype(Document::views), std::vector<ByteView>>();
  same<decltype(Document::storage), std::deque<Bytes>>();
  use<std::shared_ptr<const Document>(const Path&, Bytes, std::span<const Path>)>(&open_document);
  use<void(std::optional<ByteView>, gltf::Document&)>(&load_document);
  use<void(std::size_t, Bytes, gltf::Document&)>(&give_own_buffer);
  use<Json(Json&, const char*)>(&take_extension);
  use<std::vector<Path>(const gltf::Document&)>(&files_of);
  using clothbake::gltf::at;
  type<Dressing>();
  same<decltype(Dressing::json), Json>();
  same<decltype(Dressing::loose_images), std::map<std::size_t, Bytes>>();
  same<decltype(Dressing::materials), std::vector<std::vector<std::optional<std::size_t>>>>();
  use<std::shared_ptr<const Document>(const Scene&, gltf::Dressing, const Path&,
                                      const Confinement&)>(&encode_scene);
  use<void(const gltf::Document&)>(&check_accessors);
  use<std::size_t(const tinygltf::Accessor&)>(&channel_count);
  use<std::size_t(const tinygltf::Accessor&)>(&element_size);
  use<Bytes(const gltf::Document&, int)>(&read_elements);
  use<std::vector<float>(const gltf::Document&, int, std::size_t, NonFinite)>(&read_floats);
  use<std::vector<Index>(const gltf::Document&, int)>(&read_indices);
  use<void(const std::string&)>(&check_attribute_name);
  use<std::vector<OutputFile>(const Path&, const Character&, std::span<const MeshValues>,
                              const std::string&, Warnings&)>(&write_with_attribute);
  type<Pooling>();
  same<decltype(Pooling::stride), std::size_t>();
  same<decltype(Pooling::is_vertex_data), bool>();
  same<decltype(Pooling::is_exponential), bool>();
  type<Assembler>();
  use<Json&()>(&Assembler::json);
  use<std::size_t(const char*, Json)>(&Assembler::add);
  use<void()>(&Assembler::compress);
  use<bool() const>(&Assembler::compresses);
  use<void(const char*)>(&Assembler::require);
  use<std::size_t(ByteView)>(&Assembler::append);
  use<std::size_t(ByteView, Json)>(&Assembler::add_view);
  use<void(ByteView, const gltf::Pooling&, Json&)>(&Assembler::pool);
  use<std::size_t(Json, ByteView, Json)>(&Assembler::add_accessor);
  use<std::size_t(std::span<const Vec3>, bool)>(&Assembler::add_vectors);
  use<std::size_t(std::span<const float>, std::size_t)>(&Assembler::add_floats);
  use<std::size_t(std::span<const Index>, bool)>(&Assembler::add_indices);
  use<void()>(&Assembler::close);
  use<void(const Bounds&, Json&)>(&set_bounds);
  type<Builder>();
  construct<Builder, const Path&>();
  use<const Path&() const>(&Builder::path);
  use<std::size_t(ByteView)>(&Builder::append);
  use<void()>(&Builder::spool_lists);
  use<std::vector<OutputFile>()>(&Builder::finish);
  use<void(const tinygltf::Model&, Budget&)>(&check_size);
  using clothbake::gltf::with_component;
  values(kMeshopt);
  values(kDraco);
  use<Bytes(const Json&, ByteView, Budget&)>(&decode_meshopt);
  use<Bytes(const Json&, ByteView)>(&encode_meshopt);
  use<std::vector<Index>(const Mesh&, std::vector<Triangle>&)>(&compressible_order);
  use<void(gltf::Document&, Budget&)>(&decode_draco);
  values(ComponentType::kByte, ComponentType::kUnsignedByte, ComponentType::kShort,
         ComponentType::kUnsignedShort, ComponentType::kUnsignedInt, ComponentType::kFloat);
  values(ViewTarget::kVertexData, ViewTarget::kIndexData);
  values(kLights);
  values(kQuantization);
  values(kInfluencesPerSet);
  values(kPropertyNames);
  values(kInterpolationNames);
  values(kQuantityNames);
  use<const char*(std::size_t)>(&vector_type);
  use<Json()>(&asset_json);
  use<Json(gltf::ComponentType, const char*, std::size_t)>(&describe);
  values(Images::kLinked, Images::kEmbedded);
  use<void(const gltf::Document&, gltf::Images, gltf::Builder&, Warnings&)>(&copy_document);
  use<Json(const Mesh&, const Primitive&, gltf::Assembler&)>(&primitive_json);
  use<void(const Mesh&, const Primitive&, const std::function<std::uint16_t()>&, gltf::Assembler&,
           Json&)>(&add_influences);
  values(kLargestGlb);
  type<Chunks>();
  same<decltype(Chunks::json), ByteView>();
  same<decltype(Chunks::binary), std::optional<ByteView>>();
  use<bool(ByteView)>(&is_glb);
  use<gltf::Chunks(ByteView)>(&split_glb);
  use<void(const Path&, std::size_t)>(&require_glb_size);
  use<void(OutputFile&, OutputFile&, OutputFile&)>(&write_glb);
  use<Bytes(const gltf::Document&, std::size_t)>(&load_image);
  use<Looks(const gltf::Document&, const Scene&, Warnings&)>(&read_looks);
  type<AddedTargets>();
  same<decltype(AddedTargets::count), std::size_t>();
  same<decltype(AddedTargets::keys), std::vector<WeightKey>>();
  use<std::vector<std::size_t>(const SinkRequest&, const std::map<Index, AddedTargets>&,
                               gltf::Assembler&)>(&write_kept_clips);
  type<OffsetWriter>();
  construct<OffsetWriter, gltf::Assembler&, bool>();
  use<std::size_t(const Target&, const Segment&, float)>(&OffsetWriter::add);
  use<std::size_t(std::size_t, std::size_t)>(&OffsetWriter::zeros);
  use<std::size_t(std::span<const WeightKey>, std::size_t, gltf::Assembler&)>(&add_weights);
  use<std::string(const Target&, std::size_t, std::span<const Cue>, std::span<const Take>)>(
      &target_name);
  using clothbake::gltf::for_each_take;
  use<std::size_t(std::span<const Segment>, const Morphs&, float, bool)>(&stored_size);
  use<bool(const SinkRequest&, Index)>(&is_refined);
  use<Mesh(const SinkRequest&, Index)>(&kept_mesh);
  use<void(const SinkRequest&, Index, gltf::Assembler&)>(&give_own_mesh);
  use<void(const SinkRequest&, Index, std::span<const Segment>, const Morphs&, gltf::OffsetWriter&,
           gltf::Assembler&)>(&append_targets);
  use<void(const SinkRequest&, Json&)>(&trim_meshes);
  use<std::unique_ptr<FileSink>(const SinkRequest&, Warnings&)>(&make_kept_skin_sink);
  use<void(const Json&, Scene&)>(&read_levels);
  use<Json(const Scene&, const std::map<Index, std::size_t>&, Json&)>(&write_levels);
  type<LookupMesh>();
  same<decltype(LookupMesh::path), const Path&>();
  same<decltype(LookupMesh::layout), const Layout&>();
  same<decltype(LookupMesh::shape), std::span<const Vec3>>();
  same<decltype(LookupMesh::mirrored), const std::vector<bool>&>();
  same<decltype(LookupMesh::lookups), std::vector<float>>();
  use<std::size_t(const SinkRequest&)>(&free_uv_set);
  use<std::vector<OutputFile>(const SinkRequest&, const gltf::LookupMesh&, Warnings&)>(
      &write_lookup_mesh);
  type<Cast>();
  same<decltype(Cast::nodes), std::vector<std::vector<std::size_t>>>();
  same<decltype(Cast::animations), std::vector<std::size_t>>();
  same<decltype(Cast::keeps_times), bool>();
  same<decltype(Cast::orders), std::vector<std::vector<Index>>>();
  use<Scene(std::span<OutputFile>)>(&read_back);
  use<void(const SinkRequest&, std::span<OutputFile>, const gltf::Cast&, Recording&, double,
           Warnings&)>(&prove_gltf);
  use<std::size_t(const Attribute&, const Primitive&, std::span<const Index>, gltf::Assembler&)>(
      &add_painted);
  use<std::size_t(std::span<const Vec3>, std::span<const float>, bool, gltf::Assembler&)>(
      &add_tangents);
  use<void(const Mesh&, std::span<const std::string>, Json&)>(&drop_attributes);
  type<StillParts>();
  construct<StillParts, const SinkRequest&, Index, bool, gltf::Assembler&>();
  use<std::span<const Index>() const>(&StillParts::order);
  use<Json(std::span<const Segment>, std::span<const Vec3>, float, gltf::Assembler&) const>(
      &StillParts::with_shape);
  use<void(Json&)>(&drop_empty);
  type<MorphFile>();
  construct<MorphFile, const SinkRequest&, Warnings&>();
  use<const Layout&() const>(&MorphFile::layout);
  use<const std::vector<Cue>&() const>(&MorphFile::cues);
  use<void(const Frame&, Row&)>(&MorphFile::gather_frame);
  use<void(std::size_t, std::span<const Vec3>)>(&MorphFile::add_still_mesh);
  use<void(std::span<const Vec3>, float)>(&MorphFile::begin_copy);
  use<void(const Target&)>(&MorphFile::add_target);
  use<void(std::span<const WeightKey>)>(&MorphFile::end_copy);
  use<std::vector<OutputFile>()>(&MorphFile::finish);
  use<gltf::Cast() const>(&MorphFile::cast);
  use<std::unique_ptr<FileSink>(const SinkRequest&, Warnings&)>(&make_morph_sink);
  use<void(const SinkRequest&)>(&require_room_for_morphs);
  use<bool(const Path&)>(&is_own_work);
  use<PackingGoal(const SinkRequest&, double)>(&packing_goal);
  use<void(const SinkRequest&, std::size_t, Warnings&)>(&remark_on_saving);
  use<Clip(const gltf::Document&, std::size_t, std::span<const Node>, Warnings&)>(&read_clip);
  use<std::string(const std::string&, std::size_t)>(&clip_name);
  use<Mesh(const gltf::Document&, const tinygltf::Mesh&)>(&read_mesh);
  use<bool(std::string_view)>(&is_deformation_attribute);
  use<Scene(const gltf::Document&, Warnings&, const std::optional<std::string>&)>(&read_scene);
  use<std::optional<Path>(std::string_view, const Path&)>(&path_of_uri);
  use<Bytes(std::string_view, const Path&, std::size_t, const Confinement&)>(&load_uri);
  use<std::optional<Path>(const Path&)>(&buffer_beside);
  use<std::string(const std::string&, const Path&, const Path&)>(&moved_uri);
  use<std::string(std::string_view)>(&uri_of_name);
  use<void(Json&)>(&validate);
  use<void(const gltf::Document&, const Scene&, std::span<const Take>, std::span<Json>,
           gltf::Assembler&)>(&write_bystanders);
  use<void(const Json&, Json&)>(&copy_portable_extensions);
  use<void(const Json&, Json&)>(&declare_extensions);
  use<void(const Character&, Json&)>(&write_header);
  use<std::optional<Json>(const gltf::Document&, std::size_t, gltf::Builder&, Warnings&,
                          std::string_view)>(&embedded_image);
  use<void(const gltf::Document&, gltf::Builder&, Warnings&)>(&write_materials);
  use<Json(const std::string&, const Transform&)>(&node_json);
  use<std::size_t(std::size_t, std::size_t, Interpolation, Json&)>(&add_sampler);
  use<void(std::size_t, std::size_t, Property, Json&)>(&add_channel);
  use<void(const Clip&, gltf::Assembler&, Json&)>(&add_channels);
  use<std::size_t(std::span<const float>, gltf::Assembler&)>(&add_times);
}

}  // namespace clothbake::gltf

namespace clothbake::usd {

void use_all() {
  use<std::string(std::string_view)>(&literal);
  use<std::string(std::string_view, std::set<std::string>&)>(&identifier);
  use<std::string(std::span<const float>, std::size_t, double)>(&array);
  use<std::string(std::span<const Vec3>, double)>(&array);
  use<std::string(std::span<const Index>)>(&array);
  use<std::vector<ByteView>(ByteView, std::string_view)>(&samples_in);
  use<bool(ByteView, std::span<Vec3>)>(&parse_vectors);
}

}  // namespace clothbake::usd

namespace clothbake::fbx {

void use_all() {
  type<Field>();
  same<decltype(Field::number), double>();
  same<decltype(Field::whole), std::int64_t>();
  same<decltype(Field::bytes), ByteView>();
  same<decltype(Field::count), std::size_t>();
  same<decltype(Field::element), char>();
  same<decltype(Field::is_deflated), bool>();
  values(kWrittenOut);
  type<Record>();
  same<decltype(Record::name), std::string_view>();
  same<decltype(Record::fields), std::vector<Field>>();
  same<decltype(Record::children), std::vector<Record>>();
  values(kDeepestRecord);
  values(kMostRecordsAndFields);
  use<bool(ByteView)>(&is_binary);
  use<bool(ByteView)>(&is_fbx);
  use<fbx::Record(ByteView)>(&parse_records);
  use<const fbx::Field&(const fbx::Record&, std::size_t)>(&field);
  use<const fbx::Record&(const fbx::Record&, std::string_view)>(&child);
  using clothbake::fbx::array_in;
  use<void(ByteView, std::size_t)>(&refuse_damage);
  use<fbx::Record(ByteView)>(&parse_binary);
  type<Connection>();
  same<decltype(Connection::other), const fbx::Object*>();
  same<decltype(Connection::property), std::string_view>();
  same<decltype(Connection::record), const fbx::Record*>();
  type<Properties>();
  type<Object>();
  same<decltype(Object::record), const fbx::Record*>();
  same<decltype(Object::name), std::string>();
  same<decltype(Object::kind), std::string_view>();
  same<decltype(Object::defaults), const fbx::Properties*>();
  same<decltype(Object::parts), std::vector<Connection>>();
  same<decltype(Object::owners), std::vector<Connection>>();
  use<std::vector<const Object*>(const fbx::Object&, std::string_view, std::string_view)>(
      &parts_of);
  use<double(const fbx::Object&, std::string_view, double)>(&number_property);
  use<std::int64_t(const fbx::Object&, std::string_view, std::int64_t)>(&whole_property);
  use<DVec3(const fbx::Object&, std::string_view, const DVec3&)>(&vector_property);
  type<File>();
  construct<File, ByteView>();
  use<ByteView() const>(&File::bytes);
  use<const fbx::Record&() const>(&File::header);
  use<std::int64_t() const>(&File::version);
  use<const fbx::Object&() const>(&File::settings);
  use<const fbx::Object&() const>(&File::root);
  use<const std::deque<Object>&() const>(&File::objects);
  use<Budget&()>(&File::budget);
  use<std::vector<double>(const fbx::Object&, std::string_view)>(&File::numbers);
  use<std::vector<std::int64_t>(const fbx::Object&, std::string_view)>(&File::wholes);
  type<BlendChannel>();
  same<decltype(BlendChannel::object), const fbx::Object*>();
  same<decltype(BlendChannel::node), Index>();
  same<decltype(BlendChannel::first_target), std::size_t>();
  same<decltype(BlendChannel::full_at), std::vector<double>>();
  same<decltype(BlendChannel::percent), double>();
  use<std::vector<BlendChannel>(fbx::File&, const fbx::Object&, Index, Scene&)>(&read_blend_shapes);
  use<void(const fbx::BlendChannel&, double, std::span<float>)>(&set_weights);
  values(PlacementPart::kTranslation, PlacementPart::kRotation, PlacementPart::kScaling,
         PlacementPart::kPreRotation, PlacementPart::kPostRotation, PlacementPart::kRotationOffset,
         PlacementPart::kRotationPivot, PlacementPart::kScalingOffset,
         PlacementPart::kScalingPivot);
  values(kPlacementProperties);
  values(Inheritance::kAlongOwnAxes, Inheritance::kInFull, Inheritance::kCompensated);
  type<Placement>();
  same<decltype(Placement::parts), std::array<DVec3, kPlacementProperties.size()>>();
  same<decltype(Placement::rotation_order), std::size_t>();
  same<decltype(Placement::uses_rotation_space), bool>();
  same<decltype(Placement::inheritance), fbx::Inheritance>();
  use<fbx::Placement(const fbx::Object&)>(&read_placement);
  use<Transform(const fbx::Placement&)>(&folded);
  use<Transform(const fbx::Object&)>(&geometric_transform);
  use<Matrix(const fbx::File&)>(&to_world);
  type<Track>();
  use<const Transform&(const fbx::Track&, std::size_t)>(&sample_of);
  type<Hierarchy>();
  same<decltype(Hierarchy::models), std::vector<const Object*>>();
  same<decltype(Hierarchy::parents), std::vector<Index>>();
  same<decltype(Hierarchy::placements), std::vector<Placement>>();
  same<decltype(Hierarchy::node_of), std::map<const Object*, Index>>();
  use<fbx::Hierarchy(const fbx::File&, Scene&)>(&read_hierarchy);
  use<void(const fbx::Hierarchy&, std::vector<Track>&, Scene&, Budget&)>(&resolve_inheritance);
  use<void(fbx::File&, const fbx::Hierarchy&, std::span<const BlendChannel>, Scene&)>(&read_clips);
  use<double(const fbx::File&)>(&seconds_per_tick);
  type<Curve>();
  construct<Curve, fbx::File&, const fbx::Object&>();
  use<const std::vector<double>&() const>(&Curve::times);
  use<double(double) const>(&Curve::at);
  use<bool(double, double, double) const>(&Curve::bends_over);
  use<bool(double, double) const>(&Curve::extrapolates);
  use<Json(const aiMaterial&, const aiScene&)>(&describe_material);
  type<Geometry>();
  same<decltype(Geometry::points), std::vector<Vec3>>();
  same<decltype(Geometry::corner_points), std::vector<Index>>();
  same<decltype(Geometry::corner_slots), std::vector<Index>>();
  same<decltype(Geometry::colours), std::map<std::size_t, std::string>>();
  use<const fbx::Object*(const fbx::Object&)>(&geometry_of);
  use<fbx::Geometry(fbx::File&, const fbx::Object&)>(&read_geometry);
  use<std::vector<Vec3>(fbx::File&, const fbx::Object&, std::string_view)>(&read_vectors);
  type<Corners>();
  same<decltype(Corners::triangles), std::vector<Triangle>>();
  same<decltype(Corners::attributes), std::vector<Attribute>>();
  type<Import>();
  same<decltype(Import::meshes), std::map<const Object*, Corners>>();
  same<decltype(Import::materials), std::map<const Object*, Json>>();
  same<decltype(Import::embedded_images), std::vector<Bytes>>();
  use<fbx::Import(const fbx::File&, const fbx::Hierarchy&,
                  const std::map<const Object*, Geometry>&)>(&import_surfaces);
  type<Materials>();
  construct<Materials, fbx::Import&, const Path&, const Confinement&>();
  use<std::size_t(const fbx::Object&)>(&Materials::add);
  use<std::string(std::size_t) const>(&Materials::name);
  use<std::size_t(std::size_t) const>(&Materials::uv_sets);
  use<gltf::Dressing&()>(&Materials::dressing);
  use<Mesh(const fbx::Object&, const fbx::Geometry&, const fbx::Corners&, fbx::Materials&,
           Budget&)>(&build_mesh);
  values(Surfaces::kRead, Surfaces::kLeftOut);
  use<Character(const Path&, ByteView, const ReadOptions&, Warnings&, fbx::Surfaces)>(&read);
  use<void(fbx::File&, const fbx::Hierarchy&, const fbx::Object&, const Matrix&, Index, Scene&,
           Warnings&)>(&read_skin);
  use<void(const fbx::Hierarchy&, Scene&)>(&add_idle_bones);
  use<fbx::Record(ByteView)>(&parse_text);
}

}  // namespace clothbake::fbx

int main() {
  clothbake::use_all();
  clothbake::portable::use_all();
  clothbake::gltf::use_all();
  clothbake::usd::use_all();
  clothbake::fbx::use_all();
  std::printf("%d functions\n", used);
}
