// How to write each kind of the axes as lines of a program.
#pragma once

#include <functional>
#include <random>

#include "programs/draft.h"

namespace greencts::programs {

// The same on every platform, which the standard distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_{seed} {}
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(std::size_t many) { return below(many) == 0; }
  template <class T>
  T pick(const std::vector<T>& from) {
    return from.empty() ? T{} : from[below(from.size())];
  }

 private:
  std::mt19937_64 random_;
};

// A stream and its context, by name.
struct Lane {
  std::string context;
  std::string stream;
};

class Recipes {
 public:
  Recipes(Draft& draft, Dice& dice) : draft_{draft}, dice_{dice} {}

  // Makes a context of that kind and some neighbours. Returns their names, its own first.
  std::vector<std::string> contexts(const std::string& kind);
  Lane lane(const std::string& context, const std::string& kind);
  // Makes the lane's context current, if its stream needs that.
  void enter(const Lane& lane);

  // Does what has to come first, and returns what then submits the work.
  using Submit = std::function<void()>;
  Submit work(const std::string& kind, const Lane& lane, const std::string& neighbour);
  // Makes a record or a wait of `event`, or a synchronise.
  void order(const std::string& kind, const Lane& lane, const std::string& event);

 private:
  std::vector<std::string> nested_contexts(const std::string& kind);
  std::vector<std::string> contexts_in_domains(bool backfills);
  std::string probe();
  std::string plain_work(const std::string& kind, const std::string& stream);
  std::string captured(const std::string& kind, const Lane& lane, const std::string& neighbour);
  std::string built(const std::string& kind, const Lane& lane, const std::string& neighbour);
  std::string executable(const std::string& kind, const Lane& lane, const std::string& neighbour);
  void with_current(const std::string& context, const std::function<void()>& lines);

  Draft& draft_;
  Dice& dice_;
};

}  // namespace greencts::programs
