#include "fixtures/domains.h"
#include "suite.h"

GREENCTS_CASE(api, domain_holds_its_reported_mps, Promise::splitting,
              "Discovery in each locality domain finds the MP count that the device reports for a "
              "domain.",
              Feature::locality_domains) {
  note("domains", fmt::format("{} of {} MPs", domain_count(), domain_mps()));
  for (std::uint32_t domain = 0; domain < domain_count(); ++domain) {
    const Point point{"domain", domain};
    const Split made = try_domain_split({{domain}});
    if (!EXPECT_THAT(made.result, Succeeds())) continue;
    EXPECT_OF("the MPs in a group", made.group_size(), Is(domain_mps() / 2 * 2));
    EXPECT_OF("the MPs in the groups and the remainder together", made.total_mps(),
              Is(device().mp_count()));
  }
}

GREENCTS_CASE(api, domain_group_describes_itself, Promise::queries,
              "A group from a locality domain reports that it is in a domain, and in which.",
              Feature::locality_domains) {
  // Backwards, so that a group's place is not its domain.
  std::vector<DomainRequest> wanted;
  for (std::uint32_t domain = domain_count(); domain-- > 0;) wanted.push_back({domain, 2});
  const Split made = domain_split(wanted);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Point point{"domain", wanted[i].domain};
    EXPECT_OF("a group's flags", made.groups.info(i).group_flags, Is(GCTS_GROUP_IN_DOMAIN));
    EXPECT_OF("a group's domain", made.groups.info(i).domain, Is(wanted[i].domain));
  }
}

GREENCTS_CASE(api, domain_id_needs_its_flag, Promise::splitting,
              "Without its flag, a request's locality domain limits nothing.",
              Feature::locality_domains) {
  for (const std::uint32_t domain : {domain_count() - 1, domain_count()}) {
    const Point point{"domain", domain};
    gcts_group request{0, 2};
    Resources group;
    const Result result = api::split_in_domains(group.get(), 1, device().resource().get(), nullptr,
                                                0, &request, &domain);
    if (!EXPECT_THAT(result, Succeeds())) continue;
    EXPECT_OF("the MPs in a group", group.mp_count(), Is(device().mp_count() / 2 * 2));
  }
}
