// Writes batches of legal programs. A batch shares its contexts, which are slow to make, and uses a
// random part of the features, so that rare combinations are not drowned by common ones.
#pragma once

#include "judging/axis.h"
#include "programs/clauses.h"

namespace greencts::programs {

// A cell that one program is to reach.
struct Aim {
  std::string work;
  std::string ordering;
  std::string stream;
};

struct Request {
  std::uint64_t seed = 0;
  int programs = 1;
  std::string context;    // The kind of the batch's main context; any, if empty.
  std::vector<Aim> aims;  // For the first programs.
  std::vector<Traits> avoided;
};

// The context, stream, work and ordering axes, with the kinds that programs can have here.
const Axes& program_axes();

// The same request gives the same text, on one kind of device.
std::string generate(const Request& request);

}  // namespace greencts::programs
