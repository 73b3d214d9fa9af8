// What a vendor's documents promise. docs/contracts.md describes the files that say so.
#pragma once

#include <greencts/adapter.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judging/case.h"

namespace greencts {

// What is wrong with a call.
enum class Fault {
  bad_value,
  bad_device,
  bad_context,
  dead_context,
  bad_handle,
  bad_type,
  bad_configuration,
  bad_resource,  // Of the wrong type or origin.
  too_many_mps,
  exhausted,
};

using Codes = std::vector<gcts_code>;

// A figure that changes with the device, by the first major version that has each value.
using Steps = std::map<std::int32_t, std::uint32_t>;
// 0 before the first step.
std::uint32_t on_major(const Steps& steps, std::int32_t major);

// How a contract holds one case.
struct Clause {
  Level level;
  std::string source;
  std::string basis;  // Of a `must`: "stated" or "implied".
};

// One thing that a contract says, beside the observation that measures it.
struct Expectation {
  std::string topic;
  std::string value;
  std::string basis;  // "documented" or "assumed".
  std::string case_id;
  std::string observation;
};

// Something that is taken for true, and that no document or device has confirmed.
struct Assumption {
  std::string name;
  std::string statement;
  std::string remedy;
  std::vector<std::string> cases;     // Whose failure may mean that it is wrong.
  std::vector<std::string> mentions;  // Words in a reason that may mean so.
};

enum class Support { optional, promised, absent };

struct Contract {
  // What a contract's files say of one case.
  struct Entry {
    bool held = true;
    std::optional<Level> level;  // Otherwise the case's own.
    std::string document;
    std::string section;
    std::string basis;
  };

  std::string name;
  bool published = false;
  std::string definition;  // Its files, bases first, as JSON with commas between them.
  std::string title;       // Of the document, without its edition.
  std::string document;
  std::map<Feature, Support> features;
  std::map<std::string, Codes> codes;  // By entry point; "*" stands for those not named.
  std::map<std::string, Entry> entries;
  std::vector<Expectation> expectations;
  std::vector<Assumption> assumptions;
  std::map<std::string, std::string> record;  // JSON values, which only the runner uses.
  std::vector<std::string> notices;

  // The facts. docs/contracts.md gives their meanings.
  std::uint32_t create_flags = 0;
  std::uint32_t stream_flags = GCTS_STREAM_NON_BLOCKING;
  std::vector<std::uint32_t> split_flags;
  bool has_green_stream_create = true;
  bool any_error_refuses = false;
  bool names_capture_conflict = false;
  bool forbids_stream_events = false;
  bool equal_alignments = false;
  bool exclusive_mps = false;
  bool ungrouped_mps = false;
  std::uint32_t least_minimum = 2;
  std::uint32_t max_context_mps = 0;  // 0 where the documents give none; the same below.
  std::uint32_t granularity = 0;
  Steps smallest_group;
  Steps child_extra_mps;
  Codes orphan_stream_codes;
  std::vector<std::string> orphan_stream_answers;
  bool destroys_orphans = false;
  std::string queue_count_variable;
  std::vector<std::string> extra_mps_variables;
  std::string sharing_service;

  Support support(Prerequisite need) const;

  // Nothing, where the contract does not hold the case.
  std::optional<Clause> clause(const Case& of) const;

  // Those that the documents list for an entry point.
  Codes listed_codes(const std::string& function) const;
  // The codes that describe `fault`; with `documented_only`, those of them that the documents
  // list for `function`, if they list any.
  Codes codes_for(Fault fault, const std::string& function, bool documented_only) const;
};

// The contract that the loaded driver is held to.
const Contract& contract();
void use_contract(Contract chosen);

}  // namespace greencts
