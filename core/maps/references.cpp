#include "core/maps/references.h"

#include <algorithm>
#include <vector>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

constexpr std::size_t kLongestChain = 200;

/// The maps that are written within `map`.
std::span<const MapSpec> parts_of(const MapSpec& map) {
  if (const auto* distance = std::get_if<DistanceSource>(&map.source)) {
    return {distance->from.get(), 1};
  }
  if (const auto* combined = std::get_if<CombinedSource>(&map.source)) return combined->maps;
  return {};
}

class Checker {
 public:
  explicit Checker(const NamedMaps& named) : named_(named) {}

  /// Returns the length of the longest chain of maps that `map` is made from.
  std::size_t check(const MapSpec& map) {
    std::size_t depth = 0;
    for (const MapSpec& part : parts_of(map)) depth = std::max(depth, check(part));
    if (const auto* other = std::get_if<NamedSource>(&map.source)) {
      depth = check(other->name, map.place);
    }
    return depth + 1;
  }

  std::size_t check(const std::string& name, const std::string& place) {
    const auto map = named_.find(name);
    if (map == named_.end()) {
      std::vector<std::string> names;
      for (const auto& [each, unused] : named_) names.push_back(each);
      fail(Fault::kUsage, "{}: no map named {}; {}", place, in_quotes(name),
           suggestion(name, names));
    }
    if (const auto start = std::ranges::find(path_, name); start != path_.end()) {
      std::string cycle;
      for (auto step = start; step != path_.end(); ++step) cycle += in_quotes(*step) + " -> ";
      fail(Fault::kUsage, "{}: maps are made from each other in a cycle: {}{}", place, cycle,
           in_quotes(name));
    }
    if (!depths_.contains(name) && path_.size() <= kLongestChain) {
      path_.push_back(name);
      depths_[name] = check(map->second);
      path_.pop_back();
    }
    if (path_.size() + depths_[name] > kLongestChain) {
      fail(Fault::kUsage, "{}: maps are made from each other more than {} deep", place,
           kLongestChain);
    }
    return depths_[name];
  }

 private:
  const NamedMaps& named_;
  std::vector<std::string> path_;
  std::map<std::string, std::size_t> depths_;
};

}  // namespace

void check_references(const NamedMaps& named, std::span<const MapSpec* const> others) {
  Checker checker(named);
  for (const auto& [name, map] : named) checker.check(name, map.place);
  for (const MapSpec* map : others) checker.check(*map);
}

std::vector<const MapSpec*> ingredients(const MapSpec& map, const NamedMaps& named) {
  std::vector<const MapSpec*> found{&map};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const MapSpec& part : parts_of(*found[i])) found.push_back(&part);
    const auto* other = std::get_if<NamedSource>(&found[i]->source);
    if (other != nullptr && std::ranges::count(found, &named.at(other->name)) == 0) {
      found.push_back(&named.at(other->name));
    }
  }
  return found;
}

}  // namespace clothbake
