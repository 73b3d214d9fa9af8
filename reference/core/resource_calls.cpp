// Resources, their splits, and descriptors.
#include "core/driver.h"
#include "core/split.h"

namespace greencts::reference {
namespace {

constexpr uint32_t kMostCoscheduled = 32;

Grant authentic(const Resource& resource) {
  const std::optional<Grant> grant = unseal(resource);
  require(grant.has_value());
  return *grant;
}

}  // namespace

Result Driver::describe(const ContextState& context, Resource* resource, int32_t type) {
  require(resource != nullptr);
  if (type == kMpResource) {
    *resource = seal(context.grant, rules_);
  } else if (type == kQueueConfigResource && rules_.queue_resources) {
    *resource = {.type = type};
    resource->queues = context.queue_config;
  } else if (type == kQueueResource && rules_.queue_resources) {
    *resource = seal({.source = context.queues->id, .device = context.grant.device}, rules_, type);
  } else {
    refuse(rules_.wrong_resource_type);
  }
  return kSuccess;
}

Result Driver::device_resource(int32_t device, Resource* resource, int32_t type) {
  return describe(*device_at(device).primary, resource, type);
}

Result Driver::green_resource(Green green, Resource* resource, int32_t type) {
  return describe(*green_at(green), resource, type);
}

Result Driver::context_resource(Context context, Resource* resource, int32_t type) {
  return describe(*context_at(context), resource, type);
}

Result Driver::stream_resource(Stream stream, Resource* resource, int32_t type) {
  const ContextState& context = *stream_at(stream).context;
  require(type == kMpResource, rules_.wrong_resource_type);
  return describe(context, resource, type);
}

Grant Driver::splittable(const Resource* input) {
  require(input != nullptr);
  require(input->type == kMpResource, rules_.wrong_resource_type);
  const Grant grant = authentic(*input);
  require(grant.source == 0, kInvalidResourceConfiguration);
  return grant;
}

// `rest` comes as the whole input, with the alignment that the remainder is to have.
void Driver::write_split(const std::vector<Grant>& grants, Grant rest, Resource* groups,
                         Resource* remainder) {
  const auto output = [&, source = ++splits_made_](Grant grant) {
    grant.source = source;
    if (grant.mps.count() % grant.alignment != 0) grant.flags |= kGroupBackfill;
    return grant.mps.any() ? seal(grant, rules_) : Resource{};
  };
  for (const Grant& grant : grants) {
    *groups++ = output(grant);
    rest.mps &= ~grant.mps;
  }
  if (remainder != nullptr) *remainder = output(rest);
}

Result Driver::split_by_count(Resource* groups, uint32_t* count, const Resource* input,
                              Resource* remainder, uint32_t flags, uint32_t min_count) {
  require(count != nullptr && (groups == nullptr || *count > 0));
  require(is_one_of(flags, rules_.split_flags));
  Grant whole = splittable(input);
  const auto total = static_cast<uint32_t>(whole.mps.count());
  require(min_count <= total, kInvalidResourceConfiguration);

  whole.flags = whole.domain = 0;
  if (flags == kSplitIgnoreCoscheduling) {
    whole.min_partition = whole.alignment = static_cast<uint32_t>(profile_.granularity);
  }
  const uint32_t most = groups != nullptr ? *count : total;
  if (min_count == 0 && rules_.zero_divides_equally) {
    min_count = std::min(total / most, rules_.max_context_mps) / whole.alignment * whole.alignment;
  }
  const uint32_t units = (std::max(min_count, whole.min_partition) - 1) / whole.alignment + 1;
  const uint32_t size = std::min(units * whole.alignment, total);
  const bool keep_clusters_whole = flags == kSplitMaxCluster || profile_.max_cluster_size == 0;

  std::vector<Grant> grants;
  for (const MpSet& mps :
       equal_groups(topology_, whole.mps, size, whole.alignment, most, keep_clusters_whole)) {
    grants.emplace_back(whole).mps = mps;
  }
  require(!grants.empty(), kInvalidResourceConfiguration);
  if (groups != nullptr) write_split(grants, whole, groups, remainder);
  *count = static_cast<uint32_t>(grants.size());
  return kSuccess;
}

// Carves one structured group out of `left`, and fills in what the request left open. The grant has
// no MPs if the group does not fit.
Grant Driver::carve(const MpSet& left, Group& request, uint32_t domain) const {
  require((request.flags & ~rules_.known_group_flags) == 0);
  const bool in_domain = (request.flags & kGroupInDomain) != 0;
  require(in_domain || (request.flags & kGroupSupplemental) == 0);
  const auto granularity = static_cast<uint32_t>(profile_.granularity);
  const auto usual = static_cast<uint32_t>(profile_.alignment);
  if (request.coscheduled == 0 && rules_.zero_coscheduling_binds) request.coscheduled = usual;
  if (request.preferred_coscheduled == 0) request.preferred_coscheduled = request.coscheduled;

  const bool unbound = request.coscheduled == 0;
  const bool fills = unbound || (request.flags & kGroupBackfill) != 0;
  uint32_t unit = unbound ? usual : request.coscheduled;
  require(unit <= (profile_.max_cluster_size != 0 ? kMostCoscheduled : usual) &&
              unit % granularity == 0 && request.mp_count % (fills ? granularity : unit) == 0,
          kInvalidResourceConfiguration);

  const Sources sources = sources_of(topology_, left, request.flags, domain, rules_);
  MpSet mps = structured_group(topology_, sources, request.mp_count, unit, fills);
  if (rules_.backfill_needs_a_unit && topology_.most_together(mps) < unit) mps.reset();
  // A resource promises the alignment that it reports.
  if (unbound && !is_all_units(topology_, mps, unit)) unit = granularity;
  return {.mps = mps,
          .min_partition = unit,
          .alignment = unit,
          .flags = request.flags,
          .domain = in_domain ? domain : 0};
}

Result Driver::split_structured(Resource* groups, uint32_t count, const Resource* input,
                                Resource* remainder, uint32_t flags, Group* requests) {
  return split_in_domains(groups, count, input, remainder, flags, requests, nullptr);
}

Result Driver::split_in_domains(Resource* groups, uint32_t count, const Resource* input,
                                Resource* remainder, uint32_t flags, Group* requests,
                                const uint32_t* domains) {
  require(count > 0 && requests != nullptr && flags == 0);
  const Grant whole = splittable(input);

  std::vector<Grant> grants;
  std::vector<Group> answers(requests, requests + count);
  MpSet left = whole.mps;
  for (Group& request : answers) {
    const uint32_t domain = domains != nullptr ? domains[grants.size()] : 0;
    Grant& grant = grants.emplace_back(carve(left, request, domain));
    // Only a dry run may discover that there is nothing.
    require(grant.mps.any() || (groups == nullptr && request.mp_count == 0),
            kInvalidResourceConfiguration);
    grant.device = whole.device;
    left &= ~grant.mps;
    request.mp_count = static_cast<uint32_t>(grant.mps.count());
  }
  if (groups != nullptr) {
    const auto granularity = static_cast<uint32_t>(profile_.granularity);
    write_split(grants, {whole.mps, 0, whole.device, granularity, granularity}, groups, remainder);
  }
  std::copy(answers.begin(), answers.end(), requests);
  return kSuccess;
}

Grant Driver::merge(std::span<const Grant> grants) {
  Grant merged = grants.front();
  for (const Grant& grant : grants.subspan(1)) {
    require(grant.source != 0 && grant.source == merged.source && (grant.mps & merged.mps).none() &&
                (grant.alignment == merged.alignment || !rules_.equal_alignments) &&
                grant.domain == merged.domain,
            kInvalidResourceConfiguration);
    merged.mps |= grant.mps;
    // The sum lies in a domain only if each part does.
    merged.flags = (merged.flags & grant.flags) | ((merged.flags | grant.flags) & kGroupBackfill);
  }
  merged.source = 0;  // A context's resource may be split again.
  return merged;
}

void Driver::add_queues(DescriptorState& descriptor, const Resource& resource) {
  require(!descriptor.queue_config, kInvalidResourceConfiguration);
  if (resource.type == kQueueResource) {
    const auto found = queue_sets_.find(authentic(resource).source);
    require(found != queue_sets_.end() && !found->second.expired(), kInvalidResourceConfiguration);
    descriptor.queues = found->second.lock();
    descriptor.queue_config = descriptor.queues->config;
    return;
  }
  QueueConfig config = resource.queues;
  require(config.device >= 0 && config.device < profile_.devices &&
              (config.scope == kQueuesShared || config.scope == kQueuesBalanced),
          kInvalidResourceConfiguration);
  if (config.limit == 0) config.limit = devices_[config.device].primary->queue_config.limit;
  descriptor.queue_config = config;
}

Result Driver::generate_desc(Descriptor* descriptor, Resource* resources, uint32_t count) {
  require(descriptor != nullptr && resources != nullptr && count > 0);
  require(count == 1 || rules_.several_resources);
  DescriptorState state;
  std::vector<Grant> grants;
  for (const Resource& resource : std::span(resources, count)) {
    if (resource.type == kMpResource) {
      grants.push_back(authentic(resource));
    } else {
      require(rules_.queue_resources &&
                  (resource.type == kQueueConfigResource || resource.type == kQueueResource),
              rules_.wrong_resource_type);
      add_queues(state, resource);
    }
  }
  // Queues alone leave a context all of its device's MPs.
  state.grant =
      grants.empty() ? devices_[state.queue_config->device].primary->grant : merge(grants);
  require(!state.queue_config || state.queue_config->device == state.grant.device,
          kInvalidResourceConfiguration);
  *descriptor = descriptors_.add(std::make_shared<DescriptorState>(std::move(state)));
  return kSuccess;
}

std::shared_ptr<QueueSet> Driver::make_queues(const QueueConfig& config) {
  const size_t most = std::max<size_t>(profile_.hardware_queues, 32);
  auto queues = std::make_shared<QueueSet>(QueueSet{++queue_sets_made_, config});
  queues->queues.resize(std::min<size_t>(config.limit, most));
  std::erase_if(queue_sets_, [](const auto& entry) { return entry.second.expired(); });
  queue_sets_[queues->id] = queues;
  return queues;
}

}  // namespace greencts::reference
