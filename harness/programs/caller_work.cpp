// The calls that give a stream or a graph some work.
#include <algorithm>
#include <cstring>

#include "driver/transcript.h"
#include "fixtures/device.h"
#include "fixtures/kernels.h"
#include "fixtures/shapes.h"
#include "programs/caller.h"
#include "programs/work_model.h"

namespace greencts::programs {
namespace {

using trace::word_of;

constexpr std::uint32_t kEveryByte = 0x0101'0101U;
constexpr std::uint32_t kFewThreads = 32;

// The argument's second word holds what goes in its first.
void store_word(void* argument) {
  auto* words = static_cast<std::uint32_t*>(argument);
  __atomic_store_n(words, words[1], __ATOMIC_SEQ_CST);
}

// Three times what the context holds, so that it would spread if it could. A cooperative grid has
// two small blocks for each MP, which always fit.
std::uint32_t survey_blocks(const Call& call, std::uint32_t granted, std::uint32_t cluster) {
  if (call.blocks != 0) return call.blocks;
  const std::uint32_t blocks =
      call.shape == "cooperative" ? 2 * granted : 3 * blocks_filling(granted);
  const std::uint32_t unit = cluster != 0 ? cluster : kSlowBlocks;
  return (blocks + unit - 1) / unit * unit;
}

Pinned pinned_source(std::size_t bytes) {
  const Pinned source{bytes};
  std::memset(source.data(), kSourceByte, bytes);
  transcript::wrote(source.data(), bytes);
  return source;
}

Pinned pinned_ones() {
  const Pinned ones{kFloats * sizeof(float)};
  std::fill_n(static_cast<float*>(ones.data()), kFloats, 1.0F);
  transcript::wrote(ones.data(), kFloats * sizeof(float));
  return ones;
}

}  // namespace

std::uint32_t Caller::cluster_size(const Call& call) {
  if (call.shape != "largest_cluster") return call.shape == "cluster" ? 2 : 0;
  const gcts_launch survey = kernel(GCTS_PROBE_MP_ID, 4 * kSlowBlocks);
  std::int32_t largest = 0;
  set_up(api::max_cluster_size(&survey, stream(call), &largest));
  return std::clamp(largest, 1, 64);
}

void Caller::prepare(const Call& call, const State& after) {
  const OutputState& output = after.outputs[call.made];
  Buffer& buffer = buffers_[call.made];
  const std::uint32_t cluster = cluster_size(call);
  if (output.probe == Probe::survey) {
    buffer.survey.emplace(survey_blocks(call, granted(after.place(call)), cluster),
                          pace_.survey_block);
  } else if (output.probe == Probe::multiply) {
    buffer.address = buffer.host.emplace(pinned_ones()).address();
  } else if (output.memory != kNone) {
    buffer.address = handle(Sort::memory, output.memory);
  } else if (output.on_device) {
    buffer.address = arena_->take(output.bytes);
  } else {
    buffer.address = buffer.host.emplace(std::max(output.bytes, 4 * kSlowBlocks)).address();
  }
  if (output.probe != Probe::none) kernel_ = kernel_for(call, after);
  kernel_.cluster_size = cluster;
  if (output.kind != "host function") return;
  const std::uint32_t word = kEveryByte * output.byte;
  const Pinned& argument = buffer.host.value();
  argument.store(word, 1);
  transcript::announce(store_word, argument.data(), {.output = argument.data(), .plus = word});
}

gcts_launch Caller::kernel_for(const Call& call, const State& after) {
  const OutputState& output = after.outputs[call.made];
  const Buffer& own = buffer(call.made);
  if (output.probe == Probe::marker) {
    return call.source == kNone
               ? marker_kernel(0, own.address, kEveryByte * output.byte)
               : marker_kernel(buffer(call.source).address, own.address, kEveryByte);
  }
  if (output.probe == Probe::multiply) {
    gcts_launch multiply = kernel(GCTS_PROBE_VECTOR_MULTIPLY, kSlowBlocks);
    multiply.threads = kFewThreads;
    multiply.output = own.address;
    multiply.count = kFloats;
    multiply.factor = 2;
    return multiply;
  }
  gcts_launch made = own.survey ? own.survey->kernel : kernel(GCTS_PROBE_GATE, kSlowBlocks);
  if (!own.survey) {
    // A gate that no one opens takes a known time, and writes what can be known beforehand.
    made.input = Pinned{}.address();
    made.output = own.address;
    made.nanoseconds = to_device_time(pace_.slow_kernel);
  }
  if (!own.survey || call.shape == "cooperative") made.threads = kFewThreads;
  made.cooperative = call.shape == "cooperative" ? 1 : 0;

  return call.shape == "shared" ? with_most_shared_memory(made) : made;
}

std::uint64_t Caller::work_word(const table::Parameter& parameter, const Call& call,
                                const State& after) {
  const std::string_view name = parameter.name;
  const bool is_host = parameter.type == table::Type::host;
  const bool has_output = call.form->result == Sort::output;
  if (name == "node" && parameter.is_input()) {
    return word_of(buffers_[call.made].node = buffer(call[Sort::output]).node);
  }
  if (name == "node") return has_output ? word_of(&buffers_[call.made].node) : word_of(&unused_);
  if (name == "after") return call.follows == kNone ? 0 : word_of(&buffer(call.follows).node);
  if (name == "count") return call.follows == kNone ? 0 : 1;
  if (name == "green") return call.named == kNone ? 0 : word_of(green(call.named));
  if (name == "child") return handle(Sort::graph, call.inner);
  if (name == "condition") return call.condition;
  if (name == "kernel") return word_of(&kernel_);
  if (name == "function") return word_of(&store_word);
  if (name == "words") return call.bytes / sizeof(std::uint32_t);
  if (name == "byte") return after.outputs[call.made].byte;
  if (name == "word") return std::uint32_t{kEveryByte * after.outputs[call.made].byte};
  if (name == "from" && call.source == kNone) {
    return is_host ? word_of(pinned_source(call.bytes).data()) : arena_->source();
  }
  if (name != "from" && name != "to" && name != "argument") return word_for(parameter, call);
  const Buffer& place = buffer(name == "from" ? call.source : call.made);
  return is_host ? word_of(place.host.value().data()) : place.address;
}

void Caller::submit(const Call& call, const State& after) {
  if (call.kernel() == Probe::gate) {
    buffers_[call.made].gate.emplace(stream(call),
                                     GateOptions{.bound = pace_.gate_bound, .await_start = false});
    return;
  }
  if (call.form->result == Sort::output) prepare(call, after);
  if (call.is("launch_in_dimensions")) {
    return launch_in_dimensions(call.dimensions, kernel_, stream(call));
  }
  trace::Words words{};
  const auto parameters = call.form->row->parameters();
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    words[at] = work_word(parameters[at], call, after);
  }
  for (int made = 0; made < call.times; ++made) {
    set_up(call_by_words(table::entry_point(*call.form->row), words));
  }
}

void Caller::clear_output(int output, const OutputState& state) const {
  const Buffer& own = buffer(output);
  if (own.survey) own.survey->clear();
  if (!own.host) return;
  const std::size_t bytes = state.probe == Probe::slow ? 4 * kSlowBlocks : state.bytes;
  std::memset(own.host->data(), 0, bytes);
  transcript::wrote(own.host->data(), bytes);
}

}  // namespace greencts::programs
