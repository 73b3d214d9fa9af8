// What a reader of a report is told about the driver and its device.
#pragma once

#include <greencts/adapter.h>

#include <string>
#include <utility>
#include <vector>

namespace greencts {

std::vector<std::pair<std::string, std::string>> property_list(const gcts_properties& properties);

// The symbols that the adapter knows of and the driver lacks.
std::vector<std::string> missing_functions();

// Whether the runner may start workers while a case runs, and keep them waiting.
bool allows_spare_workers();

// Whatever limits the meaning of this run's results.
std::vector<std::string> notices();

}  // namespace greencts
