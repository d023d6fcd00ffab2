#include "io/obj/parse.h"

#include <absl/strings/str_split.h>

#include <map>

#include "core/base/numbers.h"
#include "io/files/size_limits.h"
#include "io/files/text_lines.h"
#include "io/platform/text_encoding.h"

namespace clothbake::obj {
namespace {

class Parser {
 public:
  explicit Parser(ByteView text) : lines_(text) { file_.objects.emplace_back(); }

  File parse() {
    while (lines_.next()) read_statement(lines_.words()[0]);
    for (std::size_t list = 0; list < furthest_.size(); ++list) {
      const auto [index, line] = furthest_[list];
      if (index <= list_size(list)) continue;
      fail(Fault::kInput, "line {}: a face names {} {}, but the file has {}; export it again", line,
           kListNames[list], index, list_size(list));
    }
    if (!file_.colours.empty()) file_.colours.resize(file_.points.size(), Vec3(1));
    return std::move(file_);
  }

 private:
  static constexpr std::array kListNames{"vertex", "UV", "normal"};

  [[nodiscard]] std::size_t list_size(std::size_t list) const {
    return std::array{file_.points.size(), file_.uvs.size(), file_.normals.size()}[list];
  }

  [[nodiscard]] Vec3 vector_at(std::size_t word) const {
    return DVec3{lines_.number(word), lines_.number(word + 1), lines_.number(word + 2)};
  }

  void read_statement(std::string_view keyword) {
    const auto is_plain = [](char each) { return each == '_' || std::isalnum(each & 0xFF) != 0; };
    if (keyword == "v") {
      read_point();
    } else if (keyword == "vt") {
      file_.uvs.emplace_back(lines_.number(1), lines_.words().size() > 2 ? lines_.number(2) : 0, 0);
    } else if (keyword == "vn") {
      // Exporters write "nan" for the normal of a face with no area. It is computed anew.
      const bool is_nan = lines_.name_from(1).find_first_of("nN#") != std::string::npos;
      file_.normals.push_back(is_nan ? Vec3(0) : vector_at(1));
    } else if (keyword == "f") {
      read_face();
    } else if (keyword == "o") {
      require_at_most(file_.objects.size(), kMostNodes, "or more objects");
      file_.objects.push_back({lines_.name_from(1), static_cast<Index>(file_.points.size())});
    } else if (keyword == "usemtl") {
      const auto [entry, is_new] = materials_.try_emplace(lines_.name_from(1), materials_.size());
      if (is_new) file_.materials.push_back(entry->first);
      material_ = entry->second;
    } else if (keyword == "mtllib") {
      file_.libraries.push_back(lines_.name_from(1));
    } else if (!std::ranges::all_of(keyword, is_plain) || parse_number<double>(keyword)) {
      lines_.refuse("{} is no statement of an OBJ; export the file again", quoted_word(keyword));
    }
  }

  void read_point() {
    require_at_most(file_.points.size() + 1, kMostVertices, "or more vertices");
    file_.points.push_back(vector_at(1));
    if (lines_.words().size() < 7) return;
    file_.colours.resize(file_.points.size(), Vec3(1));
    file_.colours.back() = vector_at(4);
  }

  void read_face() {
    const std::span<const std::string_view> words = lines_.words().subspan(1);
    if (words.size() < 3) lines_.refuse("a face needs three corners; export the file again");
    require_at_most(file_.corners.size() + words.size(), 8 * kMostVertices, "or more corners");
    file_.objects.back().faces.push_back(
        {static_cast<Index>(file_.corners.size()), static_cast<Index>(words.size()), material_});
    for (const std::string_view word : words) {
      std::array<Index, 3> indices{kNoIndex, kNoIndex, kNoIndex};
      std::size_t list = 0;
      for (const absl::string_view part :
           absl::StrSplit(absl::string_view(word.data(), word.size()), absl::MaxSplits('/', 2))) {
        if (list == 0 || !part.empty()) indices[list] = index_in(list, {part.data(), part.size()});
        ++list;
      }
      file_.corners.push_back({indices[0], indices[1], indices[2]});
    }
  }

  /// A negative index counts back from the latest item. A positive one may be of a later item.
  Index index_in(std::size_t list, std::string_view text) {
    const std::int64_t given = parse_number<int>(text).value_or(0);
    const std::int64_t index = given < 0 ? std::int64_t(list_size(list)) + given + 1 : given;
    if (index < 1) {
      lines_.refuse("{} is not the number of a {}; export the file again", quoted_word(text),
                    kListNames[list]);
    }
    if (std::cmp_greater(index, furthest_[list].first)) {
      furthest_[list] = {index, lines_.line_number()};
    }
    return static_cast<Index>(index - 1);
  }

  TextLines lines_;
  File file_;
  std::map<std::string, Index> materials_;
  Index material_ = kNoIndex;
  /// For each list, the highest number that a face names, and that face's line.
  std::array<std::pair<std::size_t, std::size_t>, 3> furthest_{};
};

}  // namespace

File parse(ByteView text) { return Parser(without_byte_order_mark(text)).parse(); }

}  // namespace clothbake::obj
