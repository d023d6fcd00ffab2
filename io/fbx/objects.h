// The objects of an FBX file, with their properties and the connections between them.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "core/base/vectors.h"
#include "io/fbx/records.h"

namespace clothbake::fbx {

struct Object;

struct Connection {
  const Object* other;
  std::string_view property;  ///< Of the object that is connected to; empty for the whole of it.
  const Record* record;
};

using Properties = std::map<std::string_view, const Record*>;

struct Object {
  const Record* record = nullptr;  ///< Its name is the object's type, such as Model or Deformer.
  std::string name;
  std::string_view kind;                 ///< Such as LimbNode or Cluster.
  const Properties* defaults = nullptr;  ///< The file's template for its type.
  std::vector<Connection> parts;         ///< What is connected to it, in the file's order.
  std::vector<Connection> owners;        ///< What it is connected to.
};

/// The parts of `type` and, if it is given, of `kind`.
std::vector<const Object*> parts_of(const Object& object, std::string_view type,
                                    std::string_view kind = {});

/// A property's value, or `fallback` where neither the object nor its template has one.
double number_property(const Object& object, std::string_view name, double fallback);
std::int64_t whole_property(const Object& object, std::string_view name, std::int64_t fallback);
DVec3 vector_property(const Object& object, std::string_view name, const DVec3& fallback);

/// An FBX file of version 7, parsed. Its bytes must outlive it.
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

  /// What the top-level models are connected to.
  [[nodiscard]] const Object& root() const { return root_; }
  [[nodiscard]] const std::deque<Object>& objects() const { return objects_; }

  Budget& budget() { return budget_; }

  /// The arrays in the child `name` of an object's record.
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
