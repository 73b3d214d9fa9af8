// Runs a body as a case, on the reference with parts of it replaced.
#pragma once

#include <gtest/gtest.h>

#include "judging/execute.h"
#include "judging/session.h"
#include "suite.h"

class Judging : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    if (device_started()) return;
    load_adapter({.profile = "h100"});
    start_device();
    intact = driver();
  }

  void SetUp() override { attempts = 0; }
  void TearDown() override { use_driver(intact); }

  template <class... Parts>
  static Outcome run(void (*body)(), const Parts&... parts) {
    Case declared{.suite = "api", .name = "x", .body = body};
    declare(declared, Level::must, parts...);
    return execute(declared).outcome;
  }

  static inline gcts_driver intact;
  static inline int attempts = 0;
};
