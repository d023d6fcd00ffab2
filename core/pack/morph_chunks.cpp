#include "core/pack/morph_chunks.h"

#include <algorithm>

namespace clothbake {

std::vector<std::vector<Index>> split_into_chunks(std::span<const FrameRef> frame_refs,
                                                  std::span<const Index> keys, std::size_t most) {
  std::vector<std::vector<Index>> copies(1);
  const auto take_of = [&](Index key) { return frame_refs[key].take; };
  while (!keys.empty()) {
    const std::span<const Index> own(keys.begin(),
                                     std::ranges::upper_bound(keys, take_of(keys[0]), {}, take_of));
    const std::size_t room = most - copies.back().size();
    if (own.size() > room && (own.size() <= most || room < 2)) copies.emplace_back();
    for (const Index key : own) {
      if (copies.back().size() == most) copies.push_back({copies.back().back()});
      copies.back().push_back(key);
    }
    keys = keys.subspan(own.size());
  }
  return copies;
}

}  // namespace clothbake
