// Random sequences of legal calls, checked against what the contract says must follow from them.
#include <random>

#include "suite.h"

namespace {

constexpr std::size_t kSlots = 3;

enum class Verb { create, add_stream, drop_stream, launch, hand_over, query, survey, destroy };

struct Step {
  Verb verb;
  std::size_t slot;
};

using Steps = std::vector<Step>;

// Each slot may hold a context over one group. A step that is not legal just then is skipped, so
// that every part of a sequence is itself a sequence.
class Model {
 public:
  explicit Model(const Split& split) : split_{split} {}

  void apply(const Step& step) {
    Slot& slot = slots_[step.slot];
    if (step.verb == Verb::create && !slot.green) slot.green.emplace(split_.groups[step.slot]);
    if (!slot.green) return;
    if (step.verb == Verb::add_stream) slot.streams.push_back(slot.green->new_stream());
    if (step.verb == Verb::query)
      set_up(slot.green->resource().mp_count() == split_.group_size(),
             "the context reports another size");
    if (step.verb == Verb::hand_over) hand_over(slot, slots_[(step.slot + 1) % kSlots]);
    if (step.verb == Verb::destroy) destroy(slot);
    if (slot.streams.empty()) return;
    if (step.verb == Verb::launch) enqueue(slot);
    if (step.verb == Verb::survey) survey(slot);
    if (step.verb == Verb::drop_stream) {
      synchronize(slot.streams.front());
      set_up(slot.streams.front().destroy());
      slot.streams.pop_front();
    }
  }

  void finish() {
    for (Slot& slot : slots_) {
      if (slot.green) destroy(slot);
    }
    for (const Marker& marker : markers_) {
      set_up(marker.done(), "a kernel was lost");
      set_up(marker.value() == expected_[marker.address()],
             "a kernel ran before the work that its context waited for");
    }
  }

 private:
  struct Slot {
    std::optional<Green> green;
    std::list<Stream> streams;
    gcts_address latest = 0;   // The word of its newest marker.
    gcts_address awaited = 0;  // That of a marker which its later work must follow.
    MpSet mps;
  };

  void enqueue(Slot& slot) {
    launch(spin_kernel(1, 100us), slot.streams.back());
    slot.latest = markers_.emplace_back(slot.streams.back(), slot.awaited).address();
    expected_[slot.latest] = expected_[slot.awaited] + 1;
  }

  static void hand_over(const Slot& from, Slot& to) {
    if (!to.green) return;
    to.green->wait(from.green->record());
    if (from.latest != 0) to.awaited = from.latest;
  }

  void survey(Slot& slot) {
    const MpSet used = mps_of(slot.streams.back());
    for (const Slot& other : slots_) {
      const bool overlaps = &other != &slot && !(other.mps & used).empty();
      set_up(!overlaps, "two contexts ran on MPs " + show(other.mps & used));
    }
    set_up(used.size() == split_.group_size() && (slot.mps.empty() || slot.mps == used),
           "the context ran on MPs " + show(used));
    slot.mps = used;
  }

  static void destroy(Slot& slot) {
    for (Stream& stream : slot.streams) {
      synchronize(stream);
      set_up(stream.destroy());
    }
    slot.streams.clear();
    set_up(slot.green->destroy());
    slot.green.reset();
    slot.latest = slot.awaited = 0;
    slot.mps.clear();
  }

  const Split& split_;
  std::array<Slot, kSlots> slots_;
  std::vector<Marker> markers_;
  std::map<gcts_address, std::uint32_t> expected_;
};

// Empty if the driver did as the model says.
std::string departure(const Split& split, const Steps& steps) {
  try {
    Model model{split};
    for (const Step& step : steps) model.apply(step);
    model.finish();
    return {};
  } catch (const Blocked& blocked) {
    return blocked.reason;
  }
}

// Drops ever shorter runs of steps, for as long as the rest still fails.
Steps shrink(const Split& split, Steps steps) {
  for (auto run = std::ssize(steps) / 2; run >= 1; run /= 2) {
    for (auto first = std::ssize(steps) - run; first >= 0; first -= run) {
      Steps fewer = steps;
      fewer.erase(fewer.begin() + first, fewer.begin() + first + run);
      if (!departure(split, fewer).empty()) steps = fewer;
    }
  }
  return steps;
}

Steps random_steps(std::mt19937_64& random) {
  using enum Verb;
  static constexpr std::array kDeck{
      create, create,    add_stream, add_stream, add_stream,  launch, launch, launch,
      launch, hand_over, hand_over,  hand_over,  drop_stream, query,  survey, destroy};
  Steps steps(150);
  for (Step& step : steps) step = {kDeck[random() % kDeck.size()], random() % kSlots};
  return steps;
}

struct FollowsTheModel {
  Split split;

  Finding operator()(const Steps& steps) const {
    static constexpr std::array kNames{
        "create", "add a stream to", "drop a stream of", "launch on", "make the next wait for",
        "query",  "survey",          "destroy"};
    const std::string first = departure(split, steps);
    if (first.empty()) return {};
    std::string text;
    const Steps fewest = shrink(split, steps);
    for (const Step& step : fewest) {
      text += fmt::format("{} {}; ", kNames.at(static_cast<std::size_t>(step.verb)),
                          static_cast<char>('A' + step.slot));
    }
    trace::clear();
    const std::string last = departure(split, fewest);
    return Mismatch{"every call does as the contract says",
                    text + "then " + (last.empty() ? first : last)};
  }
};

}  // namespace

GREENCTS_CASE(lifecycle, random_legal_sequences, Promise::lifecycle,
              "Random sequences of legal calls succeed, keep their order and stay confined.",
              Needs::four_partitions) {
  const FollowsTheModel follows{device().small_groups(kSlots)};
  // A broken probe, or a documented reason for extra MPs, must not read as a departure.
  EXPECT_THAT(mps_of(follows.split.groups[0]), NoMoreMpsThan{follows.split.group_size()});
  std::mt19937_64 random{seed()};
  for (int sequence = 0; sequence < 6; ++sequence) {
    const Point point{fmt::format("seed={}, sequence={}", seed(), sequence)};
    ASSERT_THAT(random_steps(random), follows);
  }
}
