#include "core/api.h"

#include <mutex>
#include <new>

#include "core/driver.h"

namespace greencts::reference {
namespace {

// What all calls share: the lock, the passing of time, and refusals turned into codes.
class Entrance final : public Api {
 public:
  Entrance(const Profile& profile, std::unique_ptr<Policy> policy)
      : driver_(profile, std::move(policy)) {}

  Nanos now() override {
    const std::lock_guard lock(mutex_);
    return driver_.now();
  }

  void advance(Nanos nanoseconds) override {
    exclusively([&] {
      driver_.advance(nanoseconds);
      return kSuccess;
    });
  }

  bool is_pinned(const void* host) override {
    const std::lock_guard lock(mutex_);
    return driver_.is_pinned(host);
  }

#define GREENCTS_ENTER(name)                          \
  Result name(GREENCTS_PARAMETERS_##name) override {  \
    return exclusively([&] {                          \
      driver_.enter(Call::name);                      \
      return driver_.name(GREENCTS_ARGUMENTS_##name); \
    });                                               \
  }
  GREENCTS_ENTRY_POINTS(GREENCTS_ENTER)
#undef GREENCTS_ENTER

 private:
  template <typename Body>
  Result exclusively(const Body& body) {
    return exclusively([](const void* erased) { return (*static_cast<const Body*>(erased))(); },
                       &body);
  }

  Result exclusively(Result (*run)(const void*), const void* body) {
    const std::lock_guard lock(mutex_);
    if (entered_) return kNotPermitted;  // Only a host function can call from inside a call.
    entered_ = true;
    Result result = kSuccess;
    try {
      result = run(body);
    } catch (const Refusal& refusal) {
      result = refusal.code;
    } catch (const std::bad_alloc&) {
      result = kOutOfMemory;
    }
    entered_ = false;
    return result;
  }

  std::recursive_mutex mutex_;
  bool entered_ = false;
  Driver driver_;
};

}  // namespace

std::unique_ptr<Api> make_reference(const Profile& profile) {
  return make_reference(profile, std::make_unique<Policy>());
}

std::unique_ptr<Api> make_reference(const Profile& profile, std::unique_ptr<Policy> policy) {
  return std::make_unique<Entrance>(profile, std::move(policy));
}

}  // namespace greencts::reference
