#include "programs/generator.h"

#include <algorithm>

#include "fixtures/axes/axes.h"
#include "fixtures/device.h"
#include "programs/recipes.h"

namespace greencts::programs {
namespace {

using Names = std::vector<std::string>;

// A batch that makes contexts all the time is slow, and some drivers leak memory with each.
constexpr int kProgramsWithChurn = 12;

constexpr int kBatchesForOneCrowd = 8;

// About half, and always the first, which is the simplest.
Names some_kinds(const Axis& axis, Dice& dice) {
  Names names;
  for (const Kind& kind : axis.kinds) {
    if (names.empty() || dice.one_in(2)) names.push_back(kind.name);
  }
  return names;
}

class Generator {
 public:
  explicit Generator(const Request& request)
      : request_{request}, dice_{request.seed}, draft_{request.avoided} {}

  std::string batch() {
    begin();
    std::string text = fmt::format("{}\n{}", kHeader, draft_.take_text());
    const int programs =
        churns_ ? std::min(request_.programs, kProgramsWithChurn) : request_.programs;
    for (int index = 0; index < programs; ++index) {
      is_crowded_ = index == 0 && dice_.one_in(kBatchesForOneCrowd);
      program(index < std::ssize(request_.aims)
                  ? request_.aims[index]
                  : Aim{dice_.pick(works_), dice_.pick(orderings_), dice_.pick(streams_)});
      text += "\n" + draft_.take_text();
    }
    return text;
  }

 private:
  using Move = void (Generator::*)();

  void begin() {
    const Axes& axes = program_axes();
    streams_ = some_kinds(axes[1], dice_);
    works_ = some_kinds(axes[2], dice_);
    orderings_ = some_kinds(axes[3], dice_);
    moves_ = {&Generator::add_work, &Generator::add_work, &Generator::add_ordering};
    for (const Move move : {&Generator::add_lane, &Generator::add_gate, &Generator::open_a_gate,
                            &Generator::hand_over, &Generator::pass_data, &Generator::survey,
                            &Generator::ask, &Generator::observe, &Generator::destroy,
                            &Generator::move_stack, &Generator::await_value}) {
      if (dice_.one_in(2)) moves_.push_back(move);
    }
    // These cost a hundred times what a launch does.
    for (const Move move : {&Generator::change_thread, &Generator::repeat, &Generator::allocate,
                            &Generator::split_freely, &Generator::churn}) {
      if (dice_.one_in(6)) moves_.push_back(move);
    }
    churns_ = moves_.back() == &Generator::churn;
    kept_ = recipes_.contexts(request_.context.empty() ? dice_.pick(axes[0].kinds).name
                                                       : request_.context);
    std::erase(kept_, "");
    if (kept_.empty()) kept_ = recipes_.contexts("group");
    std::erase(kept_, "");
    if (std::ranges::count(kept_, "primary") == 0) kept_.emplace_back("primary");
    draft_.add("keep");
  }

  void program(const Aim& aim) {
    contexts_ = kept_;
    lanes_.clear();
    draft_.thread = 0;
    stir(dice_.below(4));
    if (is_crowded_) crowd();
    const Lane lane = add_lane(contexts_[0], aim.stream);
    const Recipes::Submit submit = recipes_.work(aim.work, lane, neighbour_of(lane));
    if (aim.ordering.ends_with("wait")) {
      hold_back(lane, submit, aim.ordering);
    } else {
      cover(lane, submit, aim.ordering);
    }
    stir(dice_.below(6));
    open_all();
    draft_.add("finish");
  }

  // More contexts or streams than a driver's tables usually hold, and then a record among them.
  void crowd() {
    open_all();
    const int what = dice_.below(3);
    const std::string split = dice_.pick(live(Sort::split));
    for (int made = 0; made < std::array{33, 260, 130}[what]; ++made) {
      if (what == 0) {
        draft_.make("c", fmt::format("green_create {}.0", split));
        continue;
      }
      const Lane lane = recipes_.lane(contexts_[0], "made for it");
      if (what == 1) continue;
      launch(lane, "w", "probe=marker");
      draft_.add("stream_destroy {}", lane.stream);
    }
    const Lane lane = add_lane(contexts_[0], "made for it");
    cover(
        lane, [&] { launch(lane, "w", "probe=slow"); },
        dice_.pick<std::string>({"context record", "converted record", "primary record"}));
  }

  // The wait must keep the work from starting.
  void hold_back(const Lane& lane, const Recipes::Submit& submit, const std::string& ordering) {
    const std::string event = held_event(dice_.one_in(4) ? lane.context : neighbour_of(lane));
    stir_a_little();
    recipes_.order(ordering, lane, event);
    stir_a_little();
    submit();
    if (dice_.one_in(2)) pass_data(lane);
  }

  // The record or the synchronise must wait for the work.
  void cover(const Lane& lane, const Recipes::Submit& submit, const std::string& ordering) {
    const bool records = ordering.ends_with("record");
    const std::string event = records ? some_event() : "";
    const int delay = dice_.below(4);
    if (delay == 0) recipes_.order("stream wait", lane, held_event(neighbour_of(lane)));
    if (delay == 1) launch(lane, "gate", "probe=gate");
    if (delay == 2) launch(lane, "w", "probe=slow");
    submit();
    stir_a_little();
    if (!records) open_all();
    recipes_.order(ordering, lane, event);
    if (!records) return;
    stir_a_little();
    if (dice_.one_in(2)) draft_.add("event_query {}", event);
    open_all();
    draft_.add("event_synchronize {}", event);
  }

  std::string held_event(const std::string& context) {
    const Lane other = add_lane(context, "made for it");
    launch(other, "gate", "probe=gate");
    if (dice_.one_in(2)) launch(other, "w", "probe=slow");
    return record(other);
  }

  std::string record(const Lane& lane) {
    std::string event = some_event();
    const std::size_t before = draft_.text().size();
    if (dice_.one_in(2)) recipes_.order("context record", lane, event);
    if (draft_.text().size() == before) recipes_.order("stream record", lane, event);
    if (draft_.text().size() == before) recipes_.order("context record", lane, event);
    return event;
  }

  void stir(int moves) {
    for (; moves > 0; --moves) (this->*dice_.pick(moves_))();
  }
  void stir_a_little() { stir(dice_.one_in(3) ? 1 + dice_.below(3) : 0); }

  Names live(Sort sort) const {
    Names names;
    for (const Object& object : draft_.state().objects) {
      if (object.sort == sort && object.alive) names.push_back(object.name);
    }
    return names;
  }

  Names closed_gates() const {
    Names names;
    const State& state = draft_.state();
    for (const int gate : members(state.closed)) {
      names.push_back(state.outputs[state.works[gate].output].name);
    }
    return names;
  }

  std::string neighbour_of(const Lane& lane) const {
    return contexts_[contexts_.size() > 1 && lane.context == contexts_[0] ? 1 : 0];
  }

  std::string some_context() { return dice_.one_in(2) ? contexts_[0] : dice_.pick(contexts_); }

  std::string some_event() {
    const Names events = live(Sort::event);
    return events.empty() || !dice_.one_in(4) ? draft_.make("e", "event_create")
                                              : dice_.pick(events);
  }

  Lane add_lane(const std::string& context, const std::string& kind) {
    Lane lane = recipes_.lane(context, kind);
    if (lane.stream.empty()) lane = recipes_.lane(context, "made for it");
    return lanes_.emplace_back(lane);
  }

  Lane some_lane() {
    if (lanes_.empty() || dice_.one_in(4)) add_lane();
    return dice_.one_in(2) ? lanes_.back() : dice_.pick(lanes_);
  }

  std::string launch(const Lane& lane, const char* stem, const std::string& options) {
    recipes_.enter(lane);
    return draft_.make(stem, fmt::format("launch {} {}", lane.stream, options));
  }

  // In a seeded order.
  void open_all() {
    while (draft_.state().closed.any()) open_a_gate();
  }

  void pass_data(const Lane& lane) {
    const Names outputs = live(Sort::output);
    if (outputs.empty()) return;
    const std::string source = dice_.one_in(3) ? dice_.pick(outputs) : outputs.back();
    const OutputState& output = draft_.state().outputs[draft_.state().find(source)->index];
    const char* copy = !output.on_device ? "copy_to_device"
                       : dice_.one_in(4) ? "copy_on_device"
                                         : "copy_to_host";
    const std::string call = dice_.one_in(2)
                                 ? "launch " + lane.stream
                                 : fmt::format("{} {} bytes={}", copy, lane.stream, output.bytes);
    recipes_.enter(lane);
    draft_.make("w", fmt::format("{} from={}", call, source));
  }

  // The moves

  void add_lane() { add_lane(some_context(), dice_.pick(streams_)); }
  void add_gate() { launch(some_lane(), "gate", "probe=gate"); }
  void open_a_gate() { draft_.add("open {}", dice_.pick(closed_gates())); }
  void pass_data() { pass_data(some_lane()); }
  void survey() { launch(some_lane(), "w", "probe=survey"); }
  void change_thread() { draft_.thread = dice_.below(kThreads); }

  void add_work() {
    const Lane lane = some_lane();
    recipes_.work(dice_.pick(works_), lane, neighbour_of(lane))();
  }

  void add_ordering() {
    const std::string kind = dice_.pick(orderings_);
    const Lane lane = some_lane();
    recipes_.order(kind, lane,
                   kind.ends_with("record") ? some_event() : dice_.pick(live(Sort::event)));
  }

  void hand_over() {
    const std::string event = record(some_lane());
    const Lane to = some_lane();
    recipes_.order(dice_.one_in(2) ? "context wait" : "stream wait", to, event);
    if (dice_.one_in(2)) pass_data(to);
  }

  void await_value() {
    const std::string value = launch(some_lane(), "w", "probe=marker");
    const Lane to = some_lane();
    recipes_.enter(to);
    if (draft_.add("stream_wait_value {} {}", to.stream, value)) pass_data(to);
  }

  void observe() {
    const std::string event =
        dice_.one_in(2) ? record({some_context()}) : dice_.pick(live(Sort::event));
    draft_.add("{} {}", dice_.one_in(3) ? "event_synchronize" : "event_query", event);
  }

  void ask() {
    const Form form = dice_.pick(forms_of(Action::query));
    if (form.operands.empty()) {
      draft_.add("{}", form.verb);
    } else {
      draft_.add("{} {}", form.verb,
                 form.operands[0] == Sort::stream ? some_lane().stream : some_context());
    }
  }

  void destroy() {
    const Form form = dice_.pick(forms_of(Action::destroy));
    if (dice_.one_in(2) || form.operands[0] == Sort::context) {
      destroy_stream(dice_.pick(lanes_));
    } else {
      draft_.add("{} {}", form.verb, dice_.pick(live(form.operands[0])));
    }
  }

  void destroy_stream(const Lane& lane) {
    if (!draft_.add("stream_destroy {}", lane.stream)) return;
    std::erase_if(lanes_, [&](const Lane& other) { return other.stream == lane.stream; });
  }

  void move_stack() {
    if (dice_.one_in(2) && draft_.add("context_pop")) return;
    draft_.add("{} {}", dice_.one_in(3) ? "context_set_current" : "context_push", some_context());
  }

  // Past the usual sizes of a driver's tables and rings.
  void repeat() {
    const Lane lane = some_lane();
    const int times = dice_.pick<int>({40, 140, 300, 600});
    const int what = dice_.below(4);
    if (what == 0) launch(lane, "w", fmt::format("times={}", times));
    if (what == 1)
      draft_.add("green_record_event {} {} times={}", lane.context, some_event(), times);
    if (what == 2) draft_.add("green_wait_event {} {} times={}", lane.context, record(lane), times);
    if (what != 3) return;
    recipes_.enter(lane);
    draft_.add("graph_launch {} {} times={}", dice_.pick(live(Sort::exec)), lane.stream,
               std::min(times, 140));
  }

  void allocate() {
    const Lane lane = some_lane();
    const std::string memory = draft_.make("m", "memory_allocate bytes=4096");
    recipes_.enter(lane);
    draft_.make("w", fmt::format("memory_fill {} bytes=4096 to={}", lane.stream, memory));
    pass_data(lane);
  }

  void split_freely() {
    const std::string context = some_context();
    const std::uint32_t most = context == "primary" ? device().mp_count() : kFewestMps;
    draft_.make("p",
                fmt::format("split_by_count {} min={}", context, 2 + dice_.below(most / 2) * 2));
  }

  // Contexts come and go while the others work.
  void churn() {
    open_all();
    if (contexts_.size() > kept_.size() && !dice_.one_in(3)) {
      const std::string context = contexts_.back();
      for (const Lane& lane : std::vector{lanes_}) {
        if (lane.context == context) destroy_stream(lane);
      }
      if (draft_.add("green_destroy {}", context)) contexts_.pop_back();
      return;
    }
    const std::string create =
        fmt::format("green_create {}.{}", dice_.pick(live(Sort::split)), dice_.below(4));
    if (draft_.add_line(create)) return;
    const std::string made = draft_.make("c", create);
    if (made.empty()) return;
    contexts_.push_back(made);
    launch(add_lane(made, dice_.pick(streams_)), "w", "probe=survey");
  }

  static std::vector<Form> forms_of(Action action) {
    std::vector<Form> some;
    std::ranges::copy_if(forms(), std::back_inserter(some),
                         [&](const Form& form) { return form.action == action; });
    return some;
  }

  const Request& request_;
  Dice dice_;
  Draft draft_;
  Recipes recipes_{draft_, dice_};
  Names streams_, works_, orderings_;  // The kinds that this batch uses.
  std::vector<Move> moves_;
  bool churns_ = false;
  bool is_crowded_ = false;
  Names kept_;
  Names contexts_;
  std::vector<Lane> lanes_;
};

}  // namespace

const Axes& program_axes() {
  static const Axes kAxes = [] {
    Axes axes{contexts(), streams(), works(), orderings()};
    for (Axis& axis : axes) {
      std::erase_if(axis.kinds,
                    [&](const Kind& kind) { return !clause_of(axis.name + "=" + kind.name); });
    }
    return axes;
  }();
  return kAxes;
}

std::string generate(const Request& request) { return Generator{request}.batch(); }

}  // namespace greencts::programs
