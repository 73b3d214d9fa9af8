// Makes a program's calls on the driver, and holds the objects that they make.
#pragma once

#include <optional>

#include "fixtures/ordering.h"
#include "fixtures/placement.h"
#include "fixtures/primary.h"
#include "programs/arena.h"
#include "programs/pace.h"
#include "programs/state.h"

namespace greencts::programs {

// Thrown when the device's splits do not give what the program needs. That is no fault.
struct Unfit {
  std::string reason;
};

// Where one output is. A gate and a survey keep their own memory.
struct Buffer {
  std::optional<Pinned> host;
  gcts_address address = 0;
  std::optional<Gate> gate;
  std::optional<Survey> survey;
  gcts_node node = nullptr;
};

class Caller {
 public:
  // `arena` may be null if the program has no fill, copy or allocation.
  Caller(Pace pace, Arena* arena) : pace_{pace}, arena_{arena} {}

  // Each throws Blocked if the driver refuses. `after` is the state with the call applied.
  void make(const Call& call, const State& after);
  void submit(const Call& call, const State& after);
  // These give the driver's answer.
  Result ask(const Call& call);
  Split split(const Call& call);
  Result create_context(const Call& call);

  // Throws Unfit unless the call's parts can make a context.
  void check_fit(const Call& call) const;
  void keep_split(int index, Split made) { splits_.insert_or_assign(index, std::move(made)); }
  void clear_output(int output, const OutputState& state) const;
  void forget_outputs() { buffers_.clear(); }

  const Buffer& buffer(int output) const { return buffers_.at(output); }
  std::uint32_t granted(int context) const;
  gcts_green green(int context);
  gcts_context converted(int context);
  gcts_stream stream(const Call& call);

 private:
  std::uint64_t& handle(Sort sort, int index);
  std::uint64_t word_for(const table::Parameter& parameter, const Call& call);
  Resources resources_of(const Call& call) const;

  std::uint32_t cluster_size(const Call& call);
  void prepare(const Call& call, const State& after);
  gcts_launch kernel_for(const Call& call, const State& after);
  std::uint64_t work_word(const table::Parameter& parameter, const Call& call, const State& after);

  Pace pace_;
  Arena* arena_;
  std::optional<Primary> primary_;
  std::array<std::vector<std::uint64_t>, kSorts> handles_;
  std::map<int, Split> splits_;
  std::map<int, std::uint32_t> granted_;
  std::map<int, Buffer> buffers_;
  gcts_launch kernel_{};      // Of the call that is being made.
  std::uint64_t unused_ = 0;  // For outputs that no name stands for.
};

}  // namespace greencts::programs
