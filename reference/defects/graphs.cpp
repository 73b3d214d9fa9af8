// Faults of graphs that are built, copied, edited or left behind, and of child kernels.
#include <set>

#include "core/objects.h"
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(api, green_node_forgets_its_shared_bytes, h100,
              "A kernel node reports no shared memory, whatever it was given.") {
  AFTER(kernel_node_get) { call.kernel->shared_bytes = 0; }
};

struct DEFECT(errors, conditional_body_takes_any_context, h100,
              "A kernel in a conditional node's body is moved to that node's context.") {
  std::map<Graph, Green> bodies;
  AFTER(graph_add_conditional) { bodies[*call.body] = call.green; }
  BEFORE(graph_add_kernel) {
    if (bodies.contains(call.graph)) call.green = bodies[call.graph];
  }
};

struct DEFECT(events, copy_node_loses_its_edges, h100,
              "A copy node in a green context follows no other node.") {
  BEFORE(graph_add_copy) {
    if (call.green != nullptr) call.count = 0;
  }
};

struct DEFECT(events, green_condition_is_always_true, h100,
              "A conditional node in a green context always runs its body.") {
  BEFORE(graph_add_conditional) {
    if (call.green != nullptr) call.condition = 1;
  }
};

struct DEFECT(events, green_stream_ignores_value_waits, h100,
              "A green stream's wait for a value holds nothing.") {
  ANSWERS(stream_wait_value, kSuccess, owner_of(call.stream) != nullptr);
};

// Such a graph takes no virtual time, so its launches are counted in place of a busy stream.
struct DEFECT(isolation, launch_fails_beside_a_conditional_graph, h100,
              "A launch fails once another stream has been given a hundred launches of a graph "
              "whose condition is false.") {
  bool has_false_condition = false;
  Stream relaunching = nullptr;
  int launches = 0;
  AFTER(graph_add_conditional) { has_false_condition = call.condition == 0; }
  AFTER(graph_launch) {
    launches = has_false_condition && call.stream == relaunching ? launches + 1 : 0;
    relaunching = call.stream;
  }
  ANSWERS(launch, kUnknownError, launches >= 100 && relaunching != call.stream);
};

struct DEFECT(isolation, write_back_is_refused, h100,
              "A kernel node refuses the parameters that it gave out.") {
  ANSWERS(kernel_node_write_back, kInvalidValue, true);
};

struct DEFECT(isolation, built_nodes_run_in_turn, h100,
              "A kernel node with no edge follows the one that was added before it.") {
  std::pair<Graph, Node> last;
  INSTEAD_OF(graph_add_kernel) {
    if (call.count == 0 && call.graph == last.first) {
      call.after = &last.second;
      call.count = 1;
    }
    const Result result = call.make(api());
    if (result == kSuccess) last = {call.graph, *call.node};
    return result;
  }
};

struct DEFECT(isolation, captured_branches_run_in_turn, h100,
              "A captured kernel follows the one that another context captured before it.") {
  Stream last = nullptr;
  BEFORE(launch) {
    Stream earlier = std::exchange(last, call.stream);
    if (!is_capturing(call.stream) || !is_capturing(earlier)) return;
    if (owner_of(earlier) != owner_of(call.stream)) add_edge(call.stream, earlier);
  }
};

struct DEFECT(isolation, clone_loses_a_child_graphs_context, h100,
              "A kernel that was both cloned and nested runs on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.history.cloned && job.history.nested ? whole_device() : mps;
  }
};

struct DEFECT(isolation, unnamed_node_goes_to_the_newest_context, h100,
              "Under a green context, a kernel node that names none goes to the newest.") {
  BEFORE(graph_add_kernel) {
    if (call.green == nullptr && current_green() != nullptr) call.green = newest_green();
  }
};

struct DEFECT(isolation, host_node_pins_later_kernels, h100,
              "After a host node, a graph's kernels run in the context of the one before it.") {
  std::pair<Graph, Green> last;
  std::pair<Graph, Green> pinned;
  AFTER(graph_add_host) {
    if (call.graph == last.first) pinned = last;
  }
  BEFORE(graph_add_kernel) {
    if (call.graph == pinned.first) call.green = pinned.second;
    last = {call.graph, call.green};
  }
};

struct DEFECT(isolation, child_kernels_lift_every_mask, h100,
              "From the first child kernel on, every kernel may use the whole device.") {
  bool lifted = false;
  BEFORE(launch_from_device) { lifted = true; }
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return lifted ? whole_device() : mps;
  }
};

struct DEFECT(lifecycle, graph_keeps_its_context_without_a_mask, h100,
              "A context that was captured in is never really destroyed, but loses its mask.") {
  std::set<Green> captured_in;
  std::set<uint64_t> unmasked;
  AFTER(capture_end) { captured_in.insert(owner_of(call.stream)); }
  INSTEAD_OF(green_destroy) {
    if (call.green == nullptr || captured_in.erase(call.green) == 0) return call.make(api());
    unmasked.insert(serial_of(call.green, Kind::kGreen));
    return kSuccess;
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return unmasked.contains(job.partition.green) ? whole_device() : mps;
  }
};

struct DEFECT(lifecycle, graph_of_a_destroyed_context_crashes, h100,
              "Launching a graph whose context was destroyed is a crash.") {
  INSTEAD_OF(graph_launch) {
    const Result result = call.make(api());
    if (result == kContextIsDestroyed) crash();
    return result;
  }
};

}  // namespace
}  // namespace greencts::reference
