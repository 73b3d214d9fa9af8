// The live green contexts and their streams. It forgets what is destroyed, or it would be a leak.
#pragma once

#include <map>
#include <vector>

#include "core/api.h"

namespace greencts::reference {

using Streams = std::vector<Stream>;

class Ledger final : public Layer {
 public:
  using Layer::Layer;

  // Each oldest first.
  [[nodiscard]] std::vector<Green> greens() const;
  [[nodiscard]] Streams streams_of(Green green) const;
  [[nodiscard]] Streams streams_outside(Green green) const;

  Result green_create(Green* green, Descriptor descriptor, int32_t device, uint32_t flags) override;
  Result green_destroy(Green green) override;
  Result green_stream_create(Stream* stream, Green green, uint32_t flags,
                             int32_t priority) override;
  Result stream_create(Stream* stream, uint32_t flags, int32_t priority) override;
  Result stream_destroy(Stream stream) override;

 private:
  std::map<Green, Streams> streams_;
};

}  // namespace greencts::reference
