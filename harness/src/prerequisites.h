// The only source of `unsupported`.
#pragma once

#include <greencts/case.h>

namespace greencts {

// Such as "2 devices".
const char* need_name(Needs need);

// Where the contract promises a feature this is true, so that a driver that lacks it fails.

}  // namespace greencts
