#include "io/bvh/read.h"

#include "core/base/names.h"
#include "core/base/numbers.h"
#include "core/base/rotations.h"
#include "core/scene/channels.h"
#include "core/scene/tree.h"
#include "io/files/size_limits.h"
#include "io/files/text_lines.h"
#include "io/platform/text_encoding.h"

namespace clothbake::bvh {
namespace {

/// A capture is sampled faster than anyone shows it. Above this rate, it is baked at the default.
constexpr double kFastestShownRate = 60.5;

/// One column of the motion: a position along an axis, or a rotation about it in degrees.
struct Column {
  bool is_rotation = false;
  int axis = 0;
};

class Parser {
 public:
  explicit Parser(ByteView text) : lines_(text) {}

  Scene parse(const std::string& name) {
    expect("hierarchy");
    while (!accept("motion")) read_statement();
    if (!open_.empty() || scene_.nodes.empty()) {
      lines_.refuse("the motion begins before the skeleton is whole; export the file again");
    }
    expect("frames:");
    const double frames = take_number();
    if (frames < 1 || frames > 1e9) {
      lines_.refuse("it has {:g} frames; export the file again", frames);
    }
    expect("frame");
    expect("time:");
    const double step = take_number();
    if (step < 1e-5 || step > 1e3) {
      lines_.refuse("a frame cannot last {:g} s; correct the time", step);
    }
    read_rows(static_cast<std::size_t>(frames));
    scene_.shown_nodes = scene_.parents_first;
    scene_.clips.push_back(make_clip(name, static_cast<std::size_t>(frames), step));
    return std::move(scene_);
  }

 private:
  std::string_view peek() {
    if (word_ == lines_.words().size()) {
      if (!lines_.next()) lines_.refuse("the file is cut off here; copy or export it again");
      word_ = 0;
    }
    return lines_.words()[word_];
  }

  bool accept(std::string_view keyword) {
    if (lower_case(peek()) != keyword) return false;
    ++word_;
    return true;
  }

  void expect(std::string_view keyword) {
    if (accept(keyword)) return;
    lines_.refuse("it has {} where a BVH has {}; export the file again", quoted_word(peek()),
                  in_quotes(keyword));
  }

  double take_number() {
    peek();
    return lines_.number(word_++);
  }

  /// A name may have spaces in it, and runs to the end of its line or to the opening brace.
  std::string take_name() {
    std::string name;
    for (; word_ < lines_.words().size() && lines_.words()[word_] != "{"; ++word_) {
      name.append(name.empty() ? "" : " ").append(lines_.words()[word_]);
    }
    return name.empty() ? fmt::format("node_{}", scene_.nodes.size()) : as_utf8(name);
  }

  void open_joint(std::string name) {
    require_at_most(scene_.nodes.size() + 1, kMostJoints, "or more joints");
    require_at_most(open_.size() + 1, kDeepestTree, "or more levels of joints");
    expect("{");
    open_.push_back(add_node(
        scene_, {.name = std::move(name), .parent = open_.empty() ? kNoIndex : open_.back()}));
    columns_.emplace_back();
  }

  void read_statement() {
    if (open_.empty()) {
      expect("root");
      open_joint(take_name());
    } else if (accept("joint")) {
      open_joint(take_name());
    } else if (accept("end")) {
      take_name();
      open_joint(scene_.nodes[open_.back()].name + "_end");
    } else if (accept("offset")) {
      DVec3& offset = scene_.nodes[open_.back()].transform.translation;
      for (int axis = 0; axis < 3; ++axis) offset[axis] = take_number();
    } else if (accept("channels")) {
      read_columns();
    } else {
      expect("}");
      open_.pop_back();
    }
  }

  void read_columns() {
    const double count = take_number();
    std::vector<Column>& columns = columns_[open_.back()];
    if (!columns.empty() || open_.back() + 1 != scene_.nodes.size() || count < 0 || count > 6) {
      lines_.refuse("a joint has one list of up to 6 channels, before its children");
    }
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const std::string name = lower_case(peek());
      const std::string_view kind = std::string_view(name).substr(1);
      if (name[0] < 'x' || name[0] > 'z' || (kind != "position" && kind != "rotation")) {
        lines_.refuse("{} is not a channel such as Xposition or Zrotation", quoted_word(peek()));
      }
      columns.push_back({kind == "rotation", name[0] - 'x'});
      ++word_;
    }
    width_ += columns.size();
  }

  void read_rows(std::size_t frames) {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      if (!lines_.next()) {
        lines_.refuse("the file is cut off after {} of its {} frames; copy or export it again",
                      frame, frames);
      }
      if (lines_.words().size() != width_) {
        lines_.refuse("the frame has {} values for {} channels; copy or export the file again",
                      lines_.words().size(), width_);
      }
      for (std::size_t i = 0; i < width_; ++i) values_.push_back(to_float(lines_.number(i)));
    }
  }

  /// A position takes the place of the joint's offset. Rotations apply from the last to the first.
  [[nodiscard]] Transform transform_of(Index node, std::size_t first_value) const {
    Transform transform = scene_.nodes[node].transform;
    Rotation rotation = kNoRotation;
    for (const auto& [is_rotation, axis] : columns_[node]) {
      const double value = values_[first_value++];
      if (is_rotation) rotation *= axis_rotation(axis, value);
      if (!is_rotation) transform.translation[axis] = value;
    }
    transform.rotation = to_vector(rotation);
    return transform;
  }

  [[nodiscard]] Clip make_clip(const std::string& name, std::size_t frames, double step) const {
    // The time of a frame is printed with few digits, as in 0.0333.
    const double whole_rate = std::round(1 / step);
    const double rate = std::abs(whole_rate * step - 1) < 5e-4 || whole_rate > kFastestShownRate
                            ? whole_rate
                            : 1 / step;
    std::vector<double> times(frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      times[frame] = static_cast<double>(frame) / rate;
    }
    Clip clip{.name = name, .duration = times.back()};
    if (rate < kFastestShownRate) clip.fps = rate;
    std::vector<Transform> transforms(frames);
    std::size_t column = 0;
    for (Index node = 0; node < scene_.nodes.size(); column += columns_[node++].size()) {
      if (columns_[node].empty()) continue;
      for (std::size_t frame = 0; frame < frames; ++frame) {
        transforms[frame] = transform_of(node, frame * width_ + column);
      }
      add_transform_channels(scene_, node, times, transforms, clip);
    }
    clip.motion_start = end_of_calibration(clip, times);
    return clip;
  }

  TextLines lines_;
  std::size_t word_ = 0;  ///< The next one on the current line.
  Scene scene_;
  std::vector<Index> open_;  ///< The joints whose braces are open, outermost first.
  std::vector<std::vector<Column>> columns_;  ///< For each node.
  std::size_t width_ = 0;                     ///< The number of values in a frame.
  std::vector<float> values_;
};

}  // namespace

bool is_bvh(ByteView bytes) {
  TextLines lines(without_byte_order_mark(bytes).substr(0, 256));
  return lines.next() && lower_case(lines.words()[0]) == "hierarchy";
}

Scene read(ByteView text, const std::string& name) {
  return Parser(without_byte_order_mark(text)).parse(name);
}

}  // namespace clothbake::bvh
