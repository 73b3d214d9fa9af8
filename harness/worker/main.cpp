#include <cstdio>

#include "driver/arguments.h"
#include "google_test.h"
#include "messages.h"
#include "serve.h"

using namespace greencts;

int main(int argc, char** argv) try {
  register_with_google_test(argc, argv);
  const Arguments arguments = parse_arguments(argc, argv);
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
