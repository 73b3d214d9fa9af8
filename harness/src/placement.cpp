#include <fmt/core.h>
#include <greencts/device.h>
#include <greencts/kernels.h>
#include <greencts/placement.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iterator>

#include "probe_check.h"

namespace greencts {
namespace {

// Extra MPs are no failure where the documents announce them.
Finding too_many(Mismatch mismatch) {
  const char* variable = contract().extra_mps_variable;
  if (variable != nullptr && std::getenv(variable) != nullptr) {
    throw Blocked{
        fmt::format("{}, which the documents allow while {} is set", mismatch.observed, variable)};
  }
  return mismatch;
}

std::string ran_on(const MpSet& used) {
  return fmt::format("blocks ran on {} MPs ({})", used.size(), show(used));
}

std::size_t written_records(const Pinned& records, std::uint32_t blocks) {
  const auto* first = static_cast<const gcts_block_record*>(records.data());
  return std::count_if(first, first + blocks, [](const gcts_block_record& record) {
    return __atomic_load_n(&record.written, __ATOMIC_ACQUIRE) != 0;
  });
}

}  // namespace

Survey::Survey() : Survey{2 * blocks_filling(device().mp_count()), 20us} {}

Survey::Survey(std::uint32_t blocks, Duration each)
    : kernel{spin_kernel(blocks, each)}, records_{blocks * sizeof(gcts_block_record)} {
  set_up(probe_check().broken_mp_id.empty(), probe_check().broken_mp_id);
  kernel.probe = GCTS_PROBE_MP_ID;
  kernel.output = records_.address();
}

void Survey::launch_on(gcts_stream stream) const { launch(kernel, stream); }
bool Survey::started() const { return written_records(records_, kernel.blocks) != 0; }
bool Survey::finished() const { return written_records(records_, kernel.blocks) == kernel.blocks; }

void Survey::clear() const {
  std::memset(records_.data(), 0, kernel.blocks * sizeof(gcts_block_record));
}

std::span<const gcts_block_record> Survey::records() const {
  set_up(finished(), "some blocks of the MP-id kernel left no record");
  return {static_cast<const gcts_block_record*>(records_.data()), kernel.blocks};
}

MpSet Survey::mps() const {
  MpSet used;
  for (const gcts_block_record& record : records()) used.insert(record.mp);
  return used;
}

MpSet mps_of(gcts_stream stream) {
  const Survey survey;
  survey.launch_on(stream);
  synchronize(stream);
  return survey.mps();
}

MpSet mps_of(const Resources& resources) { return mps_of(Green{resources}.stream()); }

std::string show(const MpSet& mps) {
  std::string text;
  for (auto run = mps.begin(); run != mps.end();) {
    const std::uint32_t first = *run;
    std::uint32_t last = first;
    while (++run != mps.end() && *run == last + 1) ++last;
    text += (text.empty() ? "" : ", ") +
            (first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return text.empty() ? "none" : text;
}

MpSet operator|(MpSet left, const MpSet& right) {
  left.insert(right.begin(), right.end());
  return left;
}

MpSet operator-(const MpSet& left, const MpSet& right) {
  MpSet rest;
  std::set_difference(left.begin(), left.end(), right.begin(), right.end(),
                      std::inserter(rest, rest.end()));
  return rest;
}

MpSet operator&(const MpSet& left, const MpSet& right) { return left - (left - right); }

Finding NoMoreMpsThan::operator()(const MpSet& used) const {
  if (used.size() <= granted) return {};
  return too_many({fmt::format("at most the {} MPs granted", granted), ran_on(used)});
}

Finding NoFewerMpsThan::operator()(const MpSet& used) const {
  if (used.size() >= granted) return {};
  return Mismatch{fmt::format("all {} MPs granted", granted), ran_on(used)};
}

Finding ExactlyMps::operator()(const MpSet& used) const {
  return used.size() > granted ? NoMoreMpsThan{granted}(used) : NoFewerMpsThan{granted}(used);
}

Finding Inside::operator()(const MpSet& used) const {
  // Against the whole device, this check could not fail.
  set_up(partition.size() < device().mp_count(), "the partition itself ran on the whole device");
  const MpSet strays = used - partition;
  if (strays.empty()) return {};
  return too_many({fmt::format("only MPs {}", show(partition)),
                   fmt::format("blocks ran on MPs {}, outside the partition", show(strays))});
}

Finding SameMpsAs::operator()(const MpSet& used) const {
  if (Finding outside = Inside{partition}(used)) return outside;
  if (used == partition) return {};
  return Mismatch{fmt::format("all of MPs {}", show(partition)),
                  fmt::format("no block ran on MPs {}", show(partition - used))};
}

Finding DisjointFrom::operator()(const MpSet& used) const {
  const MpSet shared = used & others;
  if (shared.empty()) return {};
  return too_many({"no MP in common", fmt::format("both ran on MPs {}", show(shared))});
}

void draw_mp_map(std::string title, std::vector<MpMap::Partition> partitions) {
  for (auto& partition : partitions) {
    for (const auto& other : partitions) {
      const bool overran = partition.mps.size() > partition.granted;
      if (&other != &partition && overran)
        partition.strays = partition.strays | (partition.mps & other.mps);
    }
  }
  draw(MpMap{std::move(title), probe_check().mps, std::move(partitions)});
}

}  // namespace greencts
