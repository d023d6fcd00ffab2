#include "io/fbx/objects.h"

#include <algorithm>

#include "core/base/names.h"
#include "io/platform/text_encoding.h"

namespace clothbake::fbx {
namespace {

constexpr std::int64_t kOldestVersion = 7100;
constexpr std::size_t kFirstValue = 4;  ///< A property's name, two types and flags come before.

/// The binary form has "name\0\1Type", and the ASCII form "Type::name".
std::string object_name(ByteView stored, bool is_binary_form) {
  if (is_binary_form) return as_utf8(Bytes(stored.substr(0, stored.find(ByteView("\0\1", 2)))));
  if (stored.find("::") != ByteView::npos) stored.remove_prefix(stored.find("::") + 2);
  constexpr ByteView kQuote = "&quot;";
  Bytes name;
  for (std::size_t at = 0; (at = stored.find(kQuote)) != ByteView::npos;) {
    name.append(stored.substr(0, at)).push_back('"');
    stored.remove_prefix(at + kQuote.size());
  }
  return as_utf8(name.append(stored));
}

/// Returns the object's property, or else its template's; null if neither has it.
const Record* find_property(const Object& object, std::string_view name) {
  const std::vector<Record>& own = child(*object.record, "Properties70").children;
  const auto last = std::find_if(own.rbegin(), own.rend(),
                                 [&](const Record& each) { return field(each).bytes == name; });
  if (last != own.rend()) return &*last;
  if (object.defaults == nullptr) return nullptr;
  const auto found = object.defaults->find(name);
  return found == object.defaults->end() ? nullptr : found->second;
}

double finite_value(const Object& object, const Record& property, std::size_t index) {
  const double number = field(property, kFirstValue + index).number;
  if (std::abs(number) <= std::numeric_limits<float>::max()) return number;
  fail(Fault::kInput, "{} of {} is not a finite number; mend it and export again",
       in_quotes(field(property).bytes), in_quotes(object.name));
}

}  // namespace

std::vector<const Object*> parts_of(const Object& object, std::string_view type,
                                    std::string_view kind) {
  std::vector<const Object*> parts;
  for (const Connection& each : object.parts) {
    if (each.other->record->name == type && (kind.empty() || each.other->kind == kind)) {
      parts.push_back(each.other);
    }
  }
  return parts;
}

double number_property(const Object& object, std::string_view name, double fallback) {
  const Record* property = find_property(object, name);
  return property == nullptr ? fallback : finite_value(object, *property, 0);
}

std::int64_t whole_property(const Object& object, std::string_view name, std::int64_t fallback) {
  const Record* property = find_property(object, name);
  return property == nullptr ? fallback : field(*property, kFirstValue).whole;
}

ByteView text_property(const Object& object, std::string_view name) {
  const Record* property = find_property(object, name);
  return property == nullptr ? ByteView() : field(*property, kFirstValue).bytes;
}

DVec3 vector_property(const Object& object, std::string_view name, const DVec3& fallback) {
  const Record* property = find_property(object, name);
  if (property == nullptr) return fallback;
  return {finite_value(object, *property, 0), finite_value(object, *property, 1),
          finite_value(object, *property, 2)};
}

File::File(ByteView bytes)
    : bytes_(bytes),
      records_(parse_records(bytes)),
      settings_{.record = &child(records_, "GlobalSettings"), .name = "GlobalSettings"},
      root_{.record = &records_} {
  if (version() > 0 && version() < kOldestVersion) {
    fail(Fault::kInput, "it is an FBX of version {}; export it as FBX 2011 (7100) or later",
         version());
  }
  // An ASCII file cut off between two records still parses, so check that Connections is there.
  if (child(records_, "Connections").name.empty()) refuse_damage(bytes, bytes.size());
  read_templates();
  read_objects();
}

std::vector<double> File::numbers(const Object& object, std::string_view name) {
  return array_in<double>(child(*object.record, name), budget_);
}

std::vector<std::int64_t> File::wholes(const Object& object, std::string_view name) {
  return array_in<std::int64_t>(child(*object.record, name), budget_);
}

void File::read_templates() {
  for (const Record& type : child(records_, "Definitions").children) {
    for (const Record& each : child(child(type, "PropertyTemplate"), "Properties70").children) {
      templates_[field(type).bytes][field(each).bytes] = &each;
    }
  }
}

void File::read_objects() {
  std::map<std::int64_t, Object*> by_id{{0, &root_}};
  for (const Record& record : child(records_, "Objects").children) {
    const auto defaults = templates_.find(record.name);
    Object& object = objects_.emplace_back(
        Object{.record = &record,
               .name = object_name(field(record, 1).bytes, is_binary(bytes_)),

               .kind = field(record, 2).bytes,
               .defaults = defaults == templates_.end() ? nullptr : &defaults->second});
    by_id.emplace(field(record).whole, &object);
  }
  for (const Record& record : child(records_, "Connections").children) {
    const ByteView type = field(record).bytes;
    const auto part = by_id.find(field(record, 1).whole);
    const auto owner = by_id.find(field(record, 2).whole);
    if ((type != "OO" && type != "OP") || part == by_id.end() || owner == by_id.end()) continue;
    owner->second->parts.push_back({part->second, field(record, 3).bytes, &record});
    part->second->owners.push_back({owner->second, field(record, 3).bytes, &record});
  }
}

}  // namespace clothbake::fbx
