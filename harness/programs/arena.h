// The device memory that a program's fills and copies use, with a stream of its own to read it.
// It is made before the program starts, since allocating may wait for a gate.
#pragma once

#include "fixtures/handles.h"
#include "fixtures/pinned.h"

namespace greencts::programs {

class Arena {
 public:
  Arena();

  // Zeroed, and valid until clear().
  gcts_address take(std::size_t bytes);
  // Every byte is kSourceByte.
  gcts_address source() const { return memory_.address(); }
  gcts_stream stream() const { return stream_; }

  // Both wait, so no gate may be closed.
  Pinned read(gcts_address from, std::size_t bytes) const;
  void clear();

 private:
  DeviceBuffer memory_;
  Stream stream_;
  std::size_t used_;
};

}  // namespace greencts::programs
