#include "calls.h"

namespace {

template <const auto& kFunction>
struct EventCall {
  Green green = device().context();
  Event event = green.record();

  gcts_green context = green;
  gcts_event handle = event;

  Result operator()() const { return kFunction(context, handle); }
};

using RecordCall = EventCall<api::green_record_event>;
using WaitCall = EventCall<api::green_wait_event>;

}  // namespace

GREENCTS_CASE(errors, record_null_context, Promise::errors,
              "A context's record refuses a null context.") {
  EXPECT_THAT(with_fault<RecordCall>([](auto& call) { call.context = nullptr; }),
              Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, record_null_event, Promise::errors,
              "A context's record refuses a null event.") {
  EXPECT_THAT(with_fault<RecordCall>([](auto& call) { call.handle = nullptr; }),
              Refused{Fault::bad_handle});
}

GREENCTS_CASE(errors, record_event_of_another_device, Promise::errors,
              "A context's record refuses an event of another device.", Needs::two_devices) {
  const Event foreign = (OnOtherDevice{}, new_event());
  const Result result = with_fault<RecordCall>([&](auto& call) { call.handle = foreign; });
  if (outcome().clause.level == Level::must) {
    EXPECT_THAT(result, Returns(GCTS_INVALID_HANDLE));
  } else {
    EXPECT_THAT(result, Fails());
  }
}

GREENCTS_CASE(errors, wait_null_context, Promise::errors,
              "A context's wait refuses a null context.") {
  EXPECT_THAT(with_fault<WaitCall>([](auto& call) { call.context = nullptr; }),
              Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, wait_null_event, Promise::errors, "A context's wait refuses a null event.") {
  EXPECT_THAT(with_fault<WaitCall>([](auto& call) { call.handle = nullptr; }),
              Refused{Fault::bad_handle});
}
