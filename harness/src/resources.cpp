#include <fmt/core.h>
#include <greencts/device.h>
#include <greencts/resources.h>

#include <algorithm>
#include <cstring>

namespace greencts {
namespace {

constexpr unsigned char kPoison = 0xA5;

// Room for a driver to overrun by two elements without harming the process.
std::size_t guard_bytes() { return (2 * driver().resource_size + 15) / 16 * 16; }

bool poisoned(const void* from, const void* to) {
  return std::all_of(static_cast<const unsigned char*>(from), static_cast<const unsigned char*>(to),
                     [](unsigned char byte) { return byte == kPoison; });
}

Split checked(Split made) {
  set_up(made.result);
  set_up(
      made.count >= 1 && made.count <= made.groups.size() && made.group_size() != 0,
      fmt::format("{} succeeded with no usable group", vendor_function_name(made.result.function)));
  return made;
}

}  // namespace

Resources::Resources(std::size_t count)
    : count_{count},
      words_((count * driver().resource_size + 2 * guard_bytes()) / sizeof(std::uint64_t) + 1,
             0x0101010101010101ULL * kPoison) {}

const gcts_resource* Resources::get(std::size_t index) const {
  return reinterpret_cast<const gcts_resource*>(reinterpret_cast<const char*>(words_.data()) +
                                                guard_bytes() + index * driver().resource_size);
}

gcts_resource* Resources::get(std::size_t index) {
  return const_cast<gcts_resource*>(std::as_const(*this).get(index));
}

gcts_resource_info Resources::info(std::size_t index) const {
  gcts_resource_info described{};
  if (index < count_) driver().describe_resource(get(index), &described);
  return described;
}

std::uint32_t Resources::mp_count(std::size_t index) const {
  const gcts_resource_info described = info(index);
  return described.type == GCTS_RESOURCE_MP ? described.mp_count : 0;
}

Resources Resources::operator[](std::size_t index) const {
  set_up(index < count_, fmt::format("there is no group {}", index));
  Resources one;
  std::memcpy(one.get(), get(index), driver().resource_size);
  return one;
}

Resources Resources::operator+(const Resources& more) const {
  Resources both{count_ + more.count_};
  std::memcpy(both.get(), get(), count_ * driver().resource_size);
  std::memcpy(both.get(count_), more.get(), more.count_ * driver().resource_size);
  return both;
}

void Resources::zero() { std::memset(get(), 0, count_ * driver().resource_size); }

bool Resources::untouched_from(std::size_t first) const {
  return poisoned(words_.data(), get()) &&
         poisoned(get(std::min(first, count_)), words_.data() + words_.size());
}

Finding UntouchedFrom::operator()(const Resources& array) const {
  if (array.untouched_from(first)) return {};
  return Mismatch{fmt::format("no write outside the room for {}", first),
                  "the driver wrote outside it"};
}

Resources queue_config(std::uint32_t limit, std::uint32_t scope) {
  set_up(driver().make_queue_config != nullptr, "the adapter lacks make_queue_config");
  Resources config;
  driver().make_queue_config(config.get(), device().index(), limit, scope);
  return config;
}

std::vector<Resources> Split::parts() const {
  std::vector<Resources> all;
  for (std::size_t i = 0; i < count; ++i) all.push_back(groups[i]);
  if (remainder.mp_count() != 0) all.push_back(remainder);
  return all;
}

std::uint32_t Split::total_mps() const {
  std::uint32_t total = remainder.mp_count();
  for (std::size_t i = 0; i < std::min<std::size_t>(count, groups.size()); ++i) {
    total += groups.mp_count(i);
  }
  return total;
}

Split try_split(const Resources& input, std::uint32_t min_count, SplitOptions options) {
  const std::uint32_t room = options.at_most != 0 ? options.at_most : device().mp_count();
  Split made{{}, room, Resources{room}, Resources{}};
  made.result = api::split_by_count(made.groups.get(), &made.count, input.get(),
                                    made.remainder.get(), options.flags, min_count);
  return made;
}

Split split(const Resources& input, std::uint32_t min_count, SplitOptions options) {
  return checked(try_split(input, min_count, options));
}

Split try_structured_split(const Resources& input, std::vector<gcts_group>& requests) {
  const auto count = static_cast<std::uint32_t>(requests.size());
  Split made{{}, count, Resources{count}, Resources{}};
  made.result = api::split_structured(made.groups.get(), count, input.get(), made.remainder.get(),
                                      0, requests.data());
  return made;
}

Split structured_split(const Resources& input, std::vector<gcts_group> requests) {
  return checked(try_structured_split(input, requests));
}

gcts_desc descriptor(Resources resources) {
  gcts_desc desc = nullptr;
  set_up(api::generate_desc(&desc, resources.get(), resources.size()));
  return desc;
}

}  // namespace greencts
