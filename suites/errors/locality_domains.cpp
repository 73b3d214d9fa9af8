#include "calls.h"
#include "fixtures/domains.h"

GREENCTS_CASE(errors, absent_domain, Promise::errors,
              "A split refuses a locality domain that does not exist.", Feature::locality_domains) {
  domain_split({{domain_count() - 1, 2}});
  for (const std::uint32_t domain : {domain_count(), 256U, 1U << 31U}) {
    const Point point{domain == domain_count() ? "one past the last domain"
                                               : fmt::format("domain={}", domain)};
    EXPECT_THAT(try_domain_split({{domain, 2}}).result, Refused{Fault::bad_configuration});
  }
}

GREENCTS_CASE(errors, more_than_the_domain, Promise::errors,
              "Without backfill, a split refuses more MPs than a locality domain has.",
              Feature::locality_domains) {
  const std::uint32_t most = domain_mps() / 2 * 2;
  for (std::uint32_t domain = 0; domain < domain_count(); ++domain) {
    const Point point{"domain", domain};
    domain_split({{domain, most}});
    EXPECT_THAT(try_domain_split({{domain, most + 2}}).result, Refused{Fault::bad_configuration});
  }
}

GREENCTS_CASE(errors, backfill_of_an_empty_domain, Promise::errors,
              "Even with backfill, a locality domain with no MP left is an invalid configuration.",
              Feature::locality_domains, Needs::two_domains) {
  domain_split({{0}, {1, 2, GCTS_GROUP_BACKFILL}});
  EXPECT_THAT(try_domain_split({{0}, {0, 2, GCTS_GROUP_BACKFILL}}).result,
              Returns(GCTS_INVALID_RESOURCE_CONFIGURATION));
}

GREENCTS_CASE(errors, descriptor_of_two_domains, Promise::errors,
              "A descriptor refuses groups of one split that are in different locality domains.",
              Feature::locality_domains, Needs::two_domains) {
  const Split made = domain_split({{0, 2}, {0, 2}, {1, 2}});
  descriptor(made.groups[0] + made.groups[1]);
  EXPECT_THAT(try_describe(made.groups[0] + made.groups[2]),
              Returns(GCTS_INVALID_RESOURCE_CONFIGURATION));
}
