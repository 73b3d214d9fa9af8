// Reading text as people save and type it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace greencts::reference {

// JSON in UTF-8 stays as it is; UTF-16 of either byte order, marked or not, becomes UTF-8.
std::string json_from_any_encoding(std::string_view bytes);

// In lower case, without the space around it.
std::string folded(std::string_view word);

// The name that the fewest edits make of the word.
std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names);

}  // namespace greencts::reference
