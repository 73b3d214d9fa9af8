#include "program_messages.h"

#include "driver/transcript.h"
#include "json.h"
#include "judging/execute.h"
#include "messages.h"
#include "programs/generator.h"
#include "programs/player.h"

namespace greencts::messages {
namespace {

// Some drivers lose megabytes with every context, and only a new process gives them back.
constexpr std::size_t kContextsInAProcess = 256;

struct Replay {
  programs::Program program;
  std::vector<std::string> paces;
  programs::Tally tally;
};
Replay replay;
std::size_t contexts_made = 0;

void play_at_each_pace() {
  for (const std::string& pace : replay.paces) {
    const Point point{"pace=" + pace};
    if (!programs::play(replay.program,
                        pace == "quick" ? programs::Pace::quick() : programs::Pace::careful(),
                        replay.tally)) {
      return;
    }
  }
}

Json axes() {
  Json all = Json::object();
  for (const Axis& axis : programs::program_axes()) {
    for (const Kind& kind : axis.kinds) all[axis.name][kind.name] = {kind.is, kind.shuns};
  }
  return {{"event", "axes"}, {"axes", all}};
}

Json generated(const Json& wanted) {
  programs::Request request{wanted.at("seed"), wanted.at("programs"), wanted.at("context")};
  for (const Json& aim : wanted.at("aims"))
    request.aims.push_back({aim.at(0), aim.at(1), aim.at(2)});
  request.avoided = wanted.at("avoided");
  return {{"event", "generated"}, {"text", programs::generate(request)}};
}

Json checked(const std::string& text) {
  const programs::Program program = programs::read_program(text);
  const Clause clause = programs::clause_of(program.traits);
  return {{"event", "legal"},
          {"traits", programs::telling(program.traits)},
          {"level", level_name(clause.level)},
          {"source", clause.source},
          {"basis", clause.basis}};
}

Json replayed(const Json& command) {
  static const Case kProgram{"explore", "program", "", "", 0, play_at_each_pace};
  {
    const transcript::Aside aside;
    replay = {programs::read_program(command.at("replay")), command.at("paces")};
  }
  const Execution execution = execute(kProgram);
  const programs::Tally& tally = replay.tally;
  contexts_made += tally.contexts;
  const bool retire = execution.health != Health::sound || tally.left_objects ||
                      contexts_made >= kContextsInAProcess || memory_budget_spent();
  Json message = Json::parse(result(kProgram, execution, retire));
  message["played"] = {{"judged", tally.judged},       {"disturbed", tally.disturbed},
                       {"order", tally.reached.order}, {"work", tally.reached.work},
                       {"symptom", tally.symptom},     {"line", tally.line},
                       {"program", tally.program}};
  return message;
}

Json answer(const Json& command) try {
  start_device();
  if (command.contains("axes")) return axes();
  if (command.contains("generate")) return generated(command.at("generate"));
  return command.contains("check") ? checked(command.at("check")) : replayed(command);
} catch (const programs::Illegal& illegal) {
  return {{"event", "illegal"}, {"reason", illegal.reason}, {"line", illegal.line}};
} catch (const Json::exception& error) {
  refuse(error.what());
}

}  // namespace

std::optional<std::string> answer_about_programs(const std::string& line) {
  const Json command = Json::parse(line, nullptr, false);
  for (const char* name : {"axes", "generate", "check", "replay"}) {
    if (!command.contains(name)) continue;
    return as_line(answer(command));
  }
  return std::nullopt;
}

}  // namespace greencts::messages
