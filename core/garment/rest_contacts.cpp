#include "core/garment/rest_contacts.h"

#include "core/collision/nearby_colliders.h"
#include "core/garment/layer_order.h"
#include "core/geometry/nearest.h"

namespace clothbake {

void relate_garments(std::span<Garment> garments) {
  std::vector<ContactBody> cloths;
  std::vector<RestRelations*> relations;
  for (Garment& garment : garments) {
    Fabric& fabric = garment.fabric;
    if (!fabric.contact_mesh) continue;
    fabric.contact_material = garment.settings.contact_material;
    fabric.meets_others = meets_others(garment.settings);
    cloths.push_back(contact_body_of(fabric));
    relations.push_back(&fabric.relations);
  }
  relate_cloths(cloths, relations);
  for (Garment& garment : garments) {
    if (!garment.fabric.contact_mesh) continue;
    garment.collider_rig.relate_to(contact_body_of(garment.fabric), garment.settings.eases_out,
                                   garment.fabric.relations);
  }
}

void allow_rest_depths(Garment& garment, const Pose& pose, double metres_per_unit) {
  Obstacles obstacles = garment.collider_rig.obstacles();
  // As at the start of a pre-roll, whatever a bone carries is in its bind pose.
  garment.collider_rig.place({pose, uniform_scale(metres_per_unit), Matrix(1.0), 0.0}, false,
                             obstacles);
  obstacles.planes.clear();  // A floor is no part of what the garment was modelled on.

  std::vector<CapsuleField> fields;
  for (const Moving<Capsule>& capsule : obstacles.capsules) fields.emplace_back(capsule.after);
  const std::vector<Vec3>& points = garment.fabric.rest.points;
  const Bounds region = bounds_of(points);
  const NearbyColliders nearby(obstacles, mesh_colliders_near(region, obstacles), fields, region);
  for (std::vector<CollisionSample>& samples : garment.fabric.collision_samples) {
    for (CollisionSample& sample : samples) {
      sample.rest_depth = nearby.depth(value_at({sample.slots, sample.weights}, points));
    }
  }
}

}  // namespace clothbake
