// What each vendor's documents promise. docs/contracts.md gives the same in prose.
#pragma once

#include <greencts/adapter.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace greencts {

// Sets of contracts, for the levels that a case declares.
using Contracts = unsigned;
constexpr Contracts core = 1, musa = 2, cuda_12_4 = 4, cuda_12_6 = 8, cuda_13_0 = 16,
                    cuda_13_1 = 32, runtime = 64;
constexpr Contracts cuda_since_13_0 = cuda_13_0 | cuda_13_1;
constexpr Contracts cuda_since_12_6 = cuda_12_6 | cuda_since_13_0;
constexpr Contracts cuda = cuda_12_4 | cuda_since_12_6;
constexpr Contracts nvidia_since_13_1 = cuda_13_1 | runtime;
constexpr Contracts nvidia_since_13_0 = cuda_since_13_0 | runtime;
constexpr Contracts nvidia_since_12_6 = cuda_since_12_6 | runtime;
constexpr Contracts nvidia = cuda | runtime;
constexpr Contracts vendors = nvidia | musa;
constexpr Contracts everyone = vendors | core;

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

// One thing that a contract says, beside the observation that measures it.
struct Expectation {
  const char* topic;
  const char* value;
  bool documented;  // Otherwise we assume it.
  const char* case_id;
  const char* observation;
};

struct Contract {
  const char* name;
  Contracts id;
  const char* document;
  std::uint32_t create_flags = 0;
  std::uint32_t stream_flags = GCTS_STREAM_NON_BLOCKING;
  bool has_green_stream_create = true;
  bool has_split_flags = false;
  bool names_capture_conflict = false;  // As CAPTURE_UNSUPPORTED, rather than "an error".
  bool equal_alignments = false;        // Of the resources in one descriptor.
  std::uint32_t least_minimum = 2;      // That a split by count must accept.
  bool exclusive_mps = false;           // No two live contexts may hold one MP.
  std::uint32_t max_context_mps = 0;    // 0 where the documents give none; the same below.
  std::uint32_t granularity = 0;
  Codes orphan_stream_codes;
  bool destroys_orphans = false;  // A stream can be destroyed after its context.
  const char* queue_count_variable = nullptr;
  const char* extra_mps_variable = nullptr;  // When it is set, work may leave its partition.

  // The codes that describe `fault`; with `documented_only`, those of them that the documents
  // list for `function`, if they list any.
  Codes codes_for(Fault fault, std::string_view function, bool documented_only) const;

  std::vector<Expectation> expectations() const;
};

std::span<const Contract> all_contracts();
const Contract* find_contract(std::string_view name);

// The contract that the loaded driver is held to.
const Contract& contract();

}  // namespace greencts
