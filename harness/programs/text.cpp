#include "programs/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace greencts::programs {
namespace {

constexpr std::size_t kLongestName = 32;

struct NumberOption {
  std::string_view name;
  int Step::*member;
  int least;
  int most;
};
// The limits bound every kernel, copy and backlog that a program can ask for.
constexpr std::array kNumbers{NumberOption{"thread", &Step::thread, 0, kThreads - 1},
                              NumberOption{"times", &Step::times, 1, 600},
                              NumberOption{"min", &Step::min, 2, 4096},
                              NumberOption{"groups", &Step::groups, 1, 64},
                              NumberOption{"unit", &Step::unit, 2, 32},
                              NumberOption{"domain", &Step::domain, 0, 63},
                              NumberOption{"queues", &Step::queues, 1, 8},
                              NumberOption{"priority", &Step::priority, -64, 0},
                              NumberOption{"bytes", &Step::bytes, 4, 1 << 18},
                              NumberOption{"blocks", &Step::blocks, 1, 64},
                              NumberOption{"dimensions", &Step::dimensions, 2, 3},
                              NumberOption{"if", &Step::condition, 0, 1}};

struct WordOption {
  std::string_view name;
  std::string Step::*member;
};
constexpr std::array kWords{WordOption{"probe", &Step::probe}, WordOption{"shape", &Step::shape},
                            WordOption{"flags", &Step::flags}, WordOption{"with", &Step::with},
                            WordOption{"to", &Step::to},       WordOption{"from", &Step::from},
                            WordOption{"in", &Step::in},       WordOption{"after", &Step::after},
                            WordOption{"child", &Step::child}};

// Empty where the value is a name.
std::vector<std::string_view> choices_for(const Step& step, std::string_view option) {
  if (option == "probe") return {"marker", "slow", "survey", "gate", "multiply"};
  if (option == "shape") return {"cooperative", "cluster", "largest_cluster", "shared"};
  if (option != "flags") return {};
  if (step.is("split_by_count")) return {"ignore_coscheduling", "max_cluster"};
  if (step.is("green_create")) return {"none", "queues_first", "shared_queues"};
  return {step.is("stream_create") ? "blocking" : "backfill"};
}

std::string in_quotes(std::string_view word) {
  constexpr std::size_t kShown = 40;
  return fmt::format("'{}{}'", word.substr(0, kShown), word.size() > kShown ? "..." : "");
}

std::vector<std::string_view> words_of(std::string_view line) {
  constexpr std::string_view kBlanks = " \t\r";
  std::vector<std::string_view> words;
  for (std::size_t at = line.find_first_not_of(kBlanks); at != line.npos;) {
    // An equals sign is a word of its own, so that the spaces around it do not matter.
    const std::size_t end = line[at] == '=' ? at + 1 : line.find_first_of("= \t\r", at);
    words.push_back(line.substr(at, end - at));
    at = line.find_first_not_of(kBlanks, end);
  }
  return words;
}

void set_number(Step& step, const NumberOption& option, std::string_view text) {
  int& value = step.*option.member;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc{} && end == text.end() && option.least <= value && value <= option.most) {
    return;
  }
  throw Illegal{fmt::format("{} is a whole number from {} to {}, not {}", option.name, option.least,
                            option.most, in_quotes(text))};
}

void set_option(Step& step, std::string_view name, std::string_view value) {
  if (std::ranges::count(step.form->options, name) == 0) {
    throw Illegal{fmt::format("{} has no option {}; it has: {}", step.form->verb, in_quotes(name),
                              fmt::join(step.form->options, ", "))};
  }
  const auto* number = std::ranges::find(kNumbers, name, &NumberOption::name);
  if (number != kNumbers.end()) return set_number(step, *number, value);
  const std::vector<std::string_view> choices = choices_for(step, name);
  if (!choices.empty() && std::ranges::count(choices, value) == 0) {
    throw Illegal{
        fmt::format("{} is one of {}, not {}", name, fmt::join(choices, ", "), in_quotes(value))};
  }
  step.*std::ranges::find(kWords, name, &WordOption::name)->member = value;
}

bool is_name(std::string_view word) {
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  return word.size() <= kLongestName && std::isalpha(static_cast<unsigned char>(word[0])) != 0 &&
         std::ranges::all_of(word, fits);
}

void check_shape(const Step& step) {
  const Form& form = *step.form;
  if (step.operands.size() != form.operands.size()) {
    std::vector<const char*> wanted;
    wanted.reserve(form.operands.size());
    for (const Sort sort : form.operands) wanted.push_back(sort_name(sort));
    if (wanted.empty()) wanted.push_back("no operand");
    throw Illegal{fmt::format("{} takes {}", form.verb, fmt::join(wanted, " and "))};
  }
  if (form.result == Sort::nothing && !step.result.empty()) {
    throw Illegal{fmt::format("{} has no result to name", form.verb)};
  }
  if (form.result != Sort::nothing && form.result != Sort::output && step.result.empty() &&
      !step.is_refused()) {
    throw Illegal{
        fmt::format("{0} makes {1}, so write: NAME = {0} ...", form.verb, sort_name(form.result))};
  }
  if (!step.result.empty() && !is_name(step.result)) {
    throw Illegal{fmt::format("{} is no name: use a letter, then up to {} letters, digits and _",
                              in_quotes(step.result), kLongestName - 1)};
  }
}

void check_header(const std::vector<std::string_view>& words) {
  require(words.size() == 2 && words[0] == "version", "a program begins with the line: version 1");
  if (words[1] != "1") {
    throw Illegal{fmt::format("this release reads version 1, not {}", in_quotes(words[1]))};
  }
}

}  // namespace

Step parse_step(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  const auto is_assigned = [&](std::size_t at) {
    return at + 1 < words.size() && words[at + 1] == "=";
  };
  Step step;
  std::size_t at = 0;
  if (is_assigned(0)) {
    step.result = words[0];
    at = 2;
  }
  require(at < words.size(), "a call must follow the equals sign");
  step.form = form_of(words[at]);
  if (step.form == nullptr) throw Illegal{"there is no call " + in_quotes(words[at])};
  std::vector<std::string_view> given;
  for (++at; at < words.size(); ++at) {
    if (!is_assigned(at)) {
      step.operands.emplace_back(words[at]);
      continue;
    }
    if (at + 2 == words.size()) throw Illegal{in_quotes(words[at]) + " has no value"};
    if (std::ranges::count(given, words[at]) != 0) {
      throw Illegal{in_quotes(words[at]) + " is given twice"};
    }
    set_option(step, given.emplace_back(words[at]), words[at + 2]);
    at += 2;
  }
  check_shape(step);
  return step;
}

std::vector<Step> parse_program(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(std::uint8_t(letter)));
  std::vector<Step> steps;
  bool has_header = false;
  int number = 0;
  try {
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view whole = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
      ++number;
      const std::string_view line = whole.substr(0, whole.find('#'));
      if (line.find_first_not_of(" \t\r") == line.npos) continue;
      if (has_header) {
        steps.emplace_back(parse_step(line)).line = number;
      } else {
        check_header(words_of(line));
        has_header = true;
      }
    }
    require(!steps.empty(), "the program has no call");
  } catch (Illegal& illegal) {
    illegal.line = std::max(number, 1);
    throw;
  }
  return steps;
}

}  // namespace greencts::programs
