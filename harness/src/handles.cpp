#include <greencts/device.h>
#include <greencts/handles.h>
#include <greencts/ordering.h>

namespace greencts {

// NOLINTBEGIN(performance-no-int-to-ptr): the ABI gives these handles as numbers.
std::vector<NamedStream> default_streams() {
  return {{"null stream", nullptr},
          {"legacy stream", reinterpret_cast<gcts_stream>(GCTS_STREAM_LEGACY)}};
}

gcts_stream per_thread_stream() { return reinterpret_cast<gcts_stream>(GCTS_STREAM_PER_THREAD); }
// NOLINTEND(performance-no-int-to-ptr)

Stream plain_stream(std::int32_t priority, std::uint32_t flags) {
  Stream stream;
  set_up(api::stream_create(stream.out(), flags, priority));
  return stream;
}

Event new_event(std::uint32_t flags) {
  Event event;
  set_up(api::event_create(event.out(), flags));
  return event;
}

Event record_on(gcts_stream stream) {
  Event event = new_event();
  set_up(api::event_record(event, stream));
  return event;
}

void synchronize(gcts_stream stream) { set_up(api::stream_synchronize(stream)); }

PriorityRange priority_range() {
  PriorityRange range{};
  if (api::priority_range.offered()) set_up(api::priority_range(&range.least, &range.greatest));
  return range;
}

Green::Green(const Resources& resources) : Green{resources, device().index()} {}

Green::Green(const Resources& resources, std::int32_t device) {
  set_up(api::green_create(out(), descriptor(resources), device, contract().create_flags));
  for (std::size_t i = 0; i < resources.size(); ++i) granted_ += resources.mp_count(i);
}

Green::~Green() {
  if (get() != nullptr) open_all_gates();
}

gcts_stream Green::stream(std::int32_t priority) {
  return streams_.emplace_back(new_stream(priority));
}

Stream Green::new_stream(std::int32_t priority) const {
  Stream made;
  set_up(try_stream(made, priority));
  return made;
}

Result Green::try_stream(Stream& stream, std::int32_t priority) const {
  if (contract().has_green_stream_create) {
    return api::green_stream_create(stream.out(), handle_, contract().stream_flags, priority);
  }
  const Current current{*this};
  return api::stream_create(stream.out(), contract().stream_flags, priority);
}

Resources Green::resource(std::int32_t type) const {
  Resources own;
  set_up(api::green_resource(handle_, own.get(), type));
  return own;
}

gcts_context Green::as_context() const {
  gcts_context context = nullptr;
  set_up(api::context_from_green(&context, handle_));
  return context;
}

Event Green::record() const {
  Event event = new_event();
  set_up(api::green_record_event(handle_, event));
  return event;
}

void Green::wait(gcts_event event) const { set_up(api::green_wait_event(handle_, event)); }

Result Green::synchronize() const {
  if (api::green_synchronize.offered() || !api::context_from_green.offered()) {
    return api::green_synchronize(handle_);
  }
  const Current current{*this};
  return api::context_synchronize();
}

Result Green::destroy() {
  streams_.clear();
  return handle_.destroy();
}

Result try_create(Green& green, gcts_desc desc) {
  return api::green_create(green.out(), desc, device().index(), contract().create_flags);
}

Result try_create(Green& green, Resources resources) {
  gcts_desc desc = nullptr;
  const Result described = api::generate_desc(&desc, resources.get(), resources.size());
  return described.ok() ? try_create(green, desc) : described;
}

Current::Current(gcts_context context) { set_up(api::context_push(context)); }

Current::~Current() {
  gcts_context popped = nullptr;
  api::context_pop(&popped);
}

gcts_context current_context() {
  gcts_context context = nullptr;
  set_up(api::context_get_current(&context));
  return context;
}

DeviceBuffer::DeviceBuffer(std::size_t bytes) : bytes_{bytes} {
  set_up(api::memory_allocate(memory_.out(), bytes));
}

DeviceBuffer::~DeviceBuffer() {
  if (address() != 0) open_all_gates();
}

void DeviceBuffer::write(const std::vector<float>& values, gcts_stream stream) const {
  set_up(api::copy_to_device(memory_, values.data(), values.size() * sizeof(float), stream));
  synchronize(stream);
}

std::vector<float> DeviceBuffer::read(gcts_stream stream) const {
  std::vector<float> values(bytes_ / sizeof(float));
  set_up(api::copy_to_host(values.data(), memory_, bytes_, stream));
  synchronize(stream);
  return values;
}

Capture::Capture(gcts_stream stream) : stream_{stream} { set_up(api::capture_begin(stream)); }

Capture::~Capture() {
  Graph abandoned;
  if (!ended_) api::capture_end(stream_, abandoned.out());
}

std::int32_t Capture::status() const {
  std::int32_t status = -1;
  set_up(api::capture_status(stream_, &status));
  return status;
}

GraphExec Capture::end() {
  ended_ = true;
  Graph graph;
  set_up(api::capture_end(stream_, graph.out()));
  GraphExec exec;
  set_up(api::graph_instantiate(exec.out(), graph));
  return exec;
}

}  // namespace greencts
