// A struct for each driver call, such as green_create_call, with a field for each parameter.
#pragma once

#include "core/types.h"

namespace greencts::reference {

class Api;

#define GREENCTS_STRUCT(name)                           \
  struct name##_call {                                  \
    GREENCTS_FIELDS_##name Result make(Api& api) const; \
  };
GREENCTS_ENTRY_POINTS(GREENCTS_STRUCT)
#undef GREENCTS_STRUCT

}  // namespace greencts::reference
