// Owners of driver objects. A constructor that fails throws Blocked; destroy() gives its result to
// a case that is about destruction.
#pragma once

#include <greencts/api.h>
#include <greencts/resources.h>

#include <list>
#include <utility>
#include <vector>

namespace greencts {

template <class Handle, const auto& kDestroy>
class Owner {
 public:
  Owner() = default;
  explicit Owner(Handle adopted) : handle_{adopted} {}
  Owner(Owner&& other) noexcept : handle_{other.release()} {}
  Owner& operator=(Owner&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owner() {
    if (handle_ != Handle{}) kDestroy(handle_);
  }

  operator Handle() const { return handle_; }  // NOLINT(google-explicit-constructor)
  Handle get() const { return handle_; }
  // For the call that creates the object.
  Handle* out() { return &handle_; }
  Handle release() { return std::exchange(handle_, Handle{}); }
  Result destroy() { return kDestroy(release()); }

 private:
  Handle handle_{};
};

using Stream = Owner<gcts_stream, api::stream_destroy>;
using Event = Owner<gcts_event, api::event_destroy>;
using Graph = Owner<gcts_graph, api::graph_destroy>;
using GraphExec = Owner<gcts_graph_exec, api::graph_exec_destroy>;

// The streams whose meaning depends on the current context.
struct NamedStream {
  const char* name;
  gcts_stream handle;
};
std::vector<NamedStream> default_streams();
gcts_stream per_thread_stream();

// A stream of the current context.
Stream plain_stream(std::int32_t priority = 0, std::uint32_t flags = GCTS_STREAM_NON_BLOCKING);
Event new_event(std::uint32_t flags = GCTS_EVENT_NO_TIMING);
Event record_on(gcts_stream stream);
void synchronize(gcts_stream stream);

struct PriorityRange {
  std::int32_t least;
  std::int32_t greatest;
};
PriorityRange priority_range();

// A green context, with the streams that were made through it.
class Green {
 public:
  explicit Green(const Resources& resources);
  Green(const Resources& resources, std::int32_t device);
  // Empty, until the case itself calls create with out().
  Green() = default;
  Green(Green&&) = default;
  // Opens every gate first, since destroying waits for the device.
  ~Green();

  operator gcts_green() const { return handle_; }  // NOLINT(google-explicit-constructor)
  gcts_green get() const { return handle_; }
  gcts_green* out() { return handle_.out(); }
  gcts_green release() { return handle_.release(); }
  // The MPs in the resources that it was created from.
  std::uint32_t granted() const { return granted_; }

  // A new stream each time, which lives as long as the context.
  gcts_stream stream(std::int32_t priority = 0);
  // One that the caller owns.
  Stream new_stream(std::int32_t priority = 0) const;
  Result try_stream(Stream& stream, std::int32_t priority = 0) const;

  Resources resource(std::int32_t type = GCTS_RESOURCE_MP) const;
  gcts_context as_context() const;
  Event record() const;
  void wait(gcts_event event) const;
  Result synchronize() const;

  // Destroys its own streams and then the context. No gate is opened.
  Result destroy();

 private:
  Owner<gcts_green, api::green_destroy> handle_;
  std::list<Stream> streams_;
  std::uint32_t granted_ = 0;
};

// These leave a failure to the case. They use the device under test and the contract's flags.
Result try_create(Green& green, gcts_desc desc);
// The result of the descriptor's call if that fails, and otherwise of create.
Result try_create(Green& green, Resources resources);

// Makes a context current on this thread, for as long as it lives.
class Current {
 public:
  explicit Current(gcts_context context);
  explicit Current(const Green& green) : Current{green.as_context()} {}
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current();
};

gcts_context current_context();

class DeviceBuffer {
 public:
  explicit DeviceBuffer(std::size_t bytes);
  DeviceBuffer(DeviceBuffer&&) = default;
  // Opens every gate first, since freeing waits for the device.
  ~DeviceBuffer();

  gcts_address address() const { return memory_; }
  std::size_t bytes() const { return bytes_; }
  Result destroy() { return memory_.destroy(); }

  // Both wait for `stream`.
  void write(const std::vector<float>& values, gcts_stream stream) const;
  std::vector<float> read(gcts_stream stream) const;

 private:
  Owner<gcts_address, api::memory_free> memory_;
  std::size_t bytes_;
};

// Captures what is submitted to `stream`, until end() or its own end.
class Capture {
 public:
  explicit Capture(gcts_stream stream);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture();

  std::int32_t status() const;
  GraphExec end();

 private:
  gcts_stream stream_;
  bool ended_ = false;
};

}  // namespace greencts
