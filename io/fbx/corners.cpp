#include "io/fbx/corners.h"

#include "core/base/cancellation.h"
#include "core/geometry/triangulate.h"
#include "core/maps/painted.h"

namespace clothbake::fbx {
namespace {

/// Returns for each corner its place in a list with this `mapping`; none if that is unknown.
std::vector<Index> mapped_places(ByteView mapping, const Geometry& geometry) {
  if (mapping == "ByVertex" || mapping == "ByVertice" || mapping == "ByControlPoint") {
    return geometry.corner_points;
  }
  std::vector<Index> places;
  if (mapping != "ByPolygonVertex" && mapping != "ByPolygon" && mapping != "AllSame") return places;
  for (Index polygon = 0; polygon < geometry.polygon_sizes.size(); ++polygon) {
    for (Index i = 0; i < geometry.polygon_sizes[polygon]; ++i) {
      const Index shared = mapping == "ByPolygon" ? polygon : 0;
      places.push_back(mapping == "ByPolygonVertex" ? static_cast<Index>(places.size()) : shared);
    }
  }
  return places;
}

class ElementReader {
 public:
  ElementReader(const Object& object, const Geometry& geometry, Budget& budget)
      : object_(object), geometry_(geometry), budget_(budget) {}

  /// Returns the first element of a `kind` of direction, such as "Normal"; empty if there is none.
  std::vector<float> directions(const std::string& kind) {
    const std::vector<const Record*> elements = layer_elements(object_, "LayerElement" + kind);
    if (elements.empty()) return {};
    const std::string list = child(*elements[0], kind + "s").name.empty() ? kind : kind + "s";
    return at_corners(*elements[0], list, list + "Index", 3);
  }

  /// Returns `channels` numbers for each corner, or none.
  std::vector<float> at_corners(const Record& element, std::string_view list,
                                std::string_view index_list, std::size_t channels) {
    const std::vector<double> numbers =
        array_in<double>(child(element, list), budget_, NonFinite::kKeep);
    const std::vector<Index> places =
        mapped_places(field(child(element, "MappingInformationType")).bytes, geometry_);
    if (numbers.size() < channels) return {};
    std::vector<std::int64_t> indices;
    if (field(child(element, "ReferenceInformationType")).bytes != "Direct") {
      indices = array_in<std::int64_t>(child(element, index_list), budget_, NonFinite::kKeep);
    }
    budget_.spend(places.size(), channels * sizeof(float));
    std::vector<float> values(places.size() * channels, 0.0F);
    for (std::size_t corner = 0; corner < places.size(); ++corner) {
      std::size_t place = places[corner];
      if (!indices.empty()) {
        place = place < indices.size() ? static_cast<std::size_t>(indices[place]) : kNoIndex;
      }
      for (std::size_t i = 0; i < channels && place < numbers.size() / channels; ++i) {
        values[corner * channels + i] = static_cast<float>(numbers[place * channels + i]);
      }
    }
    return values;
  }

 private:
  const Object& object_;
  const Geometry& geometry_;
  Budget& budget_;
};

std::vector<Triangle> corner_triangles(const Geometry& geometry) {
  std::vector<Triangle> triangles;
  std::vector<Vec3> outline;
  Index first = 0;
  for (const Index size : geometry.polygon_sizes) {
    outline.clear();
    for (Index i = 0; i < size; ++i) {
      outline.push_back(geometry.points[geometry.corner_points[first + i]]);
    }
    if (size > 4) throw_if_cancelled();
    for (const auto& [a, b, c] : triangulate(outline)) {
      triangles.push_back({first + a, first + b, first + c});
    }
    first += size;
  }
  return triangles;
}

/// Returns each tangent with the sign that gives its binormal.
std::vector<float> signed_tangents(std::span<const float> normals, std::span<const float> tangents,
                                   std::span<const float> binormals) {
  std::vector<float> values;
  for (std::size_t i = 0; i < normals.size(); i += 3) {
    const auto at = [i](std::span<const float> list) {
      return Vec3(list[i], list[i + 1], list[i + 2]);
    };
    const Vec3 tangent = at(tangents);
    const float sign = glm::dot(glm::cross(at(normals), tangent), at(binormals)) < 0 ? -1.0F : 1.0F;
    values.insert(values.end(), {tangent.x, tangent.y, tangent.z, sign});
  }
  return values;
}

}  // namespace

Corners read_corners(const Object& object, const Geometry& geometry, Budget& budget) {
  Corners corners{corner_triangles(geometry)};
  ElementReader reader(object, geometry, budget);
  const auto add = [&](std::string name, std::size_t channels, std::vector<float> values) {
    if (!values.empty()) {
      corners.attributes.push_back({std::move(name), channels, std::move(values)});
    }
  };
  for (std::size_t set = 0; const Record* element : layer_elements(object, "LayerElementColor")) {
    // glTF allows no gap among the sets, so an unreadable one ends them.
    if (set != corners.attributes.size()) break;
    add(colour_name(set++), 4, reader.at_corners(*element, "Colors", "ColorIndex", 4));
  }
  const std::vector<float> normals = reader.directions("Normal");
  const std::vector<float> tangents = reader.directions("Tangent");
  const std::vector<float> binormals = reader.directions("Binormal");
  add("NORMAL", 3, normals);
  if (!tangents.empty() && !binormals.empty()) {
    add("TANGENT", 4, signed_tangents(normals, tangents, binormals));
  }
  const std::size_t first_uv = corners.attributes.size();
  for (const Record* element : layer_elements(object, "LayerElementUV")) {
    std::vector<float> uvs = reader.at_corners(*element, "UV", "UVIndex", 2);
    for (std::size_t i = 1; i < uvs.size(); i += 2) uvs[i] = 1 - uvs[i];
    add(uv_name(corners.attributes.size() - first_uv), 2, std::move(uvs));
  }
  return corners;
}

std::vector<ByteView> uv_set_names(const Object& object) {
  std::vector<ByteView> names;
  for (const Record* element : layer_elements(object, "LayerElementUV")) {
    names.push_back(field(child(*element, "Name")).bytes);
  }
  return names;
}

}  // namespace clothbake::fbx
