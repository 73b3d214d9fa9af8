// What the model knows at one place in a program. Objects are indices into its lists.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <string>
#include <vector>

#include "programs/text.h"

namespace greencts::programs {

// Pieces of work; inside a graph, its nodes.
using Set = std::bitset<192>;
inline bool includes(const Set& all, const Set& some) { return (some & ~all).none(); }
inline Set only(std::size_t member) { return Set{}.set(member); }
// Walks the members, lowest first.
std::vector<int> members(const Set& set);

constexpr int kNone = -1;
constexpr int kPrimaryContext = 0;
constexpr int kRest = -1;  // The index of a split's remainder.

struct Part {
  int split;
  int index;
  bool operator==(const Part&) const = default;
};

struct SplitState {
  int input;  // A context.
  int groups;
  std::string kind;  // That of its groups' contexts.
  int domain = kNone;
};

struct ContextState {
  std::string kind;  // As the context axis names it.
  std::vector<Part> parts;
  int parent = kNone;
  int null_stream = kNone;
  bool alive = true;
  Set own;                           // Its work, with all that this follows.
  Set awaited;                       // What its streams were told to wait for.
  Set floor;                         // What it was told to wait for, as a whole.
  std::map<std::string, Set> waits;  // The floor, by the kind of ordering that raised it.
};

struct StreamState {
  std::string kind;  // As the stream axis names it.
  int context;
  int priority = 0;
  int thread = 0;  // Of a per-thread stream.
  bool alive = true;
  Set tail;       // What its next work follows.
  Set last_work;  // The tail just after its last work.
  Set awaited;
  bool capturing = false;
  Set node_tail;

  bool is_default() const { return kind == "null" || kind == "per-thread"; }
  bool is_blocking() const { return kind == "blocking" || is_default(); }
};

struct EventState {
  enum class Holds : std::uint8_t { nothing, work, nodes };
  Holds holds = Holds::nothing;
  Set covered;
  Set own;  // Those that it covers directly, and not through a wait.
  int context = kNone;
  std::string ordering;
};

enum class Probe : std::uint8_t { none, marker, slow, survey, gate, multiply };

// What a piece of work writes. A graph writes its outputs again at each launch.
struct OutputState {
  std::string name;
  std::string kind;  // As the work axis names it.
  Probe probe = Probe::none;
  int bytes = 0;
  std::uint8_t byte = 0;  // Every byte's value, if it is uniform.
  int sized_for = kNone;  // The context that a survey is to fill, if it is to fill one.
  bool on_device = false;
  int memory = kNone;
  int graph = kNone;  // For a built node, which an `after` may name.
  int node = kNone;
  bool is_read = false;
  bool is_repeated = false;
  Set writers;

  bool is_uniform() const { return probe == Probe::none || probe == Probe::marker; }
};

struct WorkState {
  int output = kNone;  // None for an allocation, a free or a wait for a value.
  Set before;
  int runs_in = kNone;  // None where no document says.
  int stream = kNone;
  std::string kind;
  std::string stream_kind;
  bool in_graph = false;
  bool skipped = false;  // By a condition that is false.
  bool crowded = false;  // Other work may run at the same time.
};

struct MemoryState {
  int bytes;
  bool ordered;
  bool alive = true;
  bool written = false;
  Set users;  // Its allocation too.
};

struct Node {
  int output = kNone;  // None for the place where a capture forks.
  int context = kNone;
  Set after;
  bool runs = true;
  int captured_in = kNone;  // The context in which its capture began.
};

struct GraphState {
  std::string kind;
  std::vector<Node> nodes;
  bool is_captured = false;
  bool has_conditional = false;
  bool is_simple = true;  // One plain kernel node, so that it can update or be updated.
  int open_bodies = 0;    // Those that are still empty.
  int uses = 0;           // Instantiations of a graph; launches of an executable one.
  // A conditional's body adds its nodes to its parent, as copies of this one.
  int parent = kNone;
  Node model;
};

struct Object {
  std::string name;
  Sort sort;
  int index;
  int made_under;  // The context that was current.
  bool alive = true;
};

// A step, with its names looked up.
struct Call : Step {
  std::array<int, kSorts> objects;  // Its operand of each sort.
  int made = kNone;
  std::vector<Part> parts;
  int source = kNone;   // `from`
  int target = kNone;   // `to`, if that is an allocation.
  int named = kNone;    // `in`
  int follows = kNone;  // `after`
  int inner = kNone;    // `child`
  std::string stream_kind;

  explicit Call(Step step) : Step{std::move(step)} { objects.fill(kNone); }
  int& operator[](Sort sort) { return objects[static_cast<std::size_t>(sort)]; }
  int operator[](Sort sort) const { return objects[static_cast<std::size_t>(sort)]; }
  bool has(Sort sort) const { return (*this)[sort] != kNone; }
  Action action() const { return form->action; }
  Probe kernel() const;
};

struct State {
  State();

  std::vector<Object> objects;
  std::size_t kept = 0;  // How many of them outlast a `finish`.
  bool has_kept = false;
  std::vector<SplitState> splits;
  std::vector<ContextState> contexts;
  std::vector<StreamState> streams;
  std::vector<EventState> events;
  std::vector<OutputState> outputs;
  std::vector<WorkState> works;
  std::vector<MemoryState> memories;
  std::vector<GraphState> graphs;  // Executable ones too.

  std::array<std::vector<int>, kThreads> stacks;
  bool stack_was_deep = false;
  Set closed;       // Gates.
  Set done;         // What the host has waited for.
  Set unseen;       // Work whose end its output does not show.
  int backlog = 0;  // Calls that `times` has added.
  int bytes = 0;
  int capture = kNone;  // A graph.
  int capture_origin = kNone;

  // Throws Illegal for a name that is unknown, destroyed or of the wrong sort.
  Call resolve(const Step& step) const;
  const Object* find(std::string_view name) const;

  int current(int thread) const { return stacks[thread].back(); }
  // The context that a record, a wait or a synchronise is about.
  int subject(const Call& call) const;
  // The context in which a call's work or node runs.
  int place(const Call& call) const;
  bool is_captured(const Call& call) const;
  bool is_idle() const { return done.count() == works.size(); }
  // Whether the two lie in different parts of one split, or in different locality domains.
  bool are_disjoint(const std::vector<Part>& left, const std::vector<Part>& right) const;

  // What the default streams' rule makes the stream's next work follow, and all that it follows.
  Set implicit(int stream) const;
  Set before(int stream) const;
  // What a record, a synchronise or a poll covers.
  Set covered(const Call& call) const;
  // The contexts that `context` speaks for: the primary speaks for all.
  std::vector<int> scope(int context) const;
};

}  // namespace greencts::programs
