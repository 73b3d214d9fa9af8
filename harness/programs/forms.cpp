#include "programs/forms.h"

#include <algorithm>
#include <array>

namespace greencts::programs {
namespace {

std::vector<Form> unlinked_forms() {
  using enum Sort;
  using A = Action;
  return {
      {"open", A::open, nothing, {output}},
      {"keep", A::keep, nothing},
      {"finish", A::finish, nothing},

      {"split_by_count", A::split, split, {context}, {"min", "groups", "flags"}},
      {"split_structured", A::split, split, {context}, {"min", "groups", "unit", "flags"}},
      {"split_in_domains", A::split, split, {context}, {"min", "domain", "flags"}},
      {"green_create", A::create_context, context, {part}, {"with", "queues", "flags"}},
      {"green_destroy", A::destroy, nothing, {context}},
      {"context_push", A::push, nothing, {context}, {"times"}},
      {"context_pop", A::pop, nothing, {}, {"times"}},
      {"context_set_current", A::set_current, nothing, {context}},

      {"green_resource", A::query, nothing, {context}},
      {"context_resource", A::query, nothing, {context}},
      {"green_device", A::query, nothing, {context}},
      {"context_get_current", A::query, nothing},
      {"stream_resource", A::query, nothing, {stream}},
      {"stream_green", A::query, nothing, {stream}},
      {"stream_priority", A::query, nothing, {stream}},
      {"stream_flags", A::query, nothing, {stream}},

      {"green_stream_create", A::create_stream, stream, {context}, {"priority"}},
      {"stream_create", A::create_stream, stream, {}, {"priority", "flags"}},
      {"stream_destroy", A::destroy, nothing, {stream}},
      {"event_create", A::create_event, event},
      {"event_destroy", A::destroy, nothing, {event}},

      {"event_record", A::record, nothing, {event, stream}},
      {"green_record_event", A::record, nothing, {context, event}, {"times"}},
      {"context_record_event", A::record, nothing, {context, event}, {"times"}},
      {"stream_wait_event", A::wait, nothing, {stream, event}},
      {"green_wait_event", A::wait, nothing, {context, event}, {"times"}},
      {"context_wait_event", A::wait, nothing, {context, event}, {"times"}},
      {"stream_synchronize", A::synchronize, nothing, {stream}},
      {"event_synchronize", A::synchronize, nothing, {event}},
      {"green_synchronize", A::synchronize, nothing, {context}},
      {"context_synchronize_named", A::synchronize, nothing, {context}},
      {"context_synchronize", A::synchronize, nothing},
      {"stream_query", A::poll, nothing, {stream}},
      {"event_query", A::poll, nothing, {event}},

      {"launch", A::submit, output, {stream}, {"probe", "shape", "blocks", "from", "times"}},
      {"launch_in_dimensions", A::submit, output, {stream}, {"probe", "dimensions"}},
      {"launch_through_runtime", A::submit, output, {stream}, {"blocks"}},
      {"memory_fill", A::submit, output, {stream}, {"bytes", "to"}},
      {"memory_fill_bytes", A::submit, output, {stream}, {"bytes", "to"}},
      {"copy_to_device", A::submit, output, {stream}, {"bytes", "from", "to"}},
      {"copy_to_host", A::submit, output, {stream}, {"bytes", "from"}},
      {"copy_on_device", A::submit, output, {stream}, {"bytes", "from", "to"}},
      {"host_function", A::submit, output, {stream}},
      {"stream_write_value", A::submit, output, {stream}},
      {"stream_wait_value", A::await_value, nothing, {stream, output}},

      {"memory_allocate", A::allocate, memory, {}, {"bytes"}},
      {"memory_free", A::destroy, nothing, {memory}},
      {"stream_allocate", A::allocate, memory, {stream}, {"bytes"}},
      {"stream_free", A::destroy, nothing, {memory, stream}},

      {"capture_begin", A::begin_capture, nothing, {stream}},
      {"capture_end", A::end_capture, graph, {stream}},
      {"graph_create", A::create_graph, graph},
      {"graph_add_kernel",
       A::add_node,
       output,
       {graph},
       {"probe", "blocks", "from", "in", "after", "times"}},
      {"graph_add_fill", A::add_node, output, {graph}, {"bytes", "to", "in", "after"}},
      {"graph_add_copy", A::add_node, output, {graph}, {"bytes", "from", "in", "after"}},
      {"graph_add_host", A::add_node, output, {graph}, {"after"}},
      {"graph_add_child", A::add_child, nothing, {graph}, {"child", "after"}},
      {"graph_add_conditional", A::add_conditional, graph, {graph}, {"if", "in", "after"}},
      {"kernel_node_set", A::set_node, output, {output}, {"probe", "in"}},
      {"kernel_node_write_back", A::write_back, nothing, {output}},
      {"graph_clone", A::copy_graph, graph, {graph}},
      {"graph_instantiate", A::copy_graph, exec, {graph}},
      {"graph_exec_update", A::update, nothing, {exec, graph}},
      {"graph_launch", A::launch_graph, nothing, {exec, stream}, {"times"}},
      {"graph_destroy", A::destroy, nothing, {graph}},
      {"graph_exec_destroy", A::destroy, nothing, {exec}},
  };
}

}  // namespace

const char* sort_name(Sort sort) {
  static constexpr std::array<const char*, kSorts> kNames{
      "nothing",  "a split",         "a part of a split", "a context", "a stream",
      "an event", "a piece of work", "an allocation",     "a graph",   "an executable graph"};
  return kNames.at(static_cast<std::size_t>(sort));
}

const std::vector<Form>& forms() {
  static const std::vector<Form> kForms = [] {
    std::vector<Form> all = unlinked_forms();
    for (Form& form : all) {
      for (const table::Row& row : table::kRows) {
        if (form.verb == row.name) form.row = &row;
      }
      if (form.row != nullptr) form.options.emplace_back("thread");
    }
    return all;
  }();
  return kForms;
}

const Form* form_of(std::string_view verb) {
  const auto found = std::ranges::find(forms(), verb, &Form::verb);
  return found == forms().end() ? nullptr : &*found;
}

}  // namespace greencts::programs
