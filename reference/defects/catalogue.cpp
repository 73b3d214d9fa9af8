#include "defects/catalogue.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "defects/defect.h"
#include "profiles/text.h"

namespace greencts::reference {

// Hands each call to the defect, one at a time, so that no defect needs a lock of its own.
class DefectiveDriver final : public Api {
 public:
  DefectiveDriver(Profile profile, std::unique_ptr<Defect> defect) : defect_(*defect) {
    defect_.alter(profile);
    defect_.profile_ = profile;
    ledger_ = std::make_unique<Ledger>(make_reference(profile, std::move(defect)));
    defect_.ledger_ = ledger_.get();
  }

  Nanos now() override { return ledger_->now(); }
  bool is_pinned(const void* host) override { return ledger_->is_pinned(host); }

  void advance(Nanos nanoseconds) override {
    const std::lock_guard lock(mutex_);
    ledger_->advance(nanoseconds);
  }

#define GREENCTS_HAND_OVER(name)                           \
  Result name(GREENCTS_PARAMETERS_##name) override {       \
    const std::lock_guard lock(mutex_);                    \
    return defect_.on_##name({GREENCTS_ARGUMENTS_##name}); \
  }
  GREENCTS_ENTRY_POINTS(GREENCTS_HAND_OVER)
#undef GREENCTS_HAND_OVER

 private:
  std::recursive_mutex mutex_;
  Defect& defect_;  // The reference owns it, as its policy.
  std::unique_ptr<Ledger> ledger_;
};

std::vector<DefectEntry>& all_defects() {
  static std::vector<DefectEntry> entries;
  return entries;
}

const DefectEntry& find_defect(std::string_view name) {
  std::string wanted = folded(name);
  std::replace(wanted.begin(), wanted.end(), '-', '_');
  std::vector<std::string_view> names;
  for (const DefectEntry& entry : all_defects()) {
    if (entry.name == wanted) return entry;
    names.push_back(entry.name);
  }
  throw std::invalid_argument("there is no defect '" + std::string(name) + "'; the nearest is '" +
                              std::string(nearest(wanted, names)) +
                              "', and `greencts mutate --list` shows them all");
}

std::unique_ptr<Api> make_defective(const Profile& profile, const DefectEntry& entry) {
  return std::make_unique<DefectiveDriver>(profile, std::unique_ptr<Defect>(entry.make()));
}

}  // namespace greencts::reference
