// The rules of CUDA 13.3 to 13.5, on a device with domains of 56 and 64 MPs, and 12 MPs in neither.
#include <gtest/gtest.h>

#include "core/grant.h"
#include "tests/rig.h"

namespace greencts::reference {
namespace {

struct Answer {
  Result result;
  Group request;
  MpSet mps;
};

Answer ask(const std::string& contract, Group request, uint32_t domain = 0) {
  const Rig rig(under(contract, "domains"));
  Resource group{};
  const Result result = rig->split_in_domains(&group, 1, &rig.whole, nullptr, 0, &request, &domain);
  return {result, request, result == kSuccess ? unseal(group).value_or(Grant{}).mps : MpSet{}};
}

MpSet between(size_t first, size_t end) {
  MpSet mps;
  while (first < end) mps.set(first++);
  return mps;
}

constexpr uint32_t kFilled = kGroupInDomain | kGroupBackfill;
constexpr uint32_t kWhole = kGroupInDomain | kGroupSupplemental;

TEST(Domains, EachHasTheSizeOfTheSmallest) {
  EXPECT_EQ(ask("cuda-13.4", {0, 2, 0, kGroupInDomain}, 0).mps, between(0, 56));
  EXPECT_EQ(ask("cuda-13.4", {0, 2, 0, kGroupInDomain}, 1).mps, between(56, 112));
  EXPECT_EQ(ask("cuda-13.4", {58, 2, 0, kGroupInDomain}).result, kInvalidResourceConfiguration);
  EXPECT_EQ(ask("cuda-13.4", {2, 2, 0, kFilled}, 2).result, kInvalidResourceConfiguration);
}

TEST(Domains, BackfillTakesOtherDomainsLast) {
  EXPECT_EQ(ask("cuda-13.5", {68, 2, 0, kFilled}, 0).mps, between(0, 56) | between(120, 132));
  EXPECT_EQ((ask("cuda-13.5", {70, 2, 0, kFilled}, 0).mps & between(56, 120)).count(), 2);
  EXPECT_EQ(ask("cuda-13.5", {66, 2, 0, kFilled | kWhole}, 1).mps & between(0, 120),
            between(56, 120));
}

TEST(Domains, SupplementalMpsAreInNoDomainBeforeTheirFlag) {
  EXPECT_EQ(ask("cuda-13.4", {76, 2, 0, kFilled}, 0).mps, between(0, 56) | between(112, 132));
  EXPECT_EQ(ask("cuda-13.4", {0, 2, 0, kWhole}).result, kInvalidValue);
  EXPECT_EQ(ask("cuda-13.5", {0, 2, 0, kWhole}, 1).mps, between(56, 120));
  EXPECT_EQ(ask("cuda-13.5", {0, 2, 0, kGroupSupplemental}).result, kInvalidValue);
}

TEST(Domains, AnyDomainIsTheirUnion) {
  const Group request{0, 2, 0, kGroupInDomain};
  EXPECT_EQ(ask("cuda-13.5", request, kAnyDomain).mps, between(0, 112));
  EXPECT_EQ(ask("cuda-13.4", request, kAnyDomain).result, kInvalidResourceConfiguration);
}

TEST(Domains, TheirFlagIsUnknownBefore) {
  const Rig rig(under("cuda-13.3", "domains"));
  Group request{2, 2, 0, kGroupInDomain};
  EXPECT_EQ(rig->split_structured(nullptr, 1, &rig.whole, nullptr, 0, &request), kInvalidValue);
}

TEST(ZeroCoscheduling, NoLongerLimitsTheSize) {
  const Answer found = ask("cuda-13.4", {});
  EXPECT_EQ(found.request.mp_count, 132);
  EXPECT_EQ(found.request.coscheduled, 0);
  EXPECT_EQ(ask("cuda-13.4", {10}).mps.count(), 10);
  EXPECT_EQ(ask("cuda-13.4", {10, 8}).result, kInvalidResourceConfiguration);
}

}  // namespace
}  // namespace greencts::reference
