#include "profiles/text.h"

#include <iconv.h>

#include <algorithm>
#include <numeric>

namespace greencts::reference {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string json_from_any_encoding(std::string_view bytes) {
  if (bytes.size() < 2) return std::string(bytes);
  // Unmarked JSON starts with an ASCII character, whose other half is 0.
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == 0;
  if (!big_endian && !bytes.starts_with("\xFF\xFE") && bytes[1] != 0) return std::string(bytes);

  std::string text(2 * bytes.size(), '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  // Damaged text ends early, which the JSON parser then reports.
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return text;
}

std::string folded(std::string_view word) {
  const std::size_t first = word.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  std::string result(word.substr(first, word.find_last_not_of(" \t") + 1 - first));
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names) {
  return *std::min_element(names.begin(), names.end(), [&](auto left, auto right) {
    return edit_distance(word, left) < edit_distance(word, right);
  });
}

}  // namespace greencts::reference
