// A trait is something that a program does, such as "ordering=primary record". Most are kinds of
// the axes. Traits give a departure its level and source, and tell one finding from another.
#pragma once

#include <optional>
#include <set>

#include "judging/contract.h"
#include "programs/state.h"

namespace greencts::programs {

using Traits = std::set<std::string>;

// Of a call that has yet to be applied.
Traits traits_of(const State& state, const Call& call);

// How the contract holds the case that is about the trait; the weaker, if two are. Nothing if the
// device lacks it, or the contract does not hold it or only observes it.
const std::optional<Clause>& clause_of(const std::string& trait);
// That of the weakest trait.
Clause clause_of(const Traits& traits);

// Each trait that is held at a lower level, as a set of its own.
std::vector<Traits> traits_below(Level level);

// Leaves out those that are only the simplest way to do something, and so say nothing of a fault.
Traits telling(const Traits& traits);

bool can_call(const table::Row& row);
// Whether the API's green-context calls are the ones that take the primary context.
bool names_the_primary_as_green();

}  // namespace greencts::programs
