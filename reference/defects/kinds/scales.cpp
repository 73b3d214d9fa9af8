// A table overflows, once a program has many of one thing between two waits for an event.
#include "defects/kinds/kinds.h"

namespace greencts::reference {
namespace {

constexpr size_t kRoom = 256;
constexpr size_t kRoomForLargeThings = 128;
constexpr size_t kRoomForContexts = 32;

struct Counts {
  size_t launches_in_a_row = 0;
  size_t changes_of_stream = 0;
  size_t destroyed_streams = 0;
  size_t records = 0;
  size_t waits = 0;
  size_t captured_nodes = 0;
  size_t built_nodes = 0;
  size_t graph_launches = 0;
};

class Overflow final : public KindDefect {
 public:
  AFTER(launch) {
    if (is_capturing(call.stream)) {
      ++counts_.captured_nodes;
    } else if (std::exchange(last_, call.stream) == call.stream) {
      ++counts_.launches_in_a_row;
    } else {
      ++counts_.changes_of_stream;
    }
  }
  AFTER(stream_destroy) { counts_.destroyed_streams += call.stream == last_ ? 1 : 0; }
  AFTER(green_record_event) { ++counts_.records; }
  AFTER(green_wait_event) { ++counts_.waits; }
  AFTER(graph_add_kernel) { ++counts_.built_nodes; }
  AFTER(graph_launch) { ++counts_.graph_launches; }
  AFTER(event_synchronize) { counts_ = {}; }

  ANSWERS(context_record_event, kSuccess, what_overflows() == kind);

 private:
  // Many streams also mean many launches, so the more particular things come first.
  std::string what_overflows() {
    if (api().greens().size() > kRoomForContexts) return "contexts";
    if (api().streams_outside(nullptr).size() > kRoom) return "streams";
    if (counts_.destroyed_streams > kRoomForLargeThings) return "destroyed streams";
    if (counts_.graph_launches > kRoomForLargeThings) return "graph launches";
    if (counts_.built_nodes > kRoomForLargeThings) return "graph branches";
    if (counts_.captured_nodes > kRoom) return "graph nodes";
    if (counts_.waits > kRoom) return "waits";
    if (counts_.records > kRoom) return "records";
    if (counts_.changes_of_stream > 2 * kRoom) return "alternating launches";
    return counts_.launches_in_a_row > 2 * kRoom ? "launches" : "";
  }

  Counts counts_;
  Stream last_ = nullptr;
};

[[maybe_unused]] const bool kScaleKinds = register_family<Overflow>(
    {"events",
     "scale",
     "The record of a converted or primary context is lost after more than",
     {{"launches", "512 launches on one stream"},
      {"alternating launches", "512 changes of stream"},
      {"streams", "256 live streams"},
      {"destroyed streams", "128 streams destroyed with work in them"},
      {"records", "256 other records"},
      {"waits", "256 waits"},
      {"graph nodes", "256 captured kernels"},
      {"graph branches", "128 built kernel nodes"},
      {"graph launches", "128 graph launches"},
      {"contexts", "32 live contexts"}}});

}  // namespace
}  // namespace greencts::reference
