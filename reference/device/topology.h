// Where a device's MPs sit. MPs are numbered from 0, cluster by cluster; kernels see other ids.
#pragma once

#include <bitset>
#include <vector>

#include "profiles/profile.h"

namespace greencts::reference {

using MpSet = std::bitset<kMaxMps>;

// A locality domain. Every domain has the same number of regular MPs: that of the smallest.
struct Domain {
  MpSet regular;
  MpSet supplemental;
};

class Topology {
 public:
  explicit Topology(const Profile& profile);

  [[nodiscard]] const MpSet& all() const { return all_; }
  // Loose MPs come last, in clusters of the device's granularity.
  [[nodiscard]] const std::vector<std::vector<size_t>>& clusters() const { return clusters_; }
  [[nodiscard]] const std::vector<Domain>& domains() const { return domains_; }
  [[nodiscard]] uint32_t id(size_t mp) const { return ids_[mp]; }
  // The most MPs of the set that share a cluster.
  [[nodiscard]] size_t most_together(const MpSet& mps) const;

 private:
  MpSet all_;
  std::vector<std::vector<size_t>> clusters_;
  std::vector<Domain> domains_;
  std::vector<uint32_t> ids_;
};

}  // namespace greencts::reference
