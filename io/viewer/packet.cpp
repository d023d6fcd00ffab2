#include "io/viewer/packet.h"

#include "core/base/error.h"

namespace clothbake {
namespace {

constexpr std::size_t kPacketAlignment = 4;

void pad_packet(Bytes& bytes) {
  bytes.append((kPacketAlignment - bytes.size() % kPacketAlignment) % kPacketAlignment, ' ');
}

void require_in_packet(std::size_t offset, std::size_t size, ByteView bytes) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    fail(Fault::kUsage, "the request is cut off");
  }
}

}  // namespace

Json PacketWriter::add_bytes(const char* type, ByteView bytes) {
  Json reference{{"$array", type}, {"offset", arrays_.size()}, {"bytes", bytes.size()}};
  pad_packet(arrays_.append(bytes));
  return reference;
}

Bytes PacketWriter::finish(const Json& json) const {
  Bytes text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  pad_packet(text);
  return Bytes(bytes_of(std::array{static_cast<std::uint32_t>(text.size())}))
      .append(text)
      .append(arrays_);
}

PacketReader::PacketReader(ByteView bytes) {
  constexpr std::size_t kStart = sizeof(std::uint32_t);
  require_in_packet(0, kStart, bytes);
  const auto size = number_at<std::uint32_t>(bytes, 0);
  require_in_packet(kStart, size, bytes);
  json_ = parse_json(bytes.substr(kStart, size));
  arrays_ = bytes.substr(kStart + size);
}

std::vector<float> PacketReader::floats(const Json& reference) const {
  const std::size_t offset = reference.at("offset");
  const std::size_t size = reference.at("bytes");
  require_in_packet(offset, size, arrays_);
  std::vector<float> values(size / sizeof(float));
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = number_at<float>(arrays_, offset + i * sizeof(float));
  }
  return values;
}

}  // namespace clothbake
