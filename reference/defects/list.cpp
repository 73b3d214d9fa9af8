// greencts-defects: prints the catalogue as JSON, for `greencts mutate`.
#include <iomanip>
#include <iostream>

#include "defects/catalogue.h"

int main() {
  const char* separator = "[";
  for (const auto& defect : greencts::reference::all_defects()) {
    std::cout << separator << "{\"name\": " << std::quoted(defect.name)
              << ", \"suite\": " << std::quoted(defect.suite)
              << ", \"profile\": " << std::quoted(defect.profile)
              << ", \"sentence\": " << std::quoted(defect.sentence)
              << ", \"kind\": " << std::quoted(defect.kind) << ", \"hangs\": " << std::boolalpha
              << defect.hangs << "}";
    separator = ",\n ";
  }
  std::cout << "]\n" << std::flush;
  return std::cout.good() ? 0 : 3;
}
