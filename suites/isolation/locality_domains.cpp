// No call says which MPs a domain has, so each is taken to be where its whole group runs.
#include "fixtures/domains.h"
#include "suite.h"

namespace {

MpSet mps_given(const DomainRequest& request) {
  const Split made = try_domain_split({request});
  ASSERT_THAT(made.result, Succeeds());
  MpSet used = mps_of(made.groups);
  EXPECT_THAT(used, ExactlyMps{made.group_size()});
  return used;
}

MpSet mps_in_any_domain(std::uint32_t more_flags = 0) {
  MpSet all;
  for (std::uint32_t domain = 0; domain < domain_count(); ++domain) {
    all = all | mps_of(domain_split({{domain, 0, more_flags}}).groups);
  }
  return all;
}

// Supplemental MPs are in a domain too, where the driver knows of them.
std::uint32_t count_in_no_domain() {
  const bool has_supplemental = try_domain_split({{0, 0, GCTS_GROUP_SUPPLEMENTAL}}).result.ok();
  const MpSet in_domains = mps_in_any_domain(has_supplemental ? GCTS_GROUP_SUPPLEMENTAL : 0);
  return (device().mp_count() - in_domains.size()) / 2 * 2;
}

}  // namespace

GREENCTS_CASE(isolation, domains_share_no_mp, Promise::confinement,
              "Groups from different locality domains share no MP, even from separate splits.",
              Feature::locality_domains, Needs::two_domains) {
  std::vector<MpMap::Partition> seen;
  MpSet taken;
  for (std::uint32_t domain = 0; domain < domain_count(); ++domain) {
    const Point point{"domain", domain};
    const MpSet used = mps_given({domain});
    EXPECT_THAT(used, DisjointFrom{taken});
    taken = taken | used;
    seen.push_back({fmt::format("domain {}", domain), domain_mps(), used});
  }
  draw_mp_map("Locality domains", std::move(seen));
}

GREENCTS_CASE(isolation, group_stays_in_its_domain, Promise::confinement,
              "Each group of a split runs inside the locality domain that it asked for.",
              Feature::locality_domains, Needs::two_domains) {
  std::vector<DomainRequest> wanted;
  for (const std::uint32_t count : {2U, domain_mps() / 4 * 2}) {
    for (std::uint32_t domain = domain_count(); domain-- > 0;) wanted.push_back({domain, count});
  }
  const Split made = domain_split(wanted);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Point point{fmt::format("group {}, domain={}", i, wanted[i].domain)};
    const MpSet domain = mps_of(domain_split({{wanted[i].domain}}).groups);
    EXPECT_THAT(mps_of(made.groups[i]), Inside{domain});
  }
}

GREENCTS_CASE(isolation, backfill_takes_other_domains_last, Promise::confinement,
              "Backfill takes its own locality domain, then MPs of no domain, then other domains.",
              Feature::locality_domains, Needs::two_domains) {
  const MpSet in_domains = mps_in_any_domain();
  const std::uint32_t spare = count_in_no_domain();
  for (std::uint32_t domain = 0; domain < domain_count(); ++domain) {
    const MpSet own = mps_of(domain_split({{domain}}).groups);
    const auto size = static_cast<std::uint32_t>(own.size());
    for (const std::uint32_t extra : std::set{0U, 2U, spare, device().mp_count() / 2 * 2 - size}) {
      const Point point{fmt::format("domain={}, extra MPs={}", domain, extra)};
      const MpSet used = mps_given({domain, size + extra, GCTS_GROUP_BACKFILL});
      EXPECT_THAT(used & own, SameMpsAs{own});
      if (extra <= spare) EXPECT_THAT(used, DisjointFrom{in_domains - own});
    }
  }
}

GREENCTS_CASE(isolation, supplemental_mps_extend_a_domain, Promise::confinement,
              "With supplemental MPs, a locality domain keeps its own, takes no other's, and is "
              "still what backfill takes first.",
              Level::observe, Feature::locality_domains, Needs::two_domains) {
  MpSet taken;
  for (std::uint32_t domain = 0; domain < domain_count(); ++domain) {
    const Point point{"domain", domain};
    const MpSet regular = mps_of(domain_split({{domain}}).groups);
    const MpSet whole = mps_given({domain, 0, GCTS_GROUP_SUPPLEMENTAL});
    note(fmt::format("supplemental MPs of domain {}", domain), std::ssize(whole - regular));
    EXPECT_THAT(regular, Inside{whole});
    EXPECT_THAT(whole, DisjointFrom{taken});
    taken = taken | whole;
    const auto size = static_cast<std::uint32_t>(whole.size());
    EXPECT_THAT(mps_given({domain, size, GCTS_GROUP_SUPPLEMENTAL | GCTS_GROUP_BACKFILL}),
                SameMpsAs{whole});
  }
}

GREENCTS_CASE(isolation, any_domain_is_their_union, Promise::confinement,
              "Discovery in any locality domain finds the MPs of all the domains, and no others.",
              Level::observe, Feature::locality_domains) {
  // The domains may cover the whole device, which SameMpsAs would take for a failed control.
  const std::string found = show(mps_given({GCTS_ANY_DOMAIN}));
  EXPECT_OF("the MPs that discovery found", found, Is(show(mps_in_any_domain())));
}
