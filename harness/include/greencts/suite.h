// Everything that a case may use.
#pragma once

#include <greencts/api.h>
#include <greencts/case.h>
#include <greencts/clock.h>
#include <greencts/device.h>
#include <greencts/handles.h>
#include <greencts/host.h>
#include <greencts/kernels.h>
#include <greencts/latency.h>
#include <greencts/matchers.h>
#include <greencts/ordering.h>
#include <greencts/placement.h>

#include <algorithm>

// Cases are bare functions in files of their own, so no name can clash.
using namespace greencts;  // NOLINT(google-global-names-in-headers)
