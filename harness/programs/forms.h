// The vocabulary of programs. Every verb but the three directives is an entry point of the API
// table, which gives its parameters and the feature that it needs.
#pragma once

#include <greencts/table.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace greencts::programs {

// What a name stands for. A part is one group of a split, or its remainder.
enum class Sort : std::uint8_t {
  nothing,
  split,
  part,
  context,
  stream,
  event,
  output,
  memory,
  graph,
  exec,
};
constexpr std::size_t kSorts = static_cast<std::size_t>(Sort::exec) + 1;
// Such as "a stream".
const char* sort_name(Sort sort);

// What a verb means to the model. Several verbs may mean the same, of different operands.
enum class Action : std::uint8_t {
  open,
  keep,
  finish,
  split,
  create_context,
  create_stream,
  create_event,
  allocate,
  destroy,
  query,
  push,
  pop,
  set_current,
  record,
  wait,
  synchronize,
  poll,
  submit,
  await_value,
  begin_capture,
  end_capture,
  create_graph,
  add_node,
  add_child,
  add_conditional,
  set_node,
  write_back,
  copy_graph,
  update,
  launch_graph,
};

struct Form {
  std::string_view verb;
  Action action;
  Sort result;
  std::vector<Sort> operands;
  std::vector<std::string_view> options;
  const table::Row* row = nullptr;  // Null for a directive.
};

const std::vector<Form>& forms();
// Null if there is no such verb.
const Form* form_of(std::string_view verb);

}  // namespace greencts::programs
