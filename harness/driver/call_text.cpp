// Words recorded calls.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "driver/call_history.h"
#include "driver/comma_list.h"

namespace greencts::trace {
namespace {

using table::Parameter;
using table::Role;
using table::Type;

std::string number_text(Type type, std::uint64_t word) {
  const auto narrow = static_cast<std::uint32_t>(word);
  if (type == Type::i32 || type == Type::device) return std::to_string(static_cast<int>(narrow));
  if (type == Type::real) return fmt::format("{:.3g}", std::bit_cast<float>(narrow));
  if (type == Type::flags && narrow > 9) return fmt::format("{:#x}", narrow);
  return std::to_string(word);
}

std::string launch_text(const gcts_launch& kernel) {
  std::string shape = fmt::format("{}, {}", kernel.blocks, kernel.threads);
  if (kernel.shared_bytes != 0) append(shape, fmt::format("{} shared bytes", kernel.shared_bytes));
  if (kernel.cluster_size != 0) append(shape, fmt::format("clusters of {}", kernel.cluster_size));
  if (kernel.cooperative != 0) append(shape, "cooperative");
  const auto probe = static_cast<std::size_t>(kernel.probe);
  return fmt::format("{}<<<{}>>>",
                     probe < std::size(table::kProbeNames) ? table::kProbeNames[probe] : "unknown",
                     shape);
}

std::string group_text(const gcts_group& group) {
  std::string text = fmt::format("{} MPs", group.mp_count);
  if (group.coscheduled != 0) text += fmt::format(" co-scheduled in {}s", group.coscheduled);
  if (group.preferred_coscheduled != 0 && group.preferred_coscheduled != group.coscheduled) {
    text += fmt::format(" preferring {}s", group.preferred_coscheduled);
  }
  return group.flags == 0 ? text : fmt::format("{} with flags {:#x}", text, group.flags);
}

std::string contents_text(const ResourceSeen& seen) {
  if (seen.type == GCTS_RESOURCE_MP) return fmt::format("{} MPs", seen.mp_count);
  if (seen.type == GCTS_RESOURCE_QUEUE_CONFIG) return "a queue configuration";
  if (seen.type == GCTS_RESOURCE_QUEUE) return "work queues";
  return seen.type == GCTS_RESOURCE_INVALID ? "empty" : "of no known type";
}

std::string bracketed(std::string elements, std::size_t length) {
  if (length > kShownElements)
    append(elements, fmt::format("and {} more", length - kShownElements));
  return "[" + elements + "]";
}

// Numbers objects, results of calls and threads in the order in which they are shown.
class Writer {
 public:
  std::string line(const Step& step) {
    const Call& call = *step.call;
    std::string arguments;
    for (std::size_t index = 0; index < call.parameters().size(); ++index) {
      append(arguments, argument(step, index));
    }
    const std::string thread = name("thread ", call.thread);
    const std::string text =
        fmt::format("{}{}({})", thread == "thread 1" ? "" : "[" + thread + "] ",
                    vendor_function_name(table::row(call.entry_point).name), arguments);
    if (!call.returned) return text + " did not return";
    if (call.result.missing) return text + " is not in the driver";
    return fmt::format("{} = {}{}{}", text, vendor_code_name(call.result.raw),
                       call.succeeded() ? outputs(step) : "",
                       call.repeats > 1 ? ", repeatedly" : "");
  }

 private:
  std::string name(const std::string& kind, std::uint64_t identity) {
    auto& numbers = numbers_[kind];
    return kind + std::to_string(numbers.try_emplace(identity, numbers.size() + 1).first->second);
  }

  std::string handle(const Step& step, std::size_t index) {
    const Type type = step.call->parameters()[index].type;
    const std::uint64_t bits = handle_at(*step.call, index);
    if (bits == 0) return "NULL";
    if (type == Type::stream && bits == GCTS_STREAM_LEGACY) return "LEGACY";
    if (type == Type::stream && bits == GCTS_STREAM_PER_THREAD) return "PER_THREAD";
    // Nodes also come in arrays, whose objects are not followed.
    if (type == Type::node) return name(table::handle_name(type), bits);
    const Use& use = step.uses[index];
    return name(table::handle_name(type), use.object) + (use.destroyed ? " (destroyed)" : "");
  }

  std::string resource(const ResourceSeen& seen) {
    const Origin& origin = seen.origin;
    if (origin.serial == 0) return fmt::format("a made-up resource ({})", contents_text(seen));
    const auto siblings = table::row(origin.entry_point).parameters();
    const Parameter& written = siblings[origin.parameter];
    std::string text;
    if (std::ranges::count(siblings, Type::resource, &Parameter::type) == 1) {
      text = name("resource", origin.serial);
    } else {
      text = fmt::format("{}.{}", name("split", origin.serial), written.name);
      if (written.length >= 0) text += fmt::format("[{}]", origin.element);
    }
    return fmt::format("{} ({})", text, contents_text(seen));
  }

  // What a parameter holds or points to.
  std::string value(const Step& step, std::size_t index, bool afterwards) {
    const Call& call = *step.call;
    const Parameter& parameter = call.parameters()[index];
    if (parameter.is_handle() && parameter.length < 0) return handle(step, index);
    if (parameter.type == Type::launch) return launch_text(call.launch);
    if (!parameter.is_struct() && parameter.length < 0) {
      const Words& pointed_to = afterwards ? call.after : call.before;
      return number_text(parameter.type,
                         (parameter.is_output() ? pointed_to : call.arguments)[index]);
    }
    const std::size_t length = call.length(parameter, afterwards);
    std::string elements;
    for (const ResourceSeen& seen : call.resources_seen()) {
      if (seen.parameter == index) append(elements, resource(seen));
    }
    if (parameter.type == Type::group) {
      const std::span groups{afterwards ? call.groups_after : call.groups_before};
      for (const gcts_group& group : groups.first(std::min(length, kShownElements))) {
        append(elements, group_text(group));
      }
    }
    if (parameter.type == Type::u32) {
      for (const auto number : std::span{call.numbers}.first(std::min(length, kShownElements))) {
        append(elements, std::to_string(number));
      }
    }
    if (parameter.type == Type::node) {
      for (const auto node : std::span{call.nodes}.first(std::min(length, kShownElements))) {
        append(elements, name(table::handle_name(Type::node), node));
      }
    }
    return parameter.length < 0 ? elements : bracketed(elements, length);
  }

  std::string argument(const Step& step, std::size_t index) {
    const Call& call = *step.call;
    const Parameter& parameter = call.parameters()[index];
    const bool is_pointer = parameter.is_output() || parameter.is_struct() ||
                            parameter.length >= 0 || parameter.type == Type::callback;
    if (is_pointer && call.arguments[index] == 0) return fmt::format("{}=NULL", parameter.name);
    if (parameter.type == Type::callback) return parameter.name;
    if (!parameter.is_input()) return fmt::format("&{}{}", parameter.name, alias(call, index));
    std::string given = value(step, index, false);
    if (parameter.is_handle() || parameter.is_struct()) return given;
    return fmt::format("{}{}={}", parameter.role == Role::inout ? "&" : "", parameter.name, given);
  }

  static std::string alias(const Call& call, std::size_t index) {
    const auto parameters = call.parameters();
    for (std::size_t other = 0; other < parameters.size(); ++other) {
      if (other != index && parameters[other].type == parameters[index].type &&
          call.arguments[other] == call.arguments[index]) {
        return fmt::format(" (the same object as {})", parameters[other].name);
      }
    }
    return {};
  }

  std::string outputs(const Step& step) {
    std::string list;
    for (std::size_t index = 0; index < step.call->parameters().size(); ++index) {
      const Parameter& parameter = step.call->parameters()[index];
      if (!parameter.is_output() || step.call->arguments[index] == 0) continue;
      const std::string written = value(step, index, true);
      if (written.empty()) continue;
      const bool names_itself = parameter.is_handle() || parameter.type == Type::resource;
      append(list, names_itself ? written : fmt::format("{}={}", parameter.name, written));
    }
    return list.empty() ? "" : " -> " + list;
  }

  std::map<std::string, std::map<std::uint64_t, std::size_t>> numbers_;
};

}  // namespace

std::vector<std::string> describe_what_matters(const std::vector<const Call*>& calls) {
  std::vector<std::string> lines;
  Writer writer;
  std::uint64_t shown = 0;
  for (const Step& step : history_of(calls)) {
    if (!step.matters) continue;
    if (shown != 0 && step.call->serial != shown + 1) lines.emplace_back("...");
    lines.push_back(writer.line(step));
    shown = step.call->serial;
  }
  return lines;
}

}  // namespace greencts::trace
