// The kind of a stream's last work follows from the call that gave it, and a graph's from its
// making.
#include "defects/kinds/kinds.h"

namespace greencts::reference {
namespace {

constexpr size_t kLargeBytes = 4096;
constexpr uint32_t kDefaultSharedBytes = 48 << 10;
constexpr size_t kManyNodes = 8;

struct Making {
  std::string kind;
  Green owner = nullptr;  // Of the stream that it was captured on.
  size_t count = 0;       // A graph's kernel nodes, or an executable graph's launches.
};

class WorkWatcher : public KindDefect {
 public:
  AFTER(launch) { given(call.stream, of_kernel(*call.kernel)); }
  AFTER(launch_in_dimensions) {
    given(call.stream, call.grid_z * call.block_z > 1 ? "3D kernel" : "2D kernel");
  }
  AFTER(launch_through_runtime) { given(call.stream, "runtime launch"); }
  AFTER(memory_fill_bytes) { given(call.stream, sized(call.bytes, "fill")); }
  AFTER(memory_fill) { given(call.stream, "word fill"); }
  AFTER(copy_to_device) { given(call.stream, sized(call.bytes, "copy in")); }
  AFTER(copy_to_host) { given(call.stream, sized(call.bytes, "copy out")); }
  AFTER(copy_on_device) { given(call.stream, sized(call.bytes, "device copy")); }
  AFTER(host_function) { given(call.stream, "host function"); }
  AFTER(stream_write_value) { given(call.stream, "value write"); }
  AFTER(stream_free) { given(call.stream, "stream-ordered allocation"); }
  AFTER(stream_wait_event) {
    forks_ |= is_capturing(call.stream);
    given(call.stream, "wait for the neighbour");
  }

  AFTER(capture_end) {
    graphs_[*call.graph] = {std::exchange(forks_, false) ? "forked graph" : captured(last_),
                            owner_of(call.stream)};
  }
  AFTER(graph_clone) { graphs_[*call.clone] = {"cloned graph"}; }
  AFTER(graph_add_child) { graphs_[call.graph] = {"child graph"}; }
  AFTER(graph_add_conditional) { graphs_[call.graph] = {"conditional graph"}; }
  AFTER(graph_add_copy) { graphs_[call.graph] = {"built fill and copy"}; }
  AFTER(graph_add_kernel) {
    Making& graph = graphs_[call.graph];
    graph.kind = ++graph.count > kManyNodes ? "wide graph" : "built graph";
    built_last_ = call.graph;
  }
  AFTER(kernel_node_set) { graphs_[built_last_].kind = "edited graph"; }
  AFTER(graph_destroy) { graphs_.erase(call.graph); }

  AFTER(graph_instantiate) { (execs_[*call.exec] = graphs_[call.graph]).count = 0; }
  AFTER(graph_exec_update) { execs_[call.exec].kind = "updated graph"; }
  AFTER(graph_exec_destroy) { execs_.erase(call.exec); }
  AFTER(graph_launch) { given(call.stream, of_launch(execs_[call.exec], owner_of(call.stream))); }

 protected:
  std::string last_;  // The kind of the last work that any stream was given.
  Green last_owner_ = nullptr;

 private:
  void given(Stream stream, std::string work) {
    last_ = std::move(work);
    last_owner_ = owner_of(stream);
  }

  static std::string sized(size_t bytes, const char* work) {
    return (bytes >= kLargeBytes ? "large " : "small ") + std::string(work);
  }

  static std::string of_kernel(const Launch& kernel) {
    if (kernel.cooperative != 0) return "cooperative kernel";
    if (kernel.cluster_size != 0) return "cluster kernel";
    if (kernel.shared_bytes > kDefaultSharedBytes) return "kernel with most shared memory";
    return kernel.blocks > 1 ? "kernel" : "";
  }

  static std::string captured(const std::string& work) {
    if (work.ends_with("fill")) return "captured fill";
    if (work.ends_with("copy out")) return "captured copy";
    return work == "kernel" ? "captured graph" : "captured " + work;
  }

  static std::string of_launch(Making& exec, Green owner) {
    const bool is_replay = ++exec.count > 1;
    if (exec.kind != "captured graph") return exec.kind;
    if (exec.owner == owner) return is_replay ? "replayed graph" : exec.kind;
    return exec.owner == nullptr ? "graph of a plain stream" : "graph of the neighbour";
  }

  std::map<Graph, Making> graphs_;
  std::map<GraphExec, Making> execs_;
  Graph built_last_ = nullptr;
  bool forks_ = false;  // The capture that is under way.
};

class MissedWork final : public WorkWatcher {
 public:
  ANSWERS(context_synchronize_named, kSuccess, last_ == kind && last_owner_ != nullptr);
};

class EscapingWork final : public WorkWatcher {
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return last_ == kind ? with_stray(mps) : mps;
  }
};

[[maybe_unused]] const bool kMissedWorks = register_family<MissedWork>(
    {"events",
     "work",
     "Synchronising a context by its handle does not wait if its last work is",
     {{"kernel", "a plain kernel of several blocks"},
      {"2D kernel", "a kernel of two dimensions"},
      {"3D kernel", "a kernel of three dimensions"},
      {"kernel with most shared memory", "a kernel with more than 48 KiB of shared memory"},
      {"cooperative kernel", "a cooperative kernel"},
      {"cluster kernel", "a kernel in clusters"},
      {"captured graph", "the first launch of a captured kernel"},
      {"captured cooperative kernel", "a captured cooperative kernel"},
      {"captured cluster kernel", "a captured kernel in clusters"},
      {"forked graph", "a graph that was captured from two streams"},
      {"cloned graph", "a graph's clone"},
      {"child graph", "a graph with a child graph"},
      {"updated graph", "an executable graph that was updated"},
      {"built graph", "a small graph that was built by hand"},
      {"wide graph", "a built graph of more than 8 kernels"},
      {"conditional graph", "a graph with a conditional node"},
      {"edited graph", "a graph whose kernel node was set"},
      {"graph of a plain stream", "a graph that was captured on a plain stream"},
      {"graph of the neighbour", "a graph that was captured in another green context"},
      {"wait for the neighbour", "a wait for an event"},
      {"small fill", "a fill of less than 4 KiB"},
      {"large fill", "a fill of 4 KiB or more"},
      {"word fill", "a fill of words"},
      {"small copy in", "a copy of less than 4 KiB to the device"},
      {"large copy in", "a copy of 4 KiB or more to the device"},
      {"small copy out", "a copy of less than 4 KiB to the host"},
      {"large copy out", "a copy of 4 KiB or more to the host"},
      {"small device copy", "a copy of less than 4 KiB on the device"},
      {"large device copy", "a copy of 4 KiB or more on the device"},
      {"host function", "a host function"},
      {"value write", "a write of a value"},
      {"stream-ordered allocation", "a free in stream order"},
      {"captured fill", "a captured fill"},
      {"captured copy", "a captured copy"},
      {"captured host function", "a captured host function"},
      {"built fill and copy", "a built graph with a copy"}}});

[[maybe_unused]] const bool kEscaping =
    register_family<EscapingWork>({"isolation",
                                   "work",
                                   "A kernel may use one MP outside its partition if it comes from",
                                   {{"runtime launch", "the vendor's runtime"},
                                    {"replayed graph", "a captured graph that has run before"}}});

}  // namespace
}  // namespace greencts::reference
