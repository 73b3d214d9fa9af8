// Everything that a case may use.
#pragma once

#include <algorithm>

#include "driver/api.h"
#include "driver/clock.h"
#include "fixtures/axes/order.h"
#include "fixtures/device.h"
#include "fixtures/handles.h"
#include "fixtures/host.h"
#include "fixtures/kernels.h"
#include "fixtures/latency.h"
#include "fixtures/ordering.h"
#include "fixtures/placement.h"
#include "judging/case.h"
#include "judging/matchers.h"

// Cases are bare functions in files of their own, so no name can clash.
using namespace greencts;  // NOLINT(google-global-names-in-headers)
