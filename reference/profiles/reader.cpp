// Reads a profile from JSON, and tells the user what is wrong with one.
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "profiles/profile.h"
#include "profiles/text.h"

namespace greencts::reference {
namespace {

using Json = nlohmann::json;

constexpr std::int64_t kFormatVersion = 1;
constexpr std::size_t kMaxFileBytes = 1 << 16;
constexpr std::int64_t kSecond = 1'000'000'000;

struct NumberKey {
  std::string_view name;
  std::int64_t Profile::*field;
  std::int64_t least;
  std::int64_t most;
};

struct SwitchKey {
  std::string_view name;
  bool Profile::*field;
};

#define KEY(field) #field, &Profile::field
constexpr NumberKey kNumberKeys[]{
    {KEY(devices), 1, 16},
    {KEY(mp_count), 1, kMaxMps},
    {KEY(granularity), 1, kMaxMps},
    {KEY(alignment), 1, kMaxMps},
    {KEY(min_partition), 1, kMaxMps},
    {KEY(mp_id_stride), 1, 1024},
    {KEY(major), 0, 1000},
    {KEY(minor), 0, 1000},
    {KEY(clock_khz), 1000, 100'000'000},
    {KEY(memory_bytes), 1 << 20, std::int64_t{1} << 44},
    {KEY(constant_memory_bytes), 0, INT32_MAX},
    {KEY(l2_bytes), 0, INT32_MAX},
    {KEY(max_pitch), 0, INT32_MAX},
    {KEY(texture_alignment), 1, INT32_MAX},
    {KEY(wave_size), 1, 1024},
    {KEY(threads_per_block), 1, 65'536},
    {KEY(threads_per_mp), 1, 65'536},
    {KEY(blocks_per_mp), 1, 1024},
    {KEY(registers_per_block), 1024, INT32_MAX},
    {KEY(registers_per_mp), 1024, INT32_MAX},
    {KEY(shared_bytes_per_block), 0, INT32_MAX},
    {KEY(shared_bytes_per_mp), 0, INT32_MAX},
    {KEY(max_cluster_size), 0, 32},
    {KEY(hardware_queues), 1, 1024},
    {KEY(context_bytes), 0, std::int64_t{1} << 32},
    {KEY(fma_per_clock), 1, 65'536},
    {KEY(memory_gb_per_s), 1, 1'000'000},
    {KEY(mp_memory_gb_per_s), 1, 1'000'000},
    {KEY(l2_gb_per_s), 1, 1'000'000},
    {KEY(mp_l2_gb_per_s), 1, 1'000'000},
    {KEY(host_link_gb_per_s), 1, 1'000'000},
    {KEY(mp_host_bytes), 0, 1 << 24},
    {KEY(mp_load_bytes), 1024, 1 << 30},
    {KEY(busy_memory_ns), 0, kSecond},
    {KEY(launch_overlap_ns), 0, kSecond},
    {KEY(call_ns), 1, kSecond},
    {KEY(launch_call_ns), 0, kSecond},
    {KEY(launch_delay_ns), 0, kSecond},
    {KEY(block_ns), 1, kSecond},
    {KEY(green_create_ns), 0, kSecond},
    {KEY(green_destroy_ns), 0, kSecond},
    {KEY(stream_create_ns), 0, kSecond},
    {KEY(slowdown), 0, 1'000'000},
    {KEY(jitter_ns), 0, kSecond},
};
constexpr SwitchKey kSwitchKeys[]{
    {KEY(interleaved_ids)}, {KEY(cooperative_launch)},
    {KEY(global_timer)},    {KEY(green_stream_events)},
    {KEY(graphs)},
};
#undef KEY

template <typename... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  throw ProfileError(fmt::format(format, std::forward<Args>(args)...));
}

std::string shown(const Json& value) {
  constexpr std::size_t kLongest = 60;
  const std::string text = value.dump(-1, ' ', true);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

std::int64_t number(std::string_view key, const Json& value, std::int64_t least,
                    std::int64_t most) {
  const double given = value.is_number() ? value.get<double>() : std::nan("");
  if (given != std::floor(given) || given < static_cast<double>(least) ||
      given > static_cast<double>(most)) {
    reject("\"{}\" is {}, but must be a whole number from {} to {}{}", key, shown(value), least,
           most, value.is_string() ? ", without quotes" : "");
  }
  return static_cast<std::int64_t>(given);
}

std::string text(std::string_view key, const Json& value) {
  if (!value.is_string()) reject("\"{}\" is {}, but must be text in quotes", key, shown(value));
  return value.get<std::string>();
}

const BuiltInProfile* find_built_in(std::string_view name) {
  for (const BuiltInProfile& profile : built_in_profiles()) {
    if (profile.name == folded(name)) return &profile;
  }
  return nullptr;
}

std::string built_in_names() {
  std::vector<std::string_view> names;
  for (const BuiltInProfile& profile : built_in_profiles()) names.push_back(profile.name);
  return fmt::format("{}", fmt::join(names, ", "));
}

Rules rules_of(const Json& value) {
  std::vector<std::string_view> names;
  for (const Rules& rules : all_rules()) {
    if (folded(text("contract", value)) == rules.contract) return rules;
    names.emplace_back(rules.contract);
  }
  reject("\"contract\" is {}, but must be one of {}", shown(value), fmt::join(names, ", "));
}

std::vector<std::int64_t> sizes_of(std::string_view key, const Json& value) {
  if (!value.is_array()) reject("\"{}\" is {}, but must be a list of sizes", key, shown(value));
  std::vector<std::int64_t> sizes;
  for (const Json& size : value) sizes.push_back(number(key, size, 1, kMaxMps));
  return sizes;
}

void set_field(Profile& profile, const std::string& key, const Json& value) {
  std::vector<std::string_view> names{"version",     "base",     "contract", "description",
                                      "device_name", "clusters", "domains"};
  for (const NumberKey& known : kNumberKeys) {
    if (key == known.name) {
      profile.*known.field = number(key, value, known.least, known.most);
      return;
    }
    names.push_back(known.name);
  }
  for (const SwitchKey& known : kSwitchKeys) {
    if (key == known.name) {
      if (!value.is_boolean()) reject("\"{}\" is {}, but must be true or false", key, shown(value));
      profile.*known.field = value.get<bool>();
      return;
    }
    names.push_back(known.name);
  }
  if (key == "contract") {
    profile.rules = rules_of(value);
  } else if (key == "description") {
    profile.description = text(key, value);
  } else if (key == "device_name") {
    profile.device_name = text(key, value);
  } else if (key == "clusters") {
    profile.clusters = sizes_of(key, value);
  } else if (key == "domains") {
    profile.domains = sizes_of(key, value);
  } else if (key != "version" && key != "base") {
    reject("unknown key {}; the nearest is \"{}\"", shown(key), nearest(key, names));
  }
}

// The document, with its keys folded.
Json parse_object(std::string_view bytes) {
  const std::string source = json_from_any_encoding(bytes);
  if (source.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == std::string::npos) reject("it is empty");
  std::set<std::string> seen;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > 2) reject("it is nested too deeply: a profile is one flat JSON object");
    if (depth == 1 && event == Json::parse_event_t::key &&
        !seen.insert(folded(parsed.get<std::string>())).second) {
      reject("the key {} appears twice", shown(parsed));
    }
    return true;
  };
  Json document;
  try {
    document = Json::parse(source, check, true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    // The library's code means nothing to a user, and the bytes it quotes may not be text.
    const std::string what = error.what();
    const std::size_t start = what.find("] ") + 2;
    const bool early_end = what.find("unexpected '}'") != std::string::npos ||
                           what.find("unexpected ']'") != std::string::npos;
    reject("it is not JSON in UTF-8 or UTF-16: {}{}",
           what.substr(start, what.find("; last read") - start),
           early_end ? " (is there a comma after the last item?)" : "");
  }
  if (!document.is_object()) reject("it must be a JSON object, in braces");
  Json object = Json::object();
  for (const auto& item : document.items()) object[folded(item.key())] = item.value();
  return object;
}

void check_consistency(const Profile& profile) {
  const auto at_most = [](const char* key, std::int64_t value, const char* limit_key,
                          std::int64_t limit) {
    if (value > limit) reject("{} ({}) exceeds {} ({})", key, value, limit_key, limit);
  };
  const auto multiple = [](const char* key, std::int64_t value, const char* unit_key,
                           std::int64_t unit) {
    if (value % unit != 0) reject("{} ({}) is no multiple of {} ({})", key, value, unit_key, unit);
  };
#define FIELD(name) "\"" #name "\"", profile.name
  at_most("the sum of \"clusters\"",
          std::accumulate(profile.clusters.begin(), profile.clusters.end(), std::int64_t{0}),
          FIELD(mp_count));
  at_most("the sum of \"domains\"",
          std::accumulate(profile.domains.begin(), profile.domains.end(), std::int64_t{0}),
          "the number of \"clusters\"", std::ssize(profile.clusters));
  at_most(FIELD(min_partition), FIELD(mp_count));
  at_most(FIELD(wave_size), FIELD(threads_per_block));
  at_most(FIELD(threads_per_block), FIELD(threads_per_mp));
  at_most(FIELD(registers_per_block), FIELD(registers_per_mp));
  at_most(FIELD(shared_bytes_per_block), FIELD(shared_bytes_per_mp));
  multiple(FIELD(mp_count), FIELD(granularity));
  multiple(FIELD(alignment), FIELD(granularity));
  multiple(FIELD(min_partition), FIELD(alignment));
  multiple(FIELD(threads_per_block), FIELD(wave_size));
  std::int64_t largest = profile.granularity;
  for (const std::int64_t size : profile.clusters) {
    multiple("a size in \"clusters\"", size, FIELD(granularity));
    largest = std::max(largest, size);
  }
  at_most(FIELD(alignment), "the largest of \"clusters\"", largest);
#undef FIELD
  if (profile.jitter_ns != 0 && profile.slowdown == 0) {
    reject("\"jitter_ns\" needs the wall clock: set \"slowdown\" to 1 or more");
  }
}

Profile profile_of(const Json& object) {
  if (!object.contains("version")) reject("\"version\" is missing; add \"version\": 1");
  if (number("version", object["version"], 1, INT32_MAX) != kFormatVersion) {
    reject("it has format version {}, and this release reads version {}", shown(object["version"]),
           kFormatVersion);
  }
  Profile profile;
  if (object.contains("base")) {
    const BuiltInProfile* base = find_built_in(text("base", object["base"]));
    if (base == nullptr) {
      reject("\"base\" is {}, but must be one of {}", shown(object["base"]), built_in_names());
    }
    profile = profile_of(parse_object(base->json));
  }
  for (const auto& item : object.items()) set_field(profile, item.key(), item.value());
  for (const char* key : {"contract", "mp_count"}) {
    if (!object.contains(key) && !object.contains("base")) reject("\"{}\" is missing", key);
  }
  check_consistency(profile);
  return profile;
}

}  // namespace

Profile parse_profile(std::string_view bytes, const std::string& name) {
  try {
    Profile profile = profile_of(parse_object(bytes));
    profile.name = name;
    return profile;
  } catch (const ProfileError& error) {
    reject("profile {}: {}", name, error.what());
  }
}

Profile load_profile(const std::string& name_or_path) {
  if (const BuiltInProfile* built_in = find_built_in(name_or_path)) {
    return parse_profile(built_in->json, std::string(built_in->name));
  }
  std::ifstream file(name_or_path, std::ios::binary);
  std::string bytes(kMaxFileBytes, '\0');
  if (!file || file.read(bytes.data(), kMaxFileBytes).bad()) {
    const std::string cause = std::strerror(errno);
    reject("profile {}: neither a built-in profile ({}) nor a file that can be read ({})",
           name_or_path, built_in_names(), cause);
  }
  if (!file.eof()) reject("profile {}: a profile is under {} bytes", name_or_path, kMaxFileBytes);
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return parse_profile(bytes, name_or_path);
}

}  // namespace greencts::reference
