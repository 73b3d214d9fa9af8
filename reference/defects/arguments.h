// A struct for each driver call, such as green_create_call, with a field for each parameter.
#pragma once

#include "core/calls.h"
#include "core/types.h"

#define GREENCTS_UNWRAP(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define GREENCTS_FIELDS(...) __VA_OPT__(GREENCTS_FIELDS_1(__VA_ARGS__))
#define GREENCTS_FIELDS_1(field, ...) \
  field;                              \
  __VA_OPT__(GREENCTS_FIELDS_2(__VA_ARGS__))
#define GREENCTS_FIELDS_2(field, ...) \
  field;                              \
  __VA_OPT__(GREENCTS_FIELDS_3(__VA_ARGS__))
#define GREENCTS_FIELDS_3(field, ...) \
  field;                              \
  __VA_OPT__(GREENCTS_FIELDS_4(__VA_ARGS__))
#define GREENCTS_FIELDS_4(field, ...) \
  field;                              \
  __VA_OPT__(GREENCTS_FIELDS_5(__VA_ARGS__))
#define GREENCTS_FIELDS_5(field, ...) \
  field;                              \
  __VA_OPT__(__VA_ARGS__;)
// NOLINTEND(bugprone-macro-parentheses)

namespace greencts::reference {

class Api;

#define GREENCTS_STRUCT(name, parameters, arguments)        \
  struct name##_call {                                      \
    GREENCTS_FIELDS parameters Result make(Api& api) const; \
  };
GREENCTS_REFERENCE_CALLS(GREENCTS_STRUCT)
#undef GREENCTS_STRUCT

}  // namespace greencts::reference
