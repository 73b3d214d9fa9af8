// Where a kernel's blocks ran, from the MP id that each one reports.
#pragma once

#include <greencts/clock.h>
#include <greencts/handles.h>
#include <greencts/pinned.h>

#include <span>
#include <string>

namespace greencts {

// The MP-id kernel, with the records that it fills.
class Survey {
 public:
  // Enough blocks to fill the whole device twice, so that any MP that is on offer gets some.
  Survey();
  Survey(std::uint32_t blocks, Duration each);

  gcts_launch kernel;

  void launch_on(gcts_stream stream) const;
  // These throw Blocked unless every block has run.
  std::span<const gcts_block_record> records() const;
  MpSet mps() const;

  bool started() const;
  bool finished() const;
  void clear() const;

 private:
  Pinned records_;
};

// Launches a survey and waits for it.
MpSet mps_of(gcts_stream stream);
// Surveys a new context over `resources`, and destroys it.
MpSet mps_of(const Resources& resources);

// Such as "0-15, 64".
std::string show(const MpSet& mps);

MpSet operator|(MpSet left, const MpSet& right);
MpSet operator&(const MpSet& left, const MpSet& right);
MpSet operator-(const MpSet& left, const MpSet& right);

struct NoMoreMpsThan {
  std::uint32_t granted;
  Finding operator()(const MpSet& used) const;
};

struct NoFewerMpsThan {
  std::uint32_t granted;
  Finding operator()(const MpSet& used) const;
};

struct ExactlyMps {
  std::uint32_t granted;
  Finding operator()(const MpSet& used) const;
};

struct Inside {
  MpSet partition;
  Finding operator()(const MpSet& used) const;
};

struct SameMpsAs {
  MpSet partition;
  Finding operator()(const MpSet& used) const;
};

struct DisjointFrom {
  MpSet others;
  Finding operator()(const MpSet& used) const;
};

// Adds the MP array to the report. A partition that used more MPs than it was granted has as its
// strays those that another one used too.
void draw_mp_map(std::string title, std::vector<MpMap::Partition> partitions);

}  // namespace greencts
