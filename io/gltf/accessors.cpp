#include "io/gltf/accessors.h"

#include <algorithm>

#include "io/gltf/components.h"

namespace clothbake::gltf {
namespace {

/// An accessor with no buffer view can claim any size, at no cost to the file.
constexpr std::size_t kMostNumbers = std::size_t{1} << 29U;

std::size_t component_size(int component_type) {
  return with_component(component_type, [](auto zero) { return sizeof(zero); });
}

std::vector<Index> to_indices(ByteView bytes, int component_type) {
  return with_component(component_type, [&]<class Number>(Number) -> std::vector<Index> {
    if constexpr (std::is_unsigned_v<Number>) {
      std::vector<Index> indices(bytes.size() / sizeof(Number));
      for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = number_at<Number>(bytes, i * sizeof(Number));
      }
      return indices;
    } else {
      fail(Fault::kInput, "indices must be unsigned integers; export the file again");
    }
  });
}

ByteView slice(const Document& document, int view, std::size_t offset, std::size_t length) {
  const ByteView bytes = at(document.views, view);
  if (offset + length > bytes.size()) {
    fail(Fault::kInput,
         "it ends at byte {} of bufferViews[{}], which has {}; export the file again",
         offset + length, view, bytes.size());
  }
  return bytes.substr(offset, length);
}

/// Where an accessor's data is. `locate` checks the bounds as it fills this in.
struct Storage {
  std::size_t stride = 0;
  ByteView dense;  ///< Empty if all elements are zero.
  std::vector<Index> sparse_indices;
  ByteView sparse_values;
};

Storage locate(const Document& document, const tinygltf::Accessor& accessor) {
  const std::size_t size = element_size(accessor);
  if (accessor.count * channel_count(accessor) > kMostNumbers) {
    fail(Fault::kInput, "its {} elements are past the limit of {} numbers", accessor.count,
         kMostNumbers);
  }
  Storage storage{.stride = size};
  if (accessor.bufferView >= 0 && accessor.count > 0) {
    const std::size_t stride = at(document.model.bufferViews, accessor.bufferView).byteStride;
    if (stride != 0 && stride < size) {
      fail(Fault::kInput, "its elements have {} bytes but a stride of {}; export the file again",
           size, stride);
    }
    storage.stride = std::max(stride, size);
    storage.dense = slice(document, accessor.bufferView, accessor.byteOffset,
                          (accessor.count - 1) * storage.stride + size);
  }
  if (!accessor.sparse.isSparse) return storage;

  const auto& indices = accessor.sparse.indices;
  const auto elements = static_cast<std::size_t>(accessor.sparse.count);
  const auto sparse_slice = [&](const auto& part, std::size_t each) {
    return slice(document, part.bufferView, static_cast<std::size_t>(part.byteOffset),
                 elements * each);
  };
  storage.sparse_indices = to_indices(sparse_slice(indices, component_size(indices.componentType)),
                                      indices.componentType);
  storage.sparse_values = sparse_slice(accessor.sparse.values, size);
  for (const Index index : storage.sparse_indices) {
    if (index < accessor.count) continue;
    fail(Fault::kInput, "its sparse index {} is past its {} elements; export the file again", index,
         accessor.count);
  }
  return storage;
}

const tinygltf::Accessor& with_channels(const Document& document, int index, std::size_t channels) {
  const tinygltf::Accessor& accessor = at(document.model.accessors, index);
  if (channel_count(accessor) != channels) {
    fail(Fault::kInput,
         "accessors[{}] has {} numbers to an element where {} are needed; export the file again",
         index, channel_count(accessor), channels);
  }
  return accessor;
}

}  // namespace

void check_accessors(const Document& document) {
  for (std::size_t index = 0; index < document.model.accessors.size(); ++index) {
    within(fmt::format("accessors[{}]", index),
           [&] { locate(document, document.model.accessors[index]); });
  }
}

std::size_t channel_count(const tinygltf::Accessor& accessor) {
  return static_cast<std::size_t>(
      tinygltf::GetNumComponentsInType(static_cast<unsigned>(accessor.type)));
}

std::size_t element_size(const tinygltf::Accessor& accessor) {
  const std::size_t size = component_size(accessor.componentType);
  const auto padded_columns = [&](std::size_t rows) { return rows * ((rows * size + 3) / 4 * 4); };
  if (accessor.type == TINYGLTF_TYPE_MAT2) return padded_columns(2);
  if (accessor.type == TINYGLTF_TYPE_MAT3) return padded_columns(3);
  return channel_count(accessor) * size;
}

Bytes read_elements(const Document& document, int accessor) {
  const tinygltf::Accessor& source = at(document.model.accessors, accessor);
  const Storage storage = locate(document, source);
  const std::size_t size = element_size(source);
  Bytes bytes(storage.stride == size ? storage.dense : ByteView());
  bytes.resize(source.count * size);
  for (std::size_t i = 0; storage.stride != size && i < source.count; ++i) {
    storage.dense.copy(&bytes[i * size], size, i * storage.stride);
  }
  for (std::size_t i = 0; i < storage.sparse_indices.size(); ++i) {
    storage.sparse_values.copy(&bytes[storage.sparse_indices[i] * size], size, i * size);
  }
  return bytes;
}

std::vector<float> read_floats(const Document& document, int accessor, std::size_t channels,
                               NonFinite non_finite) {
  const tinygltf::Accessor& source = with_channels(document, accessor, channels);
  const Bytes bytes = read_elements(document, accessor);
  std::vector<float> numbers(source.count * channels);
  with_component(source.componentType, [&]<class Number>(Number) {
    const bool is_scaled = source.normalized && std::is_integral_v<Number>;
    constexpr auto kLargest = static_cast<float>(std::numeric_limits<Number>::max());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const auto number = static_cast<float>(number_at<Number>(bytes, i * sizeof(Number)));
      numbers[i] = is_scaled ? std::max(number / kLargest, -1.0F) : number;
    }
  });
  if (non_finite == NonFinite::kKeep) return numbers;
  const auto bad = std::ranges::find_if(numbers, [](float each) { return !std::isfinite(each); });
  if (bad != numbers.end()) {
    fail(Fault::kInput,
         "element {} of accessors[{}] is not a finite number; mend it and export again",
         static_cast<std::size_t>(bad - numbers.begin()) / channels, accessor);
  }
  return numbers;
}

std::vector<Index> read_indices(const Document& document, int accessor) {
  const int component_type = with_channels(document, accessor, 1).componentType;
  return within(fmt::format("accessors[{}]", accessor),
                [&] { return to_indices(read_elements(document, accessor), component_type); });
}

}  // namespace clothbake::gltf
