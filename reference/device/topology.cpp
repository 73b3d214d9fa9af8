#include "device/topology.h"

#include <algorithm>

namespace greencts::reference {
namespace {

std::vector<Domain> domains_of(const Profile& profile) {
  const std::vector<std::int64_t> sizes = profile.domain_sizes();
  const std::int64_t regular = *std::min_element(sizes.begin(), sizes.end());
  std::vector<Domain> domains;
  size_t mp = 0;
  for (const std::int64_t size : sizes) {
    Domain& domain = domains.emplace_back();
    for (std::int64_t place = 0; place < size; ++place) {
      (place < regular ? domain.regular : domain.supplemental).set(mp++);
    }
  }
  return domains;
}

}  // namespace

Topology::Topology(const Profile& profile) : domains_(domains_of(profile)), ids_(profile.mp_count) {
  std::vector<std::pair<size_t, size_t>> numbering;  // Each MP, after the round that numbers it.
  while (numbering.size() < ids_.size()) {
    const size_t index = clusters_.size();
    const size_t size =
        index < profile.clusters.size() ? profile.clusters[index] : profile.granularity;
    const bool loose = index >= profile.clusters.size();
    auto& cluster = clusters_.emplace_back();
    for (size_t place = 0; place < size; ++place) {
      const size_t mp = numbering.size();
      // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a profile's granularity is at least 1.
      const size_t round = loose ? kMaxMps : place / profile.granularity;
      numbering.emplace_back(profile.interleaved_ids ? round : 0, mp);
      cluster.push_back(mp);
      all_.set(mp);
    }
  }
  std::sort(numbering.begin(), numbering.end());
  for (size_t rank = 0; rank < numbering.size(); ++rank) {
    ids_[numbering[rank].second] = static_cast<uint32_t>(rank * profile.mp_id_stride);
  }
}

size_t Topology::most_together(const MpSet& mps) const {
  size_t most = 0;
  for (const auto& cluster : clusters_) {
    most = std::max<size_t>(
        most, std::count_if(cluster.begin(), cluster.end(), [&](size_t mp) { return mps[mp]; }));
  }
  return most;
}

}  // namespace greencts::reference
