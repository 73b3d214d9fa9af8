// Each case here uses a handle that a driver may have freed, so where the contract does not say
// what follows, no case runs after it in the same process.
#include "suite.h"

namespace {

using Calls = std::vector<std::pair<const char*, std::function<Result()>>>;

// Each call must work before `destroy`. One that the driver lacks is left out.
template <class Matcher>
void expect_after(const std::function<void()>& destroy, Calls calls, const Matcher& refused) {
  std::erase_if(calls, [](const auto& call) {
    const Result control = call.second();
    if (control.code != GCTS_NOT_SUPPORTED) set_up(control);
    return !control.ok();
  });
  destroy();
  for (const auto& [name, call] : calls) {
    const Point point{name};
    EXPECT_THAT(call(), refused);
  }
}

}  // namespace

GREENCTS_CASE(lifecycle, double_destroy, Promise::lifecycle,
              "A second destroy of a context is refused.", Trait::stale_handle) {
  gcts_green handle = device().context().release();
  set_up(api::green_destroy(handle));
  EXPECT_THAT(api::green_destroy(handle), Refused{Fault::dead_context});
}

GREENCTS_CASE(lifecycle, destroyed_context_is_refused, Promise::lifecycle,
              "Every call refuses a destroyed context.", Trait::own_process) {
  gcts_green green = device().context().release();
  const Event event = new_event();
  Resources own;
  std::uint64_t id = 0;
  gcts_context converted = nullptr;
  const auto create_stream = [&] {
    Stream stream;
    return api::green_stream_create(stream.out(), green, contract().stream_flags, 0);
  };
  Green successor;
  const auto destroy = [&] {
    set_up(api::green_destroy(green));
    // The stale handle must not come to mean a later context, unless it is handed out again.
    set_up(try_create(successor, device().small_group()));
    if (successor.get() == green) set_up(successor.destroy());
  };
  expect_after(
      destroy,
      {{"resource query", [&] { return api::green_resource(green, own.get(), GCTS_RESOURCE_MP); }},
       {"id", [&] { return api::green_id(green, &id); }},
       {"convert", [&] { return api::context_from_green(&converted, green); }},
       {"record", [&] { return api::green_record_event(green, event); }},
       {"wait", [&] { return api::green_wait_event(green, event); }},
       {"synchronise", [&] { return api::green_synchronize(green); }},
       {"stream create", create_stream}},
      Refused{Fault::dead_context});
}

GREENCTS_CASE(
    lifecycle, orphaned_stream_is_refused, Promise::lifecycle,
    "Every call that the contract does not exempt refuses a stream whose context was destroyed.",
    Trait::stale_handle, Trait::version_sensitive) {
  Green green = device().context();
  gcts_stream stream = green.new_stream().release();
  const DeviceBuffer data{4096};
  const Pinned host;
  const Event event = green.record();
  const gcts_launch work = spin_kernel(1, 1us);
  std::int32_t priority = 0;
  gcts_green owner = nullptr;
  Resources own;
  Calls calls{
      {"query", [&] { return api::stream_query(stream); }},
      {"launch", [&] { return api::launch(&work, stream); }},
      {"copy", [&] { return api::copy_to_host(host.data(), data.address(), 4, stream); }},
      {"fill", [&] { return api::memory_fill(data.address(), 0, 1, stream); }},
      {"priority", [&] { return api::stream_priority(stream, &priority); }},
      {"green context", [&] { return api::stream_green(stream, &owner); }},
      {"resource", [&] { return api::stream_resource(stream, own.get(), GCTS_RESOURCE_MP); }}};
  if (is_met(Feature::stream_events)) {
    calls.emplace_back("record", [&] { return api::event_record(event, stream); });
    calls.emplace_back("wait", [&] { return api::stream_wait_event(stream, event); });
  }
  calls.emplace_back("synchronise", [&] { return api::stream_synchronize(stream); });

  const auto answers = [](const char* function) {
    const auto& exempt = contract().orphan_stream_answers;
    return std::count(exempt.begin(), exempt.end(), function) != 0;
  };
  std::uint32_t flags = 0;
  if (answers("stream_flags")) {
    calls.emplace_back("flags", [&] { return api::stream_flags(stream, &flags); });
  }

  const Codes& codes = contract().orphan_stream_codes;
  expect_after([&] { set_up(green.destroy()); }, calls,
               [&](const Result& result) {
                 if (answers(result.function)) return Succeeds()(result);
                 return codes.empty() ? Fails()(result) : Returns(codes)(result);
               });
}

GREENCTS_CASE(lifecycle, orphaned_stream_is_destroyed, Promise::lifecycle,
              "Destroying a stream after its context gives the code that the contract documents.",
              Level::observe, Trait::stale_handle, Trait::version_sensitive) {
  Green green = device().context();
  Stream stream = green.new_stream();
  set_up(green.destroy());
  EXPECT_THAT(stream.destroy(),
              Returns(contract().destroys_orphans ? GCTS_SUCCESS : GCTS_CONTEXT_IS_DESTROYED));
}
