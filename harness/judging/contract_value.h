// A part of a contract's file. It checks its own type, and a refusal says where it is.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "judging/contract_format.h"

namespace greencts::contract_format {

using Json = nlohmann::ordered_json;
template <class T>
using Words = std::vector<std::pair<std::string_view, T>>;

struct Value {
  const Json* json;
  std::string key;
  std::string where;

  [[noreturn]] void refuse(const std::string& cause) const {
    throw BadContract{where.empty() ? cause : fmt::format("in {:.200}: {}", where, cause)};
  }

  void expect(bool holds, const char* kind) const {
    if (!holds) refuse(fmt::format("expected {}, not {:.60}", kind, json->dump(-1, ' ', true)));
  }

  bool flag() const {
    expect(json->is_boolean(), "true or false");
    return json->get<bool>();
  }

  std::uint32_t number() const {
    expect(json->is_number_unsigned() && json->get<std::uint64_t>() <= 1'000'000,
           "a whole number from 0 to 1000000");
    return json->get<std::uint32_t>();
  }

  std::string text() const {
    expect(json->is_string(), "text");
    auto found = json->get<std::string>();
    expect(found.find_first_not_of(' ') != std::string::npos &&
               std::none_of(found.begin(), found.end(), [](unsigned char c) { return c < ' '; }),
           "one line of text");
    return found;
  }

  std::string text_or_null() const { return json->is_null() ? "" : text(); }

  template <class T>
  T one_of(const Words<T>& words) const {
    std::vector<std::string_view> known;
    for (const auto& [word, meaning] : words) {
      if (word == text()) return meaning;
      known.push_back(word);
    }
    refuse(fmt::format("'{:.60}' is not one of: {}", text(), fmt::join(known, ", ")));
  }

  std::string either(const char* first, const char* second) const {
    return one_of<const char*>({{first, first}, {second, second}});
  }

  std::vector<Value> items() const {
    expect(json->is_array(), "a list");
    std::vector<Value> all;
    for (const Json& item : *json) all.push_back({&item, key, where});
    return all;
  }

  std::vector<Value> members() const {
    expect(json->is_object(), "an object");
    std::vector<Value> all;
    for (const auto& member : json->items()) {
      const std::string& name = member.key();
      all.push_back({&member.value(), name, where.empty() ? name : where + " > " + name});
    }
    return all;
  }

  std::optional<Value> find(std::string_view name) const {
    for (const Value& member : members()) {
      if (member.key == name) return member;
    }
    return std::nullopt;
  }

  Value at(std::string_view name) const {
    if (const auto found = find(name)) return *found;
    refuse(fmt::format("the key '{}' is missing", name));
  }

  void allow_only(const std::vector<std::string_view>& keys) const {
    for (const Value& member : members()) {
      if (std::count(keys.begin(), keys.end(), member.key) != 0) continue;
      refuse(
          fmt::format("unknown key '{:.60}'; the keys are: {}", member.key, fmt::join(keys, ", ")));
    }
  }
};

}  // namespace greencts::contract_format
