// The only source of `unsupported`.
#pragma once

#include "judging/case.h"

namespace greencts {

// Such as "2 devices".
const char* need_name(Needs need);

}  // namespace greencts
