#include "io/fbx/geometry.h"

#include "io/platform/text_encoding.h"

namespace clothbake::fbx {

const Object* geometry_of(const Object& model) {
  const std::vector<const Object*> found = parts_of(model, "Geometry", "Mesh");
  return found.empty() ? nullptr : found.front();
}

std::vector<const Record*> layer_elements(const Object& object, std::string_view name) {
  constexpr std::size_t kMostSets = 8;
  std::map<std::int64_t, const Record*> by_number;
  for (const Record& each : object.record->children) {
    if (each.name == name) by_number.emplace(field(each).whole, &each);
  }
  std::vector<const Record*> elements;
  for (const auto& [number, element] : by_number) {
    if (elements.size() < kMostSets) elements.push_back(element);
  }
  return elements;
}

Geometry read_geometry(File& file, const Object& geometry) {
  const Record& record = *geometry.record;
  require_at_most(field(child(record, "Vertices")).count / 3, kMostVertices, "control points");
  require_at_most(field(child(record, "PolygonVertexIndex")).count, kMostVertices, "corners");
  Geometry result{.points = read_vectors(file, geometry, "Vertices")};

  const Record& layer = child(record, "LayerElementMaterial");
  std::vector<std::int64_t> slots =
      array_in<std::int64_t>(child(layer, "Materials"), file.budget());
  if (slots.empty() || field(child(layer, "MappingInformationType")).bytes == "AllSame") {
    slots.resize(1);
  }
  std::size_t polygon = 0;
  for (const std::int64_t index : file.wholes(geometry, "PolygonVertexIndex")) {
    // A polygon's last corner has its bits flipped.
    const std::int64_t point = index < 0 ? ~index : index;
    if (point >= std::ssize(result.points)) {
      fail(Fault::kInput, "polygon {} uses point {}, but there are {}; export the file again",
           polygon, point, result.points.size());
    }
    result.corner_points.push_back(static_cast<Index>(point));
    result.corner_slots.push_back(static_cast<Index>(slots[std::min(polygon, slots.size() - 1)]));
    if (polygon == result.polygon_sizes.size()) result.polygon_sizes.push_back(0);
    ++result.polygon_sizes.back();
    if (index < 0) ++polygon;
  }
  for (const Record* each : layer_elements(geometry, "LayerElementColor")) {
    result.colours.emplace(result.colours.size(),
                           as_utf8(Bytes(field(child(*each, "Name")).bytes)));
  }
  return result;
}

std::vector<Vec3> read_vectors(File& file, const Object& object, std::string_view name) {
  const std::vector<double> numbers = file.numbers(object, name);
  std::vector<Vec3> vectors(numbers.size() / 3);
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    vectors[i] = DVec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
  }
  return vectors;
}

}  // namespace clothbake::fbx
