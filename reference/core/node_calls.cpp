// Graphs built by hand, and editing the nodes of any graph.
#include "core/driver.h"

namespace greencts::reference {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): as deep as the graphs are nested.
std::shared_ptr<GraphState> copy_of(const GraphState& graph, bool as_clone) {
  auto copy = std::make_shared<GraphState>(GraphState{graph.nodes});
  for (GraphNode& node : copy->nodes) {
    require(!node.condition, kNotSupported);
    node.history.cloned |= as_clone;
    if (node.body) node.body = copy_of(*node.body, as_clone);
  }
  return copy;
}

}  // namespace

Result Driver::graph_create(Graph* graph) {
  require(graph != nullptr);
  *graph = graphs_.add(std::make_shared<GraphState>());
  return kSuccess;
}

Result Driver::graph_clone(Graph* clone, Graph graph) {
  require(clone != nullptr);
  *clone = graphs_.add(copy_of(graph_at(graph), true));
  return kSuccess;
}

Result Driver::graph_destroy(Graph graph) {
  require(!graph_at(graph).owned_by_node);
  forget_nodes(graph_at(graph));
  graphs_.remove(graph, kInvalidValue);
  return kSuccess;
}

void Driver::name_nodes(GraphState& graph) {
  for (size_t index = graph.handles.size(); index < graph.nodes.size(); ++index) {
    graph.handles.push_back(nodes_.add(std::make_shared<NodeState>(NodeState{&graph, index})));
  }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the graphs are nested.
void Driver::forget_nodes(const GraphState& graph) {
  for (const Node node : graph.handles) nodes_.remove(node, kInvalidValue);
  for (const GraphNode& node : graph.nodes) {
    if (!node.condition) continue;
    forget_nodes(*node.body);
    graphs_.remove_if([&](const GraphState& each) { return &each == node.body.get(); });
  }
}

Result Driver::add_node(Node* handle, Graph graph, const Node* after, size_t count,
                        GraphNode node) {
  require(handle != nullptr && (after != nullptr || count == 0));
  GraphState& state = graph_at(graph);
  for (const Node earlier : std::span{after, count}) {
    const auto [owner, index] = *nodes_.at(earlier, kInvalidValue);
    require(owner == &state && std::ranges::count(node.after, index) == 0);
    node.after.push_back(index);
  }
  state.nodes.push_back(std::move(node));
  name_nodes(state);
  *handle = state.handles.back();
  return kSuccess;
}

std::shared_ptr<const Job> Driver::node_job(const Launch* kernel, const ContextState& context) {
  require(kernel != nullptr && kernel->cooperative == 0 && kernel->cluster_size == 0);
  return std::make_shared<const Job>(make_job(kernel, context));
}

Result Driver::graph_add_kernel(Node* node, Graph graph, const Node* after, size_t count,
                                const Launch* kernel, Green green) {
  const ContextPtr& context = green_or_current(green);
  return add_node(node, graph, after, count, {node_job(kernel, *context), context});
}

Result Driver::graph_add_fill(Node* node, Graph graph, const Node* after, size_t count, Address to,
                              uint32_t byte, size_t bytes, Green green) {
  return add_node(node, graph, after, count, {byte_fill(to, byte, bytes), green_or_current(green)});
}

Result Driver::graph_add_copy(Node* node, Graph graph, const Node* after, size_t count, Address to,
                              Address from, size_t bytes, Green green) {
  return add_node(node, graph, after, count,
                  {device_copy(to, from, bytes), green_or_current(green)});
}

Result Driver::graph_add_host(Node* node, Graph graph, const Node* after, size_t count,
                              HostFunction function, void* argument, Green green) {
  require(!graph_at(graph).owned_by_node && (green == nullptr || rules_.host_nodes_name_a_context));
  return add_node(node, graph, after, count,
                  {host_call(function, argument), green != nullptr ? green_at(green) : nullptr});
}

Result Driver::graph_add_child(Node* node, Graph graph, const Node* after, size_t count,
                               Graph child) {
  return add_node(node, graph, after, count, {.body = copy_of(graph_at(child), false)});
}

Result Driver::graph_add_conditional(Node* node, Graph graph, const Node* after, size_t count,
                                     uint32_t condition, Graph* body, Green green) {
  require(body != nullptr);
  const auto state = std::make_shared<GraphState>(GraphState{.owned_by_node = true});
  add_node(node, graph, after, count,
           {.context = green_or_current(green), .body = state, .condition = condition});
  *body = graphs_.add(state);
  return kSuccess;
}

Result Driver::graph_nodes(Graph graph, Node* nodes, size_t* count) {
  require(count != nullptr);
  GraphState& state = graph_at(graph);
  name_nodes(state);
  if (nodes == nullptr) {
    *count = state.handles.size();
    return kSuccess;
  }
  std::fill_n(nodes, *count, nullptr);
  *count = std::min(*count, state.handles.size());
  std::copy_n(state.handles.begin(), *count, nodes);
  return kSuccess;
}

GraphNode& Driver::kernel_node_at(Node node) {
  const auto [graph, index] = *nodes_.at(node, kInvalidValue);
  require(std::holds_alternative<std::shared_ptr<const Job>>(graph->nodes[index].work));
  return graph->nodes[index];
}

Result Driver::kernel_node_get(Node node, Launch* kernel) {
  require(kernel != nullptr);
  *kernel = std::get<std::shared_ptr<const Job>>(kernel_node_at(node).work)->launch;
  return kSuccess;
}

Result Driver::kernel_node_set(Node node, const Launch* kernel, Green green) {
  GraphNode& edited = kernel_node_at(node);
  const ContextPtr& context = green_or_current(green);
  edited.work = node_job(kernel, *context);
  edited.context = context;
  return kSuccess;
}

// What is read names a function, so the context in it is ignored, and the current one is used.
Result Driver::kernel_node_write_back(Node node) {
  Launch kernel{};
  kernel_node_get(node, &kernel);
  return kernel_node_set(node, &kernel, nullptr);
}

}  // namespace greencts::reference
