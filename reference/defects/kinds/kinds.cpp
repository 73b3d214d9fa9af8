#include "defects/kinds/kinds.h"

#include <cctype>

namespace greencts::reference {
namespace {

std::string identifier(const std::string& words) {
  std::string name;
  for (const unsigned char letter : words) {
    if (std::isalnum(letter) != 0) {
      name += static_cast<char>(std::tolower(letter));
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  return name;
}

}  // namespace

bool register_family(const KindFamily& family, KindDefect* (*make)()) {
  for (const KindRow& row : family.rows) {
    const auto make_for_kind = [make, kind = row.kind]() -> Defect* {
      KindDefect* defect = make();
      defect->kind = kind;
      return defect;
    };
    all_defects().push_back({.suite = family.suite,
                             .name = identifier("only " + family.axis + " " + row.kind),
                             .profile = row.profile,
                             .sentence = family.opening + " " + row.words + ".",
                             .kind = family.axis + "=" + row.kind,
                             .make = make_for_kind});
  }
  return true;
}

}  // namespace greencts::reference
