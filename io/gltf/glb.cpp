#include "io/gltf/glb.h"

#include <array>
#include <cstdint>

#include "core/base/error.h"

namespace clothbake::gltf {
namespace {

using Word = std::uint32_t;

constexpr Word kMagic = 0x4654'6C67;        // "glTF"
constexpr Word kJsonChunk = 0x4E4F'534A;    // "JSON"
constexpr Word kBinaryChunk = 0x004E'4942;  // "BIN"
constexpr Word kVersion = 2;
constexpr std::size_t kHeaderSize = 12;
constexpr std::size_t kChunkHeaderSize = 8;

void require_length(ByteView file, std::size_t length) {
  if (file.size() >= length) return;
  fail(Fault::kInput, "the file is cut off: it has {} bytes and needs {}; copy or export it again",
       file.size(), length);
}

}  // namespace

Chunks split_glb(ByteView file) {
  require_length(file, kHeaderSize + kChunkHeaderSize);
  if (const auto version = number_at<Word>(file, 4); version != kVersion) {
    fail(Fault::kInput, "it is a GLB of version {}; export it as glTF 2.0", version);
  }
  const std::size_t length = number_at<Word>(file, 8);
  require_length(file, length);

  Chunks chunks;
  for (std::size_t at = kHeaderSize; at + kChunkHeaderSize <= length && !chunks.binary;) {
    const std::size_t size = number_at<Word>(file, at);
    const auto type = number_at<Word>(file, at + 4);
    at += kChunkHeaderSize;
    require_length(file, at + size);
    if (type == kJsonChunk && chunks.json.empty()) chunks.json = file.substr(at, size);
    if (type == kBinaryChunk) chunks.binary = file.substr(at, size);
    at += size;
  }
  if (chunks.json.empty()) fail(Fault::kInput, "the GLB has no JSON chunk; export it again");
  return chunks;
}

void require_glb_size(const Path& path, std::size_t size) {
  if (size <= kLargestGlb) return;
  fail(Fault::kOutput,
       "cannot write {}: a GLB holds at most 4 GiB; use --tolerance or --keep-skin, bake fewer "
       "clips, frames or nodes, or write .gltf or .pc2",
       path.string());
}

void write_glb(OutputFile& json, OutputFile& binary, OutputFile& file) {
  json.write(Bytes((4 - json.size() % 4) % 4, ' '));
  const std::size_t length = kHeaderSize + 2 * kChunkHeaderSize + json.size() + binary.size();
  require_glb_size(file.path(), length);
  file.write(bytes_of(std::array{kMagic, kVersion, static_cast<Word>(length)}));
  file.write(bytes_of(std::array{static_cast<Word>(json.size()), kJsonChunk}));
  file.write_from(json);
  file.write(bytes_of(std::array{static_cast<Word>(binary.size()), kBinaryChunk}));
  file.write_from(binary);
}

}  // namespace clothbake::gltf
