#include "profiles/profile.h"

#include <algorithm>
#include <numeric>

namespace greencts::reference {

std::vector<std::int64_t> Profile::domain_sizes() const {
  if (domains.empty()) return {mp_count};
  std::vector<std::int64_t> sizes;
  auto cluster = clusters.begin();
  for (const std::int64_t count : domains) {
    sizes.push_back(std::accumulate(cluster, cluster + count, std::int64_t{0}));
    cluster += count;
  }
  return sizes;
}

bool Profile::offers(Call call) const {
  using table::Feature;
  const Feature feature = table::row(call).feature;
  if (feature == Feature::graphs || feature == Feature::built_graphs ||
      feature == Feature::conditional_nodes || feature == Feature::graph_editing ||
      feature == Feature::node_queries) {
    return graphs;
  }
  if (feature == Feature::clusters || feature == Feature::active_clusters) {
    return max_cluster_size > 0;
  }
  return std::find(rules.absent.begin(), rules.absent.end(), call) == rules.absent.end();
}

}  // namespace greencts::reference
