// What the contract and the device let a program do, and how firmly each trait is promised.
#pragma once

#include <optional>

#include "judging/contract.h"
#include "programs/traits.h"

namespace greencts::programs {

// How the contract holds the case that is about the trait; the weaker, if two are. Nothing if the
// device lacks it, or the contract does not hold it or only observes it.
const std::optional<Clause>& clause_of(const std::string& trait);
// That of the weakest trait.
Clause clause_of(const Traits& traits);

// Each trait that is held at a lower level, as a set of its own.
std::vector<Traits> traits_below(Level level);

bool can_call(const table::Row& row);
// Whether the API's green-context calls are the ones that take the primary context.
bool names_the_primary_as_green();

}  // namespace greencts::programs
