// The seeded defects, and the broken drivers that they make of the reference.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/api.h"

namespace greencts::reference {

class Defect;

struct DefectEntry {
  std::string suite;
  std::string name;
  std::string profile;
  std::string sentence;
  bool hangs = false;
  std::string kind;  // Such as "stream=null", if it shows in that kind's cells alone.
  std::function<Defect*()> make;
};

// Those of one file are in its order.
std::vector<DefectEntry>& all_defects();

// In any letter case, and with hyphens or underscores. Throws std::invalid_argument, for the user.
const DefectEntry& find_defect(std::string_view name);

std::unique_ptr<Api> make_defective(const Profile& profile, const DefectEntry& entry);

}  // namespace greencts::reference
