// Each kind of work.
#include "programs/kinds.h"
#include "programs/recipes.h"

namespace greencts::programs {
namespace {

// Drivers move few bytes in one way and many in another. Neither size is a multiple of a word.
int bytes_for(const std::string& kind) { return kind.starts_with("small") ? 13 : 32773; }

std::string in(const std::string& context) { return context == "primary" ? "" : " in=" + context; }

}  // namespace

std::string Recipes::probe() { return dice_.one_in(2) ? "probe=slow" : "probe=survey"; }

std::string Recipes::plain_work(const std::string& kind, const std::string& stream) {
  const char* to = dice_.one_in(4) ? " to=device" : "";
  if (kind == "2D kernel" || kind == "3D kernel") {
    return fmt::format("launch_in_dimensions {} {} dimensions={}", stream, probe(), kind[0]);
  }
  if (kind == "runtime launch") return "launch_through_runtime " + stream;
  if (kind.ends_with("host function")) return "host_function " + stream;
  if (kind == "value write") return "stream_write_value " + stream;
  if (kind == "word fill") return fmt::format("memory_fill {} bytes=4004{}", stream, to);
  if (kind.ends_with("fill")) {
    return fmt::format("memory_fill_bytes {} bytes={}{}", stream, bytes_for(kind), to);
  }
  if (kind.find("copy") != std::string::npos) {
    const char* verb = kind.ends_with(" in")           ? "copy_to_device"
                       : kind.ends_with("device copy") ? "copy_on_device"
                                                       : "copy_to_host";
    return fmt::format("{} {} bytes={}", verb, stream, bytes_for(kind));
  }
  if (kind == "cluster kernel" && dice_.one_in(3)) {
    return fmt::format("launch {} probe=survey shape=largest_cluster", stream);
  }
  if (kind == "kernel" && dice_.one_in(8)) return fmt::format("launch {} probe=multiply", stream);
  for (const char* shape : {"cooperative", "cluster", "shared"}) {
    if (kind.find(shape) != std::string::npos) {
      return fmt::format("launch {} {} shape={}", stream, probe(), shape);
    }
  }
  if (dice_.one_in(8))
    return fmt::format("launch {} probe=survey blocks={}", stream, 1 + dice_.below(8));
  return fmt::format("launch {} {}", stream, probe());
}

// A capture that cannot be ended would spoil the program, so all of it is tried on a copy.
std::string Recipes::captured(const std::string& kind, const Lane& lane,
                              const std::string& neighbour) {
  const Draft before = draft_;
  const Object* own = draft_.state().find(lane.stream);
  const bool can_capture = own != nullptr && !draft_.state().streams[own->index].is_blocking();
  const std::string origin =
      can_capture ? lane.stream : this->lane(lane.context, "made for it").stream;
  if (kind == "forked graph") {
    const Lane branch = this->lane(dice_.one_in(2) ? neighbour : lane.context, "made for it");
    const std::string event = draft_.make("e", "event_create");
    draft_.add("capture_begin {}", origin);
    draft_.make("w", fmt::format("launch {} {}", origin, probe()));
    const std::string first = draft_.make("w", "launch " + origin);
    draft_.add("event_record {} {}", event, origin);
    draft_.add("stream_wait_event {} {}", branch.stream, event);
    draft_.make("w", fmt::format("launch {} from={}", branch.stream, first));
    draft_.make("w", fmt::format("launch {} {}", branch.stream, probe()));
    draft_.add("event_record {} {}", event, branch.stream);
    draft_.add("stream_wait_event {} {}", origin, event);
  } else {
    draft_.add("capture_begin {}", origin);
    draft_.make("w", kind.starts_with("launch")
                         ? fmt::format("launch {} {}", origin, kind.substr(7))
                         : plain_work(kind, origin));
    if (dice_.one_in(8))
      draft_.add("green_record_event {} {}", neighbour, draft_.make("e", "event_create"));
  }
  std::string graph = draft_.make("graph", "capture_end " + origin);
  if (graph.empty()) draft_ = before;
  return graph;
}

std::string Recipes::built(const std::string& kind, const Lane& lane,
                           const std::string& neighbour) {
  std::string graph = draft_.make("graph", "graph_create");
  const std::string own = in(lane.context);
  const auto add = [&](const char* node, const std::string& options) {
    return draft_.make("w", fmt::format("graph_add_{} {} {}", node, graph, options));
  };
  if (kind == "conditional graph") {
    const std::string body = draft_.make("body", fmt::format("graph_add_conditional {} if={}{}",
                                                             graph, dice_.one_in(4) ? 0 : 1, own));
    draft_.make("w", fmt::format("graph_add_kernel {} {}{}", body, probe(), own));
    return graph;
  }
  std::string last;
  if (kind == "built graph" && dice_.one_in(4)) {
    with_current(lane.context, [&] { last = add("kernel", probe()); });
  } else {
    last = add("kernel", probe() + own);
  }
  if (kind == "wide graph")
    add("kernel", fmt::format("times={}{}", dice_.one_in(8) ? 140 : 11, own));
  if (kind == "edited graph") {
    draft_.make("w", fmt::format("kernel_node_set {} {}{}", last, probe(),
                                 dice_.one_in(2) ? in(neighbour) : own));
  } else if (kind == "built graph" && dice_.one_in(8)) {
    with_current(lane.context, [&] { draft_.add("kernel_node_write_back {}", last); });
  } else if (kind == "built fill and copy") {
    last = add("fill", fmt::format("bytes=32773 to=device after={}{}", last, own));
    add("copy", fmt::format("bytes=32773 from={0} after={0}{1}", last, own));
  } else if (dice_.one_in(3)) {
    last = dice_.one_in(3) ? add("host", "after=" + last) : add("kernel", "after=" + last + own);
    last = add("kernel", fmt::format("from={0} after={0}{1}", last, in(neighbour)));
    add("kernel", fmt::format("probe=survey after={}{}", last, in(neighbour)));
  }
  return graph;
}

std::string Recipes::executable(const std::string& kind, const Lane& lane,
                                const std::string& neighbour) {
  const std::string kernel = "launch " + probe();
  const auto any_graph = [&] {
    return dice_.one_in(2) ? captured(kernel, lane, neighbour)
                           : built("built graph", lane, neighbour);
  };
  const auto parent_of = [&](const std::string& child) {
    std::string parent = draft_.make("graph", "graph_create");
    draft_.add("graph_add_child {} child={}", parent, child);
    return parent;
  };
  std::string graph;
  if (kind == "cloned graph") {
    graph = draft_.make("graph",
                        "graph_clone " + (dice_.one_in(4) ? parent_of(any_graph()) : any_graph()));
  } else if (kind == "child graph") {
    graph = parent_of(any_graph());
  } else if (kind.starts_with("graph of")) {
    const Lane other =
        this->lane(kind.ends_with("neighbour") ? neighbour : "primary", "made for it");
    graph = captured(kernel, other, neighbour);
  } else if (kind == "updated graph" || kind == "replayed graph") {
    graph = captured(kernel, lane, neighbour);
  } else if (kind == "captured graph" && dice_.one_in(16)) {
    graph = captured("launch times=300", lane, neighbour);
  } else if (kind.starts_with("captured") || kind == "forked graph") {
    graph = captured(kind, lane, neighbour);
  } else {
    graph = built(kind, lane, neighbour);
  }
  std::string exec = draft_.make("x", "graph_instantiate " + graph);
  if (kind == "updated graph") {
    draft_.add("graph_exec_update {} {}", exec, captured(kernel, lane, neighbour));
  }
  if (kind == "replayed graph") {
    enter(lane);
    draft_.add("graph_launch {} {}{}", exec, lane.stream, dice_.one_in(2) ? " times=2" : "");
    draft_.add("stream_synchronize {}", lane.stream);
  }
  return exec;
}

Recipes::Submit Recipes::work(const std::string& kind, const Lane& lane,
                              const std::string& neighbour) {
  if (kind.find("graph") != std::string::npos || kind.starts_with("captured") ||
      kind.starts_with("built")) {
    return [this, lane, exec = executable(kind, lane, neighbour)] {
      enter(lane);
      draft_.add("graph_launch {} {}", exec, lane.stream);
    };
  }
  if (kind == "wait for the neighbour") {
    return [this, lane, other = this->lane(neighbour, "made for it")] {
      const std::string event = draft_.make("e", "event_create");
      draft_.make("w", fmt::format("launch {} probe=slow", other.stream));
      order("stream record", other, event);
      order("stream wait", lane, event);
    };
  }
  if (kind == "stream-ordered allocation") {
    return [this, lane] {
      enter(lane);
      const std::string memory =
          draft_.make("m", fmt::format("stream_allocate {} bytes=4099", lane.stream));
      const std::string written =
          draft_.make("w", fmt::format("copy_to_device {} bytes=4099 to={}", lane.stream, memory));
      draft_.make("w", fmt::format("copy_to_host {} bytes=4099 from={}", lane.stream, written));
      draft_.add("stream_free {} {}", memory, lane.stream);
    };
  }
  return [this, lane, call = plain_work(kind, lane.stream)] {
    enter(lane);
    draft_.make("w", call);
  };
}

}  // namespace greencts::programs
