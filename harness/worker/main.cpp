#include <cstdio>

#include "driver/arguments.h"
#include "google_test.h"
#include "messages.h"
#include "scenario_message.h"
#include "scenarios/scenario_case.h"
#include "serve.h"

namespace greencts {
namespace {

int run_worker(int argc, char** argv) try {
  take_google_test_options(argc, argv);
  const Arguments arguments = parse_arguments(argc, argv);
  for (const std::string& each : arguments.scenarios) declare_scenario(parse_scenario(each));
  if (arguments.list) {
    return std::puts(messages::catalogue(arguments.options.contract).c_str()) < 0 ? 3 : 0;
  }
  if (arguments.command_fd >= 0)
    serve(arguments.options, arguments.command_fd, arguments.result_fd);

  load_adapter(arguments.options);
  if (arguments.options.child_case.empty()) return run_by_hand();
  for (const Case* each : all_cases()) {
    if (each->id() == arguments.options.child_case) execute(*each);
  }
  // A child that reached fate_of_child() has exited there.
  return 3;
} catch (const Unavailable& unavailable) {
  return complain(unavailable);
}

}  // namespace
}  // namespace greencts

int main(int argc, char** argv) { return greencts::run_worker(argc, argv); }
