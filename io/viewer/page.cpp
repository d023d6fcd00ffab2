#include "io/viewer/page.h"

#include <absl/strings/escaping.h>
#include <zlib.h>

#include "core/scene/levels.h"
#include "io/viewer/mesh_packets.h"
#include "io/viewer/page_files.h"
#include "io/viewer/playback_sink.h"

namespace clothbake {
namespace {

/// The bytes that a page's frames may take before they are rounded and compressed.
constexpr std::size_t kMostPageFrameBytes = 150'000'000;

constexpr std::string_view kPageHtml = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self' data:; img-src data:">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>clothbake</title>
<style>{}</style>
</head>
<body>
<script id="clips" type="text/plain">{}</script>
<script>{}</script>
</body>
</html>
)";

PageFiles required_page_files() {
  const PageFiles files = page_files();
  if (files.script != nullptr) return files;
  fail(Fault::kUsage,
       "this clothbake has no editor and no viewer; build it with -DCLOTHBAKE_EDITOR=ON");
}

Bytes deflated(ByteView bytes) {
  uLongf size = compressBound(bytes.size());
  Bytes packed(size, '\0');
  if (compress(unsigned_data(packed), &size, unsigned_data(bytes), bytes.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

class PageSink : public FileSink {
 public:
  PageSink(const ExportContext& context, Warnings& warnings)
      : file_(context.path),
        json_(materials_json(context.source, packet_, warnings)),
        frames_(context.scene, finest_levels(context.scene, context.nodes), context.cloth_nodes,
                kMostPageFrameBytes / context.takes.size()) {
    required_page_files();
    json_["title"] = context.source.files.front().filename().string();
  }

  [[nodiscard]] Detail detail() const override { return frames_.detail(); }
  [[nodiscard]] bool reads(Index node) const override { return frames_.reads(node); }

  void begin_take(const Take& take) override {
    frames_.begin_take(take);
    frames_left_ = written_frames(take);
  }

  void write(const Frame& frame) override {
    frames_.write(frame);
    if (--frames_left_ > 0) return;
    json_["clips"].push_back(frames_.take_json(PlaybackSink::Precision::kRounded, packet_));
  }

  std::vector<OutputFile> finish() override {
    file_.write(page_html(packet_.finish(json_)));
    return closed(std::move(file_));
  }

 private:
  OutputFile file_;
  PacketWriter packet_;
  Json json_;
  PlaybackSink frames_;
  std::size_t frames_left_ = 0;
};

}  // namespace

std::string page_html(ByteView packet) {
  const auto [style, script] = required_page_files();
  return fmt::format(kPageHtml, style, packet.empty() ? "" : absl::Base64Escape(deflated(packet)),
                     script);
}

std::unique_ptr<FileSink> make_page_sink(const ExportContext& context, Warnings& warnings) {
  return std::make_unique<PageSink>(context, warnings);
}

}  // namespace clothbake
