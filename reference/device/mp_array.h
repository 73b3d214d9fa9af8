// One device's MPs: where blocks fit, and how long they take there.
#pragma once

#include <vector>

#include "device/probes.h"

namespace greencts::reference {

using MpList = std::vector<std::uint16_t>;

class MpArray {
 public:
  MpArray(const Profile& profile, const Topology& topology);

  // Takes room for as many of `blocks` as can start now, and gives each one's MP.
  MpList place(const Launch& launch, uint32_t blocks, const MpList& allowed);
  void vacate(const Launch& launch, const MpList& mps);

  // Books a placed block's arithmetic or memory traffic on its MP, and gives its duration.
  Nanos book(const Launch& launch, size_t mp, Nanos now, double bytes_per_ns);

 private:
  struct Mp {
    Footprint room;
    Nanos arithmetic_free_at = 0;
    Nanos loads_free_at = 0;
  };

  MpList spread(const Footprint& block, uint32_t blocks, const MpList& allowed);
  MpList gather(const Footprint& block, uint32_t blocks, uint32_t size, const MpList& allowed);

  const Profile& profile_;
  const Topology& topology_;
  std::vector<Mp> mps_;
  size_t next_mp_ = 0;
};

}  // namespace greencts::reference
