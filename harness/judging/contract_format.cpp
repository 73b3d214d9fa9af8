#include "judging/contract_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judging/contract_value.h"

namespace greencts::contract_format {
namespace {

constexpr std::uint32_t kVersion = 1;

std::string entry_point(const Value& within, const std::string& name) {
  const auto is_it = [&](const table::Row& row) { return name == row.name; };
  if (std::none_of(std::begin(table::kRows), std::end(table::kRows), is_it)) {
    within.refuse(fmt::format("unknown entry point '{:.60}'", name));
  }
  return name;
}

Codes codes(const Value& list) {
  using table::kCodeNames;
  Codes all;
  for (const Value& item : list.items()) {
    const auto* name = std::find(std::begin(kCodeNames), std::end(kCodeNames), item.text());
    if (name == std::end(kCodeNames))
      item.refuse(fmt::format("unknown code '{:.60}'", item.text()));
    all.push_back(static_cast<gcts_code>(name - kCodeNames));
    if (all.back() == GCTS_SUCCESS) item.refuse("SUCCESS is no error");
  }
  return all;
}

// Null in the benchmarks and the unit tests, which declare no cases.
const Case* known_case(const Value& within, const std::string& id) {
  static const auto kCases = [] {
    std::map<std::string, const Case*> by_id;
    for (const Case* each : all_cases()) by_id[each->id()] = each;
    return by_id;
  }();
  if (kCases.empty()) return nullptr;
  if (!kCases.contains(id)) within.refuse(fmt::format("unknown case '{:.100}'", id));
  return kCases.at(id);
}

std::string variable_name(const Value& within, const std::string& name) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (!std::all_of(name.begin(), name.end(), fits)) {
    within.refuse(fmt::format("'{:.60}' is not the name of a variable", name));
  }
  return name;
}

// One name, a list of them, or null.
std::vector<std::string> variable_names(const Value& value) {
  std::vector<std::string> names;
  if (value.json->is_null()) return names;
  for (const Value& item : value.json->is_array() ? value.items() : std::vector{value}) {
    names.push_back(variable_name(item, item.text()));
  }
  return names;
}

std::uint32_t flags(const Value& list, const Words<std::uint32_t>& names) {
  std::uint32_t all = 0;
  for (const Value& item : list.items()) all |= item.one_of(names);
  return all;
}

void read_fact(Contract& made, const Value& fact) {
  static const std::map<std::string_view, bool Contract::*> kFlags{
      {"any_error_refuses", &Contract::any_error_refuses},
      {"destroys_orphans", &Contract::destroys_orphans},
      {"equal_alignments", &Contract::equal_alignments},
      {"exclusive_mps", &Contract::exclusive_mps},
      {"forbids_stream_events", &Contract::forbids_stream_events},
      {"has_green_stream_create", &Contract::has_green_stream_create},
      {"names_capture_conflict", &Contract::names_capture_conflict},
      {"ungrouped_mps", &Contract::ungrouped_mps}};
  static const std::map<std::string_view, std::uint32_t Contract::*> kNumbers{
      {"granularity", &Contract::granularity},
      {"least_minimum", &Contract::least_minimum},
      {"max_context_mps", &Contract::max_context_mps}};
  const std::string& key = fact.key;
  if (kFlags.contains(key)) {
    made.*kFlags.at(key) = fact.flag();
  } else if (kNumbers.contains(key)) {
    made.*kNumbers.at(key) = fact.number();
  } else if (key == "queue_count_variable") {
    made.queue_count_variable = variable_name(fact, fact.text_or_null());
  } else if (key == "extra_mps_variable") {
    made.extra_mps_variables = variable_names(fact);
  } else if (key == "sharing_service") {
    made.sharing_service = fact.text_or_null();
  } else if (key == "create_flags") {
    made.create_flags = flags(fact, {{"default_stream", GCTS_GREEN_DEFAULT_STREAM}});
  } else if (key == "stream_flags") {
    made.stream_flags = flags(fact, {{"non_blocking", GCTS_STREAM_NON_BLOCKING}});
  } else if (key == "split_flags") {
    made.split_flags.clear();
    for (const Value& item : fact.items()) {
      made.split_flags.push_back(
          item.one_of<std::uint32_t>({{"ignore_coscheduling", GCTS_SPLIT_IGNORE_COSCHEDULING},
                                      {"max_cluster", GCTS_SPLIT_MAX_CLUSTER}}));
    }
  } else if (key == "smallest_group" || key == "child_extra_mps") {
    Steps& steps = key == "smallest_group" ? made.smallest_group : made.child_extra_mps;
    steps.clear();
    for (const Value& step : fact.items()) {
      step.allow_only({"from_major", "mps"});
      steps[static_cast<std::int32_t>(step.at("from_major").number())] = step.at("mps").number();
    }
  } else if (key == "orphan_stream_codes") {
    made.orphan_stream_codes = codes(fact);
  } else if (key == "orphan_stream_answers") {
    made.orphan_stream_answers.clear();
    for (const Value& item : fact.items()) {
      made.orphan_stream_answers.push_back(entry_point(item, item.text()));
    }
  } else {
    fact.refuse("unknown key; docs/contracts.md lists the facts");
  }
}

void read_feature(Contract& made, const Value& feature) {
  using table::kFeatures;
  const auto* row = std::find_if(std::begin(kFeatures), std::end(kFeatures),
                                 [&](const auto& each) { return feature.key == each.name; });
  if (row == std::end(kFeatures)) feature.refuse("unknown feature; docs/contracts.md lists them");
  made.features[static_cast<Feature>(row - kFeatures)] =
      feature.one_of<Support>({{"promised", Support::promised},
                               {"optional", Support::optional},
                               {"absent", Support::absent}});
}

void read_expectation(Contract& made, const Value& topic) {
  const auto is_this = [&](const Expectation& each) { return each.topic == topic.key; };
  if (topic.json->is_null()) {
    if (std::erase_if(made.expectations, is_this) == 0) topic.refuse("the base has no such topic");
    return;
  }
  topic.allow_only({"value", "basis", "case", "observation"});
  auto found = std::find_if(made.expectations.begin(), made.expectations.end(), is_this);
  const bool added = found == made.expectations.end();
  if (added) found = made.expectations.insert(found, {topic.key});
  found->value = topic.at("value").text();
  found->basis = topic.at("basis").either("documented", "assumed");
  if (added || topic.find("case")) found->case_id = topic.at("case").text();
  if (added || topic.find("observation")) found->observation = topic.at("observation").text();
  known_case(topic, found->case_id);
}

void read_assumption(Contract& made, const Value& named) {
  const auto is_this = [&](const Assumption& each) { return each.name == named.key; };
  const bool inherited = std::erase_if(made.assumptions, is_this) != 0;
  if (named.json->is_null()) {
    if (!inherited) named.refuse("the base has no such assumption");
    return;
  }
  named.allow_only({"statement", "remedy", "cases", "mentions"});
  const auto texts = [&](const char* key) {
    std::vector<std::string> all;
    if (const auto list = named.find(key)) {
      for (const Value& item : list->items()) all.push_back(item.text());
    }
    return all;
  };
  const Assumption& read = made.assumptions.emplace_back(
      Assumption{named.key, named.at("statement").text(), named.at("remedy").text(), texts("cases"),
                 texts("mentions")});
  for (const std::string& id : read.cases) known_case(named, id);
  if (read.cases.empty() && read.mentions.empty()) {
    named.refuse("no failure could name it: give it `cases` or `mentions`");
  }
}

void read_record(Contract& made, const Value& record) {
  record.allow_only({"variables", "variables_if_set", "tools", "columns", "files"});
  for (const Value& part : record.members()) {
    if (part.key == "tools") {
      for (const Value& command : part.items()) {
        command.expect(command.json->is_array() && !command.json->empty(), "a list of words");
        for (const Value& word : command.items()) word.text();
      }
    } else if (part.key == "columns") {
      for (const Value& column : part.members()) column.text();
    } else if (part.key == "files") {
      for (const Value& file : part.members()) {
        file.allow_only({"variable", "folder", "name", "found"});
        variable_name(file, file.at("variable").text());
        for (const char* key : {"folder", "name", "found"}) file.at(key).text();
      }
    } else {
      for (const Value& name : part.items()) variable_name(name, name.text());
    }
    made.record[part.key] = part.json->dump();
  }
}

// A new edition is cited for all that the old one was; another document is not.
void read_document(Contract& made, const Value& file) {
  const std::optional<Value> edition = file.find("edition");
  const bool is_another = made.title.empty() || file.find("document");
  if (!is_another && !edition) return;
  const std::string before = made.document;
  if (is_another) made.title = file.at("document").text();
  made.document = edition ? made.title + " " + edition->text() : made.title;
  for (auto& [id, entry] : made.entries) {
    if (!is_another && entry.document == before) entry.document = made.document;
  }
}

void read_levels(Contract& made, const Value& file) {
  std::set<std::string> named;
  const auto set_level = [&](const Value& within, const std::string& id,
                             std::optional<Level> level) -> Contract::Entry& {
    const Case* declared = known_case(within, id);
    if (!named.insert(id).second) within.refuse(fmt::format("{} is given a level twice", id));
    for (const Prerequisite need :
         declared != nullptr ? declared->needs : std::vector<Prerequisite>{}) {
      if (!level || made.support(need) != Support::absent) continue;
      within.refuse(fmt::format("{} needs {}, which this contract lacks", id, need_name(need)));
    }
    Contract::Entry& entry = made.entries[id];
    entry.held = level.has_value();
    entry.level = level;
    entry.basis.clear();
    return entry;
  };
  for (const auto& [key, level] : Words<std::optional<Level>>{
           {"should", Level::should}, {"observe", Level::observe}, {"not_held", std::nullopt}}) {
    const std::optional<Value> list = file.find(key);
    if (!list) continue;
    for (const Value& id : list->items()) set_level(id, id.text(), level);
  }
  if (const auto musts = file.find("must")) {
    for (const Value& must : musts->members()) {
      Contract::Entry& entry = set_level(*musts, must.key, Level::must);
      must.allow_only({"source", "basis", "document"});
      entry.section = must.at("source").text();
      entry.basis = must.at("basis").either("stated", "implied");
      entry.document = must.find("document") ? must.at("document").text() : made.document;
    }
  }
  if (const auto pointers = file.find("see")) {
    for (const Value& see : pointers->members()) {
      known_case(*pointers, see.key);
      Contract::Entry& entry = made.entries[see.key];
      if (entry.level == Level::must) see.refuse("it is a `must`, which has a source of its own");
      entry.section = see.text_or_null();
      entry.document = made.document;
    }
  }
}

// Any driver would conform to a contract that requires nothing.
void check_for_a_must(const Contract& made) {
  const std::vector<const Case*> cases = all_cases();
  const auto is_must = [&](const Case* each) {
    const std::optional<Clause> clause = made.clause(*each);
    return clause && clause->level == Level::must;
  };
  if (!cases.empty() && std::none_of(cases.begin(), cases.end(), is_must)) {
    throw BadContract{R"(no case is a `must`; name some, or add "extends": "core")"};
  }
}

}  // namespace

std::string base_of(const Json& file) {
  const Value whole{&file};
  const std::uint32_t version = whole.at("version").number();
  if (version != kVersion) {
    whole.refuse(fmt::format("has version {}; this release reads {}", version, kVersion));
  }
  whole.allow_only({"version", "extends", "document", "edition", "features", "facts", "codes",
                    "expectations", "record", "notices", "must", "should", "observe", "not_held",
                    "see", "assumptions"});
  const std::optional<Value> base = whole.find("extends");
  return base ? base->text() : "";
}

void amend(Contract& base, const Json& file) {
  const Value whole{&file};
  const auto members_of = [&](std::string_view key) {
    const std::optional<Value> part = whole.find(key);
    return part ? part->members() : std::vector<Value>{};
  };
  read_document(base, whole);
  for (const Value& each : members_of("features")) read_feature(base, each);
  for (const Value& each : members_of("facts")) read_fact(base, each);
  for (const Value& each : members_of("codes")) {
    base.codes[each.key == "*" ? each.key : entry_point(each, each.key)] = codes(each);
  }
  for (const Value& each : members_of("expectations")) read_expectation(base, each);
  for (const Value& each : members_of("assumptions")) read_assumption(base, each);
  if (const auto record = whole.find("record")) read_record(base, *record);
  if (const auto notices = whole.find("notices")) {
    for (const Value& notice : notices->items()) base.notices.push_back(notice.text());
  }
  read_levels(base, whole);
  check_for_a_must(base);
}

}  // namespace greencts::contract_format
