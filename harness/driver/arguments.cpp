#include "driver/arguments.h"

#include <fmt/core.h>
#include <getopt.h>

#include <charconv>
#include <cstring>

#include "driver/clock.h"

namespace greencts {
namespace {

constexpr const char* kUsage =
    "options: [--list] [--adapter NAME|LIB] [--driver LIB|emulated] [--profile NAME|FILE]\n"
    "         [--defect NAME] [--contract NAME|FILE] [--device N] [--seed N] [--time-scale N]\n"
    "         [--scenario JSON]...";

[[noreturn]] void bad_usage(const std::string& why) { refuse(fmt::format("{}\n{}", why, kUsage)); }

template <class Number>
void parse(const char* text, Number& number) {
  const char* end = text + std::strlen(text);
  const auto [stop, error] = std::from_chars(text, end, number);
  if (error != std::errc{} || stop != end || *text == '-') {
    bad_usage(fmt::format("'{}' is not a number from 0 up", text));
  }
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  static constexpr option kOptions[] = {{"list", no_argument, nullptr, 'l'},
                                        {"adapter", required_argument, nullptr, 'a'},
                                        {"driver", required_argument, nullptr, 'd'},
                                        {"profile", required_argument, nullptr, 'p'},
                                        {"defect", required_argument, nullptr, 'x'},
                                        {"contract", required_argument, nullptr, 't'},
                                        {"device", required_argument, nullptr, 'n'},
                                        {"seed", required_argument, nullptr, 's'},
                                        {"child", required_argument, nullptr, 'k'},
                                        {"commands", required_argument, nullptr, 'c'},
                                        {"results", required_argument, nullptr, 'r'},
                                        {"time-scale", required_argument, nullptr, 'z'},
                                        {"scenario", required_argument, nullptr, 'o'},
                                        {}};
  Arguments parsed;
  Options& chosen = parsed.options;
  std::uint32_t scale = 1;
  opterr = 0;
  for (int key = 0; (key = getopt_long(argc, argv, "", kOptions, nullptr)) != -1;) {
    switch (key) {
      // clang-format off
      case 'l': parsed.list = true; break;
      case 'a': chosen.adapter = optarg; break;
      case 'd': chosen.driver = optarg; break;
      case 'p': chosen.profile = optarg; break;
      case 'x': chosen.defect = optarg; break;
      case 't': chosen.contract = optarg; break;
      case 'k': chosen.child_case = optarg; break;
      case 'o': parsed.scenarios.emplace_back(optarg); break;
      case 'n': parse(optarg, chosen.device); break;
      case 's': parse(optarg, chosen.seed); break;
      case 'z': parse(optarg, scale); break;
      case 'c': parse(optarg, parsed.command_fd); break;
      case 'r': parse(optarg, parsed.result_fd); break;
      default: bad_usage(fmt::format("unknown option, or one without its value: {}", argv[optind - 1]));
        // clang-format on
    }
  }
  if (optind < argc) bad_usage(fmt::format("unexpected argument: {}", argv[optind]));
  if ((parsed.command_fd < 0) != (parsed.result_fd < 0)) bad_usage("--commands needs --results");
  if (scale == 0) bad_usage("--time-scale is at least 1");
  set_time_scale(scale);
  return parsed;
}

int complain(const Unavailable& unavailable) {
  fmt::print(stderr, "{}\n", unavailable.reason);
  using enum Unavailable::Why;
  return unavailable.why == refused || unavailable.why == bad_driver ? 2 : 3;
}

}  // namespace greencts
