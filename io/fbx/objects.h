// The object graph of an FBX file, built on the record tree of records.h: objects, their properties
// and the connections between them.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "core/base/vectors.h"
#include "io/fbx/records.h"

namespace clothbake::fbx {

struct Object;

/// A link between two objects, as seen from one end.
struct Connection {
  const Object* other;
  /// The owner's property that the link targets; empty if it targets the whole object.
  std::string_view property;
  const Record* record;
};

using Properties = std::map<std::string_view, const Record*>;

/// An entry of the file's Objects section.
struct Object {
  /// The object's record, whose name is the object's type, such as Model or Deformer.
  const Record* record = nullptr;
  std::string name;
  std::string_view kind;  ///< The subtype, such as LimbNode or Cluster.
  /// The file's property template for the object's type; null if there is none.
  const Properties* defaults = nullptr;
  std::vector<Connection> parts;   ///< The objects connected to this one, in the file's order.
  std::vector<Connection> owners;  ///< The objects that this one is connected to.
};

/// Returns the objects connected to `object` that are of `type` and, if it is given, of `kind`.
std::vector<const Object*> parts_of(const Object& object, std::string_view type,
                                    std::string_view kind = {});

/// These return a property's value, or `fallback` if neither the object nor its template has it.
double number_property(const Object& object, std::string_view name, double fallback);
std::int64_t whole_property(const Object& object, std::string_view name, std::int64_t fallback);
DVec3 vector_property(const Object& object, std::string_view name, const DVec3& fallback);
ByteView text_property(const Object& object, std::string_view name);  ///< Its fallback is empty.

/// A parsed FBX file of version 7. The bytes that it was parsed from must outlive it.
class File {
 public:
  explicit File(ByteView bytes);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() = default;

  [[nodiscard]] ByteView bytes() const { return bytes_; }
  [[nodiscard]] const Record& header() const { return child(records_, "FBXHeaderExtension"); }
  [[nodiscard]] std::int64_t version() const { return field(child(header(), "FBXVersion")).whole; }
  [[nodiscard]] const Object& settings() const { return settings_; }

  /// Returns the object that the top-level models are connected to.
  [[nodiscard]] const Object& root() const { return root_; }
  [[nodiscard]] const std::deque<Object>& objects() const { return objects_; }

  Budget& budget() { return budget_; }

  /// These decode the array in the child `name` of an object's record, and charge it to the budget.
  std::vector<double> numbers(const Object& object, std::string_view name);
  std::vector<std::int64_t> wholes(const Object& object, std::string_view name);

 private:
  void read_templates();
  void read_objects();

  ByteView bytes_;
  Record records_;
  std::map<std::string_view, Properties> templates_;
  Object settings_;
  Object root_;
  std::deque<Object> objects_;
  Budget budget_;
};

}  // namespace clothbake::fbx
