#include "judging/checks.h"

#include <fmt/format.h>

#include <cmath>

#include "driver/transcript.h"

namespace greencts::checks {
namespace {

using trace::word_of;

Check add(const char* form, const std::string& members = {}) {
  return Check{transcript::add(
      "check", fmt::format(R"("form":"{}"{}{})", form, members.empty() ? "" : ",", members))};
}

std::string bound(double value) { return std::isfinite(value) ? fmt::to_string(value) : "null"; }

Check two_sets(const char* form, const MpSet& used, const MpSet& other) {
  return add(form, fmt::format(R"("used":[{}],"other":[{}])", fmt::join(used, ","),
                               fmt::join(other, ",")));
}

std::string names_of(const Refusals& codes) {
  if (!codes) return "null";
  std::vector<std::string> names;
  names.reserve(codes->size());
  for (const gcts_code each : *codes) names.push_back(transcript::json_string(code_name(each)));
  return fmt::format("[{}]", fmt::join(names, ","));
}

}  // namespace

Check code(const Result& result, const std::vector<gcts_code>& accepted) {
  return refusal(result, accepted, {});
}

Check any_error(const Result& result) { return refusal(result, std::nullopt, {}); }

Check refusal(const Result& result, const Refusals& accepted,
              const std::map<std::string, Refusals>& by_call) {
  std::vector<std::string> members;
  members.reserve(by_call.size());
  for (const auto& [call, codes] : by_call) {
    members.push_back(transcript::json_string(call) + ":" + names_of(codes));
  }
  return add("code", fmt::format(R"("call":"{}","accepted":{},"by_call":{{{}}})", result.function,
                                 names_of(accepted), fmt::join(members, ",")));
}

Check word(const void* host, std::uint32_t low, std::uint32_t high) {
  return add("word", fmt::format(R"("at":{},"low":{},"high":{})", word_of(host), low, high));
}

Check bytes(const void* host, std::span<const std::uint8_t> expected) {
  if (!transcript::is_recording()) return Check::none;
  return add("bytes", fmt::format(R"("at":{},{})", word_of(host),
                                  transcript::contents(expected.data(), expected.size())));
}

Check number(double value, double low, double high) {
  return add("number", fmt::format(R"("value":{},"low":{},"high":{})", bound(value), bound(low),
                                   bound(high)));
}

Check multiple(std::uint32_t value, std::uint32_t unit) {
  return add("multiple", fmt::format(R"("value":{},"unit":{})", value, unit));
}

Check comparison(std::int64_t value, std::int64_t other, bool must_be_equal, std::size_t size) {
  return add("comparison", fmt::format(R"("value":{},"other":{},"equal":{},"size":{})", value,
                                       other, must_be_equal, size));
}

Check handles(const void* found, const void* other, bool must_be_equal) {
  return add("handles", fmt::format(R"("value":{},"other":{},"equal":{})", word_of(found),
                                    word_of(other), must_be_equal));
}

Check mp_count(const MpSet& used, std::size_t low, std::size_t high) {
  return add("mp_count",
             fmt::format(R"("used":[{}],"low":{},"high":{})", fmt::join(used, ","), low, high));
}

Check inside(const MpSet& used, const MpSet& partition) {
  return two_sets("inside", used, partition);
}

Check covers(const MpSet& used, const MpSet& partition) {
  return two_sets("covers", used, partition);
}

Check disjoint(const MpSet& used, const MpSet& others) {
  return two_sets("disjoint", used, others);
}

Check last_seen() { return add("last_seen"); }

Check growth(Gauge gauge, double allowed, std::size_t cycles, const std::function<void()>& round) {
  if (transcript::add("round") == 0) return Check::none;
  round();
  static constexpr std::array kGauges{"device_bytes", "heap_bytes", "open_files"};
  return add("growth", fmt::format(R"("gauge":"{}","allowed":{},"cycles":{})",
                                   kGauges.at(static_cast<std::size_t>(gauge)), allowed, cycles));
}

}  // namespace greencts::checks
