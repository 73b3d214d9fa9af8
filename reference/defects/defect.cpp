#include "defects/defect.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "core/objects.h"

namespace greencts::reference {
namespace {

// Only the vector probe reads a launch's factor, so for the others it can carry a mark.
constexpr float kTag = -12345;

}  // namespace

#define GREENCTS_DEFINE(name)                                                              \
  Result name##_call::make(Api& api) const { return api.name(GREENCTS_ARGUMENTS_##name); } \
  Result Defect::on_##name(name##_call call) { return call.make(api()); }
GREENCTS_ENTRY_POINTS(GREENCTS_DEFINE)
#undef GREENCTS_DEFINE

MpSet Defect::allowed_mps(const Job& job, const MpSet& owned) {
  const MpSet mps = Policy::allowed_mps(job, owned);
  return job.partition.green != 0 ? place(job, mps) : mps;
}

MpSet Defect::whole_device() const { return ~MpSet{} >> (kMaxMps - profile_.mp_count); }

MpSet Defect::with_stray(const MpSet& mps) const { return mps | lowest(whole_device() & ~mps, 1); }

void Defect::set_mps(Resource& resource, const MpSet& mps) const {
  Grant grant = grant_of(&resource);
  if (grant.mps.none()) return;
  grant.mps = mps;
  rewrite(resource, grant);
}

void Defect::rewrite(Resource& resource, const Grant& grant) const {
  resource = grant.mps.any() ? seal(grant, profile_.rules) : Resource{};
}

void Defect::restate(Resource& resource, uint32_t Grant::*field, std::int64_t value) const {
  Grant grant = grant_of(&resource);
  grant.*field = static_cast<uint32_t>(value);
  rewrite(resource, grant);
}

Green Defect::owner_of(Stream stream) {
  Green green = nullptr;
  api().stream_green(stream, &green);
  return green;
}

Green Defect::current_green() { return owner_of(nullptr); }

Green Defect::newest_green() {
  const std::vector<Green> greens = api().greens();
  return greens.empty() ? nullptr : greens.back();
}

MpSet Defect::mps_of(Green green) {
  Resource resource{};
  api().green_resource(green, &resource, kMpResource);
  return mps_in(&resource);
}

bool Defect::is_destroyed(Green green) {
  return serial_of(green, Kind::kGreen) != 0 && mps_of(green).none();
}

bool Defect::is_capturing(Stream stream) {
  int32_t status = kCaptureNone;
  api().capture_status(stream, &status);
  return status != kCaptureNone;
}

bool Defect::any_capturing(const Streams& streams) {
  return std::any_of(streams.begin(), streams.end(), [&](Stream it) { return is_capturing(it); });
}

// A query would spoil a capture.
bool Defect::is_busy(Stream stream) {
  return !is_capturing(stream) && api().stream_query(stream) == kNotReady;
}

bool Defect::any_busy(const Streams& streams) {
  return std::any_of(streams.begin(), streams.end(), [&](Stream it) { return is_busy(it); });
}

bool Defect::is_pending(Event event) { return api().event_query(event) == kNotReady; }

void Defect::drain(const Streams& streams) {
  for (const Stream stream : streams) {
    if (is_busy(stream)) api().stream_synchronize(stream);
  }
}

void Defect::add_edge(Stream later, Stream earlier) {
  Event event = nullptr;
  api().event_create(&event, kEventNoTiming);
  api().event_record(event, earlier);
  api().stream_wait_event(later, event);
  api().event_destroy(event);
}

void Defect::order_after(Stream later, Stream earlier) {
  if (!is_capturing(later) && !is_capturing(earlier)) add_edge(later, earlier);
}

void Defect::tag(launch_call& call) {
  if (call.kernel == nullptr || call.kernel->probe == kVectorMultiply) return;
  tagged_ = *call.kernel;
  tagged_.factor = kTag;
  call.kernel = &tagged_;
}

bool Defect::is_tagged(const Job& job) { return job.launch.factor == kTag; }

Grant grant_of(const Resource* resource) {
  return resource != nullptr ? unseal(*resource).value_or(Grant{}) : Grant{};
}

MpSet mps_in(const Resource* resource) { return grant_of(resource).mps; }

std::span<Resource> groups_of(const split_by_count_call& call) {
  return {call.groups, call.groups != nullptr ? *call.count : 0};
}

std::span<Resource> groups_of(const split_structured_call& call) {
  return {call.groups, call.groups != nullptr ? call.count : 0};
}

std::span<Group> requests_of(const split_structured_call& call) {
  return {call.requests, call.requests != nullptr ? call.count : 0};
}

std::span<Group> requests_of(const split_in_domains_call& call) {
  return {call.requests, call.requests != nullptr ? call.count : 0};
}

std::span<Resource> resources_of(const generate_desc_call& call) {
  return {call.resources, call.resources != nullptr ? call.count : 0};
}

MpSet lowest(const MpSet& mps, size_t count) {
  MpSet chosen;
  for (size_t mp = 0; mp < kMaxMps && count > 0; ++mp) {
    if (!mps[mp]) continue;
    chosen.set(mp);
    --count;
  }
  return chosen;
}

bool is_converted(Context context) { return serial_of(context, Kind::kGreenAsContext) != 0; }

bool is_default_stream(Stream stream) {
  return reinterpret_cast<std::uintptr_t>(stream) <= kPerThreadStream;
}

bool on_first_thread() { return gettid() == getpid(); }

void crash() {
  std::raise(SIGSEGV);
  std::abort();
}

void hang() {
  for (;;) pause();
}

}  // namespace greencts::reference
