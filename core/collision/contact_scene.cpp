#include "core/collision/contact_scene.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace clothbake {
namespace {

SweptBox box_around(const Patch& patch, const SweptPoint* paths) {
  SweptBox box;
  for (const Index point : patch.points) box = merged(box, box_at(paths[point]));
  return box;
}

const SweptBox& refit_node(std::size_t node, std::span<const PatchState> own,
                           std::vector<SweptBox>& boxes) {
  if (own.size() == 1) return boxes[node] = own.front().box;
  return boxes[node] = merged(refit_node(2 * node, own.first(own.size() / 2), boxes),
                              refit_node(2 * node + 1, own.subspan(own.size() / 2), boxes));
}

void fit_normal_cone(std::span<const Vec3> points, PatchState& state) {
  const std::vector<Triangle>& triangles = state.patch->triangles;
  std::array<Vec3, ContactMesh::kLargestPatch> normals;
  Vec3 sum(0);
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    sum += normals[i] = unit_or(area_vector(points, triangles[i]), Vec3(0));
  }
  state.axis = unit_or(sum, Vec3(0));
  float most = 0.0F;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    most = std::max(most, squared_length(normals[i] - state.axis));
  }
  state.spread = std::sqrt(most);
}

void shorten_node(std::size_t node, std::span<PatchState> own, float share,
                  std::vector<SweptBox>& boxes) {
  SweptBox& box = boxes[node];
  if (box.min_start[0] > box.max_start[0]) return;
  box.min_start += (box.min_end - box.min_start) * share;
  box.max_start += (box.max_end - box.max_start) * share;
  if (own.size() == 1) {
    own.front().box = box;
    return;
  }
  shorten_node(2 * node, own.first(own.size() / 2), share, boxes);
  shorten_node(2 * node + 1, own.subspan(own.size() / 2), share, boxes);
}

std::span<PatchState> patches_of(const ContactBody& body, ContactScene& scene) {
  return std::span(scene.patches).subspan(body.first_patch, body.mesh->patches.size());
}

void set_path(std::size_t point, ContactScene& scene) {
  scene.paths[point] = swept_point(scene.before[point], scene.end[point]);
}

/// A collider's paths must already have been set.
void refit_body(ContactBody& body, ContactScene& scene) {
  for (std::size_t i = 0; i < body.inverse_masses.size(); ++i) {
    set_path(body.first_point + i, scene);
  }
  const std::span<PatchState> patches = patches_of(body, scene);
  for_each_in_parallel(patches.size(), kContactPatchesPerThread, [&](std::size_t index) {
    PatchState& state = patches[index];
    if (state.patch == nullptr) return;
    state.box = box_around(*state.patch, &scene.paths[body.first_point]);
    if (is_collider(body)) return;
    state.strays = 0;
    for (const Index point : state.patch->points) {
      state.strays += scene.has_strayed[body.first_point + point];
    }
    if (state.strays > 0 && body.fold_gap > 0) {
      fit_normal_cone(std::span(scene.now).subspan(body.first_point), state);
    }
  });
  refit_node(1, patches, body.boxes);
}

/// Returns the box within which a collider may meet a cloth whose points take these paths.
SweptBox reach_of(std::span<const Vec3> start, std::span<const Vec3> end) {
  SweptBox box;
  for (std::size_t i = 0; i < start.size(); ++i) {
    box = merged(box, box_at(swept_point(start[i], end[i])));
  }
  return widened(box, kClothReach);
}

/// Returns for each path a bit for each side of `box` that it stays beyond.
std::vector<std::uint8_t> outcodes_of(std::span<const Vec3> start, std::span<const Vec3> end,
                                      const SweptBox& box) {
  std::vector<std::uint8_t> codes(start.size());
  for (std::size_t i = 0; i < start.size(); ++i) {
    const auto [from, to] = swept_point(start[i], end[i]);
    const auto above = (from > box.max_start) & (to > box.max_end);
    const auto below = (from < box.min_start) & (to < box.min_end);
    const auto bits =
        (above & decltype(above){1, 2, 4, 8}) | (below & decltype(below){16, 32, 64, 128});
    codes[i] = static_cast<std::uint8_t>(bits[0] | bits[1] | bits[2] | bits[3]);
  }
  return codes;
}

/// Sets the normals of the body's points from its patches that are in use, and lists a collider's.
void set_normals(const ContactBody& body, ContactScene& scene) {
  const std::span<const Vec3> points = std::span(scene.before).subspan(body.first_point);
  const std::span<Vec3> normals = std::span(scene.normals).subspan(body.first_point);
  std::vector<std::uint8_t> is_used(normals.size(), 0);
  for (const PatchState& state : std::span(scene.patches).subspan(body.first_patch)) {
    if (state.patch == nullptr) continue;
    for (const Index point : state.patch->points) is_used[point] = 1;
    for (const Triangle& triangle : state.patch->triangles) {
      const Vec3 face = area_vector(points, triangle);
      for (const Index corner : triangle) normals[corner] += face;
    }
  }
  const std::vector<bool>& is_one_sided = body.relations->is_one_sided;
  for (Index point = 0; point < normals.size(); ++point) {
    if (is_used[point] == 0) continue;
    const bool has_front = !is_collider(body) || (!is_one_sided.empty() && is_one_sided[point]);
    normals[point] = has_front ? unit_or(normals[point] * body.facing, Vec3(0)) : Vec3(0);
    if (is_collider(body)) scene.collider_points.push_back(body.first_point + point);
  }
}

}  // namespace

void add_body(ContactBody body, std::span<const Vec3> start, std::span<const Vec3> end,
              ContactScene& scene) {
  const auto append = [](const auto& items, auto& list) {
    list.insert(list.end(), items.begin(), items.end());
  };
  if (end.empty()) end = start;
  body.first_point = static_cast<Index>(scene.rest.size());
  body.first_patch = static_cast<Index>(scene.patches.size());
  body.boxes.resize(2 * std::bit_ceil(body.mesh->patches.size()));
  append(body.mesh->rest.points, scene.rest);
  append(body.inverse_masses, scene.inverse_masses);
  scene.inverse_masses.resize(scene.rest.size(), 0.0F);
  if (body.history != nullptr) append(body.history->ages(), scene.ages);
  scene.ages.resize(scene.rest.size(), 0.0F);
  append(start, scene.before);
  append(start, scene.now);
  append(end, scene.end);
  scene.has_strayed.resize(scene.rest.size(), is_collider(body) ? 0 : 1);
  scene.normals.resize(scene.rest.size(), Vec3(0));
  scene.paths.resize(scene.rest.size());

  std::vector<std::uint8_t> outcodes(start.size(), 0);
  if (is_collider(body)) {
    outcodes = outcodes_of(start, end, scene.bodies[body.wearer].reach);
  } else {
    body.reach = reach_of(start, end);
  }
  std::size_t index = scene.patches.size();
  scene.patches.resize(index + body.mesh->patches.size(),
                       {.body = static_cast<Index>(scene.bodies.size())});
  for (const Patch& patch : body.mesh->patches) {
    unsigned beyond = outcodes[patch.point_lanes[0]];
    for (const Index point : patch.point_lanes) beyond &= outcodes[point];
    scene.patches[index++].patch = beyond == 0 ? &patch : nullptr;
  }
  set_normals(body, scene);
  scene.bodies.push_back(std::move(body));
}

void reserve_points(std::size_t count, ContactScene& scene) {
  const auto reserve = [&](auto&... lists) { (lists.reserve(count + 1), ...); };
  reserve(scene.rest, scene.inverse_masses, scene.ages, scene.before, scene.now, scene.end,
          scene.paths, scene.normals, scene.has_strayed);
}

void refit_boxes(ContactScene& scene) {
  for (const Index point : scene.collider_points) set_path(point, scene);
  for (ContactBody& body : scene.bodies) refit_body(body, scene);
}

void advance_boxes(float share, ContactScene& scene) {
  if (share > 0) {
    for (const Index point : scene.collider_points) set_path(point, scene);
  }
  for (ContactBody& body : scene.bodies) {
    if (!is_collider(body)) {
      refit_body(body, scene);
    } else if (share > 0) {
      shorten_node(1, patches_of(body, scene), share, body.boxes);
    }
  }
}

}  // namespace clothbake
