// Reads the layers of an FBX animation stack, and blends them into the value of each property.
#pragma once

#include <optional>

#include "io/fbx/blend_shapes.h"
#include "io/fbx/curve.h"
#include "io/fbx/hierarchy.h"

namespace clothbake::fbx {

class LayerStack {
 public:
  /// Reads what the stack's layers do to the models' placements and to the sliders of `blends`.
  LayerStack(File& file, const Object& stack, const Hierarchy& hierarchy,
             std::span<const BlendChannel> blends);

  /// Returns every curve that has keys, those of the layers' weights too.
  [[nodiscard]] std::vector<const Curve*> curves() const;

  [[nodiscard]] bool animates(const Object& object) const { return objects_.contains(&object); }

  /// Returns the model's `stored` placement as the layers change it at `time` seconds.
  [[nodiscard]] Placement placement_at(const Object& model, Placement stored, double time) const;

  /// Returns the slider's value in per cent.
  [[nodiscard]] double percent_at(const BlendChannel& slider, double time) const;

 private:
  /// Up to three numbers, each of which has a curve or a constant.
  struct CurveNode {
    DVec3 constants{0.0};
    std::array<std::optional<Curve>, 3> curves;
  };

  /// The values of the BlendMode property.
  enum class Blend { kAdditive, kOverride, kPassthrough };

  struct Layer {
    Blend blend = Blend::kOverride;
    CurveNode weight;  ///< In per cent.
    /// Whether rotations and scales are combined as wholes, and not number by number.
    bool composes_rotations = true;
    bool composes_scales = true;
  };

  /// One property's curves, each with the index of its layer, from the lowest up.
  using Contributions = std::vector<std::pair<std::size_t, CurveNode>>;

  static CurveNode read_node(File& file, const Object& node, std::span<const std::string> names,
                             const DVec3& fallback);
  static DVec3 value_at(const CurveNode& node, double time);
  void add_layer(File& file, const Object& layer, bool is_base);
  void add_curves(File& file, const Object& node, const Connection& target, bool is_slider);

  /// Returns the blend of all layers over the `stored` value of the property called `name`.
  [[nodiscard]] DVec3 blended(const Contributions& own, std::string_view name, DVec3 stored,
                              std::size_t rotation_order, double time) const;

  std::vector<Layer> layers_;
  std::map<const Object*, std::map<std::string_view, Contributions>> objects_;
};

}  // namespace clothbake::fbx
