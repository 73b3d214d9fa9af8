// The reference as its callers see it: one virtual function for each driver call.
#pragma once

#include <memory>
#include <utility>

#include "core/types.h"

namespace greencts::reference {

class Policy;
struct Profile;

// Any thread may make any call. Arguments arrive unchecked, as a driver's do.
class Api {
 public:
  virtual ~Api() = default;

  virtual Nanos now() = 0;
  virtual void advance(Nanos nanoseconds) = 0;
  virtual bool is_pinned(const void* host) = 0;

#define GREENCTS_DECLARE(name) virtual Result name(GREENCTS_PARAMETERS_##name) = 0;
  GREENCTS_ENTRY_POINTS(GREENCTS_DECLARE)
#undef GREENCTS_DECLARE
};

// Forwards every call. Override some to change what the layer beneath is asked, or answers.
class Layer : public Api {
 public:
  explicit Layer(std::unique_ptr<Api> inner) : inner_(std::move(inner)) {}

  Nanos now() override { return inner_->now(); }
  void advance(Nanos nanoseconds) override { inner_->advance(nanoseconds); }
  bool is_pinned(const void* host) override { return inner_->is_pinned(host); }

#define GREENCTS_FORWARD(name)                       \
  Result name(GREENCTS_PARAMETERS_##name) override { \
    return inner_->name(GREENCTS_ARGUMENTS_##name);  \
  }
  GREENCTS_ENTRY_POINTS(GREENCTS_FORWARD)
#undef GREENCTS_FORWARD

 protected:
  Api& inner() { return *inner_; }

 private:
  std::unique_ptr<Api> inner_;
};

std::unique_ptr<Api> make_reference(const Profile& profile);
std::unique_ptr<Api> make_reference(const Profile& profile, std::unique_ptr<Policy> policy);

}  // namespace greencts::reference
