// The fault that the kinds of context, history, stream and thread share.
#pragma once

#include "defects/kinds/kinds.h"

namespace greencts::reference {

// A stream's resource lacks an MP.
class ShortAnswer : public KindDefect {
 public:
  AFTER(stream_resource) {
    if (kind_of(call.stream) != kind) return;
    const MpSet mps = mps_in(call.resource);
    set_mps(*call.resource, mps & ~lowest(mps, 1));
  }

 protected:
  virtual std::string kind_of(Stream stream) = 0;
};

}  // namespace greencts::reference
