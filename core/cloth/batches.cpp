#include "core/cloth/batches.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace clothbake {
namespace {

std::span<const Index> corners(const Quad& quad) {
  return std::span(quad).first(is_lone_triangle(quad) ? 3 : 4);
}

/// One value for each point in the range that some quads use.
template <class Value>
class PointValues {
 public:
  explicit PointValues(std::span<const Quad> quads) {
    Index last = 0;
    for (const Quad& quad : quads) {
      first_ = std::min(first_, std::ranges::min(corners(quad)));
      last = std::max(last, std::ranges::max(corners(quad)));
    }
    values_.resize(quads.empty() ? 0 : last - first_ + 1);
  }

  Value& operator[](Index point) { return values_[point - first_]; }

 private:
  Index first_ = kNoIndex;
  std::vector<Value> values_;
};

/// Orders the quads by a greedy graph colouring, so that long runs of them share no corner.
std::vector<Index> order_by_colour(std::span<const Quad> quads) {
  PointValues<std::uint64_t> colours_at(quads);
  std::vector<int> colour_of;
  for (const Quad& quad : quads) {
    std::uint64_t taken = 0;
    for (const Index corner : corners(quad)) taken |= colours_at[corner];
    const int colour = std::min(std::countr_one(taken), 63);
    for (const Index corner : corners(quad)) colours_at[corner] |= std::uint64_t{1} << colour;
    colour_of.push_back(colour);
  }
  std::vector<Index> order(quads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index quad) { return colour_of[quad]; });
  return order;
}

}  // namespace

std::vector<std::vector<Index>> make_batches(std::span<const Quad> quads) {
  std::vector<std::vector<Index>> batches;
  PointValues<std::size_t> free_from(quads);  // The batch after the last that used the point.
  std::size_t first_open = 0;
  const auto is_full = [&](std::size_t batch) {
    return batch < batches.size() && batches[batch].size() == kBatchSize;
  };
  for (const Index quad : order_by_colour(quads)) {
    while (is_full(first_open)) ++first_open;
    std::size_t batch = first_open;
    for (const Index corner : corners(quads[quad])) batch = std::max(batch, free_from[corner]);
    while (is_full(batch)) ++batch;
    if (batch == batches.size()) batches.emplace_back();
    batches[batch].push_back(quad);
    for (const Index corner : corners(quads[quad])) free_from[corner] = batch + 1;
  }
  return batches;
}

}  // namespace clothbake
