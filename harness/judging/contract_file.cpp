#include "judging/contract_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "driver/adapter_loader.h"
#include "judging/contract_format.h"

namespace greencts {
namespace {

namespace fs = std::filesystem;
using contract_format::BadContract;
using Json = nlohmann::ordered_json;

constexpr std::uintmax_t kMostBytes = 1U << 20U;
constexpr std::size_t kMostKeys = 10'000;
constexpr int kDeepest = 8;

fs::path published_folder() { return installation_folder() / "share/greencts/contracts"; }

// A name always means a published contract, so that no file can stand in for one.
fs::path locate(const std::string& name_or_file, const fs::path& folder) {
  if (name_or_file.find('/') != std::string::npos || name_or_file.ends_with(".json")) {
    return folder / name_or_file;
  }
  const std::vector<std::string> names = published_contracts();
  if (std::count(names.begin(), names.end(), name_or_file) == 0) {
    throw BadContract{fmt::format(
        "unknown contract '{}'; the contracts are: {} (a file's name has a / or ends in .json)",
        name_or_file, fmt::join(names, " "))};
  }
  return published_folder() / (name_or_file + ".json");
}

Json parse(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(path, error);
  if (error) throw BadContract{"cannot be read: " + error.message()};
  if (bytes > kMostBytes) throw BadContract{"is over 1 MiB, too large for a contract"};
  std::ifstream stream{path};
  if (!stream) throw BadContract{fmt::format("cannot be read: {}", std::strerror(errno))};

  // The parser would keep the last of two equal keys without a word.
  std::vector<std::set<std::string>> keys;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepest) throw BadContract{"is nested too deeply for a contract"};
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event != Json::parse_event_t::key) return true;
    if (!keys.back().insert(parsed.get<std::string>()).second) {
      throw BadContract{fmt::format("the key {} is given twice", parsed.dump())};
    }
    if (keys.back().size() > kMostKeys) throw BadContract{"has too many keys for a contract"};
    return true;
  };
  try {
    return Json::parse(stream, check, true, true);
  } catch (const Json::exception& bad) {
    const std::string_view what = bad.what();
    throw BadContract{
        fmt::format("is not JSON in UTF-8: {:.300}", what.substr(what.find(' ') + 1))};
  }
}

bool is_published(const fs::path& path) {
  std::error_code absent;
  return fs::equivalent(path, published_folder() / path.filename(), absent);
}

// `children` are the files that extend this one. An adapter is code already, so its contract may
// name commands to run; a file that is passed around as data may not.
Contract read(const fs::path& path, std::vector<fs::path> children, bool may_name_tools) try {
  Json file = parse(path);
  for (const fs::path& child : children) {
    if (fs::equivalent(child, path)) {
      throw BadContract{
          fmt::format("is in a cycle: it extends itself through {}", children.back().string())};
    }
  }
  children.push_back(path);
  const std::string base = contract_format::base_of(file);
  Contract made;
  if (!base.empty()) {
    const fs::path base_path = locate(base, path.parent_path());
    std::error_code error;
    if (!fs::exists(base_path, error)) {
      throw BadContract{fmt::format("its base {} cannot be read", base_path.string())};
    }
    made = read(base_path, children, may_name_tools);
  }
  const std::string inherited_tools = made.record.try_emplace("tools", "[]").first->second;
  contract_format::amend(made, file);

  made.name = path.stem();
  made.published = is_published(path) && (base.empty() || made.published);
  made.definition += (base.empty() ? "" : ",") + file.dump();
  if (!made.published && !may_name_tools && made.record["tools"] != inherited_tools &&
      made.record["tools"] != "[]") {
    made.record["tools"] = inherited_tools;
    made.notices.push_back(fmt::format(
        "The tools that {} names were not run: only a published contract or an adapter's own may "
        "name commands.",
        path.filename().string()));
  }
  return made;
} catch (const BadContract& bad) {
  refuse(fmt::format("{}: {}", path.string(), bad.cause));
}

}  // namespace

std::vector<std::string> published_contracts() {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::directory_entry& each : fs::directory_iterator{published_folder(), error}) {
    if (each.path().extension() == ".json") names.push_back(each.path().stem());
  }
  if (names.empty()) refuse(published_folder().string() + " has no contracts: reinstall GreenCTS");
  std::sort(names.begin(), names.end());
  return names;
}

Contract load_contract(const std::string& name_or_file) try {
  return read(locate(name_or_file, {}), {}, false);
} catch (const BadContract& bad) {
  refuse(bad.cause);
}

Contract load_adapters_contract(const std::string& name_or_file, const fs::path& library) try {
  return read(locate(name_or_file, library.parent_path()), {}, true);
} catch (const BadContract& bad) {
  refuse(fmt::format("{} names the {}", library.string(), bad.cause));
}

}  // namespace greencts
