// Defects in locality domains.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

// Makes the call after `change` has altered each request and its domain. The caller gets back the
// counts, and nothing of the change.
template <typename Change>
Result with_changed(Api& api, split_in_domains_call call, const Change& change) {
  if (call.requests == nullptr || call.domains == nullptr) return call.make(api);
  const std::span<Group> asked = requests_of(call);
  std::vector<Group> requests(asked.begin(), asked.end());
  std::vector<uint32_t> domains(call.domains, call.domains + call.count);
  for (size_t i = 0; i < requests.size(); ++i) change(requests[i], domains[i]);
  call.requests = requests.data();
  call.domains = domains.data();
  const Result result = call.make(api);
  for (size_t i = 0; i < requests.size(); ++i) asked[i].mp_count = requests[i].mp_count;
  return result;
}

#define CHANGES_EACH_REQUEST                                                                  \
  INSTEAD_OF(split_in_domains) {                                                              \
    return with_changed(api(), call, [&](Group& group, uint32_t& id) { change(group, id); }); \
  }                                                                                           \
  void change([[maybe_unused]] Group& request, [[maybe_unused]] uint32_t& domain)

struct DEFECT(api, domain_size_counts_loose_mps, domains,
              "The device reports a domain's size as its MP count divided by its domains.") {
  AFTER(device_properties) {
    call.properties->domain_mps = call.properties->mp_count / call.properties->domain_count;
  }
};

struct DEFECT(api, group_reports_its_place_as_its_domain, domains,
              "A group has the right MPs, but reports its place in the split as its domain.") {
  AFTER(split_in_domains) {
    for (uint32_t place = 0; call.groups != nullptr && place < call.count; ++place) {
      restate(call.groups[place], &Grant::domain, place);
    }
  }
};

struct DEFECT(api, domain_id_counts_without_its_flag, domains,
              "A domain id other than 0 limits a group, though its flag is not set.") {
  CHANGES_EACH_REQUEST {
    if (domain != 0) request.flags |= kGroupInDomain;
  }
};

struct DEFECT(errors, domain_id_is_cut_to_a_byte, domains,
              "A domain id is cut to eight bits, so that domain 256 is domain 0.") {
  CHANGES_EACH_REQUEST {
    if (domain != kAnyDomain) domain &= 0xFFU;
  }
};

struct DEFECT(errors, supplemental_mps_need_no_flag, domains,
              "A request with a count gets supplemental MPs that it did not ask for.") {
  CHANGES_EACH_REQUEST {
    if (request.flags == kGroupInDomain && request.mp_count != 0) {
      request.flags |= kGroupSupplemental;
    }
  }
};

struct DEFECT(errors, backfill_hides_an_empty_domain, domains,
              "With backfill, a domain that has no MP left is replaced by any other MPs.") {
  INSTEAD_OF(split_in_domains) {
    if (call.make(api()) == kSuccess) return kSuccess;
    return with_changed(api(), call, [](Group& request, uint32_t& /*domain*/) {
      if ((request.flags & kGroupBackfill) != 0) request.flags = kGroupBackfill;
    });
  }
};

struct DEFECT(errors, descriptor_mixes_domains, domains,
              "A descriptor joins groups of different domains.") {
  INSTEAD_OF(generate_desc) {
    const std::span<Resource> given = resources_of(call);
    std::vector<Resource> resources(given.begin(), given.end());
    for (Resource& resource : resources) {
      if (grant_of(&resource).domain != 0) restate(resource, &Grant::domain, 0);
    }
    if (!resources.empty()) call.resources = resources.data();
    return call.make(api());
  }
};

struct DEFECT(isolation, first_request_gets_domain_zero, domains,
              "A split of one group takes it from domain 0, whichever was asked for.") {
  INSTEAD_OF(split_in_domains) {
    return with_changed(api(), call, [&](Group& /*request*/, uint32_t& domain) {
      if (call.count == 1 && domain == 1) domain = 0;
    });
  }
};

struct DEFECT(isolation, domain_is_kept_only_in_discovery, domains,
              "A request with a count, and no backfill, takes its MPs from any domain.") {
  CHANGES_EACH_REQUEST {
    if (request.flags == kGroupInDomain && request.mp_count != 0 && domain < 2) domain = kAnyDomain;
  }
};

struct DEFECT(isolation, backfill_forgets_the_domain, domains,
              "With backfill, a group's domain is ignored from the start.") {
  CHANGES_EACH_REQUEST {
    if ((request.flags & kGroupBackfill) != 0) request.flags = kGroupBackfill;
  }
};

struct DEFECT(isolation, backfill_takes_other_domains_first, domains,
              "Backfill takes another domain's MPs while MPs of no domain are free.") {
  AFTER(split_in_domains) {
    if (call.groups == nullptr || call.count != 1 || call.domains == nullptr ||
        call.requests->flags != (kGroupInDomain | kGroupBackfill)) {
      return;
    }
    const Topology topology(profile());
    const MpSet own = topology.domains().at(*call.domains).regular;
    const MpSet other = topology.domains().at(1 - *call.domains).regular;
    const size_t size = call.requests->mp_count;
    if (size > own.count() && size <= (own | other).count()) {
      set_mps(*call.groups, own | lowest(other, size - own.count()));
    }
  }
};

struct DEFECT(isolation, backfill_forgets_supplemental_mps, domains,
              "Backfill takes MPs of no domain before the domain's own supplemental ones.") {
  CHANGES_EACH_REQUEST {
    if ((request.flags & kGroupBackfill) != 0) request.flags &= ~kGroupSupplemental;
  }
};

struct DEFECT(isolation, any_domain_is_the_whole_device, domains,
              "A request for any domain also gets MPs that are in none.") {
  CHANGES_EACH_REQUEST {
    if (domain == kAnyDomain) request.flags &= ~kGroupInDomain;
  }
};

}  // namespace
}  // namespace greencts::reference
