// Reads a text format line by line, as words and numbers, and names the line in every error.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace clothbake {

class TextLines {
 public:
  /// Starts before the first line of `text`, which must outlive the reader.
  explicit TextLines(std::string_view text) : unread_(text) {}

  /// Moves to the next line that has a word, and returns false if there is none. Lines may end in
  /// LF, CRLF or CR. One that ends in a backslash goes on in the next.
  bool next();

  /// Returns the current line's words, up to any that begins with `#`.
  [[nodiscard]] std::span<const std::string_view> words() const { return words_; }

  /// Returns the text from word number `first` to the last word, as UTF-8. It may be empty.
  [[nodiscard]] std::string name_from(std::size_t first) const;

  /// Returns word number `word` as a finite number, and refuses anything else.
  [[nodiscard]] double number(std::size_t word) const;

  [[nodiscard]] std::size_t line_number() const { return line_number_; }

  /// Throws an input error that names the current line.
  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) const {
    fail(Fault::kInput, "line {}: {}", line_number_,
         fmt::format(message, std::forward<Args>(args)...));
  }

 private:
  void add_words_of_next_line();

  std::string_view unread_;
  std::vector<std::string_view> words_;
  std::size_t line_number_ = 0;
};

/// Returns the start of `word` in quotes, for a message about a file that may hold anything.
std::string quoted_word(std::string_view word);

}  // namespace clothbake
