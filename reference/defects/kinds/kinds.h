// For each kind on each axis, a defect that shows in that kind's cells and in no others of the
// axis. A driver is not told which cell it serves, so each defect works that out from the calls it
// gets.
#pragma once

#include "defects/defect.h"

namespace greencts::reference {

// A defect that strikes one kind, which its subclass recognises.
class KindDefect : public Defect {
 public:
  std::string kind;
};

struct KindRow {
  std::string kind;   // As on its axis.
  std::string words;  // They end the family's sentence.
  std::string profile = "h100";
};

// Defects that differ only in their kind. Each is named after its axis and kind.
struct KindFamily {
  std::string suite;
  std::string axis;
  std::string opening;  // Of each sentence.
  std::vector<KindRow> rows;
};

bool register_family(const KindFamily& family, KindDefect* (*make)());

template <typename Seeded>
bool register_family(const KindFamily& family) {
  return register_family(family, []() -> KindDefect* { return new Seeded; });
}

}  // namespace greencts::reference
