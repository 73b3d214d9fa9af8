#include "judging/crossing.h"

#include <set>

#include "judging.h"

namespace greencts {
namespace {

Axis axis_of(const char* name, std::initializer_list<const char*> kinds) {
  Axis axis{name};
  for (const char* kind : kinds) axis.kinds.push_back({kind});
  return axis;
}

Axes meals() {
  return {axis_of("dish", {"soup", "pie", "rice", "stew"}),
          axis_of("drink", {"tea", "milk", "ale"}), axis_of("place", {"in", "out", "abed"}),
          axis_of("time", {"noon", "night"})};
}

Axes dishes_and_drinks() { return {meals()[0], meals()[1]}; }

bool has(const Cell& cell, const char* axis, const char* kind) {
  return cell.kind(axis)->name == kind;
}

std::size_t count_of(CellStatus status, const Outcome& found) {
  return std::ranges::count(found.crossing.cells, status, &CellResult::status);
}

TEST(Cells, TwoAxesAreCrossedFully) { EXPECT_EQ(pairwise(dishes_and_drinks()).size(), 4 * 3); }

TEST(Cells, EveryTwoKindsMeetInFewCellsOfAFixedOrder) {
  const std::vector<Choice> cells = pairwise(meals());
  std::set<std::array<std::size_t, 4>> pairs;
  for (const Choice& cell : cells) {
    for (std::size_t one = 0; one < cell.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        pairs.insert({one, cell[one], other, cell[other]});
      }
    }
  }
  EXPECT_EQ(pairs.size(), 4 * (3 + 3 + 2) + 3 * (3 + 2) + 3 * 2);
  EXPECT_LT(cells.size(), 20);
  EXPECT_TRUE(std::ranges::is_sorted(cells));
}

TEST(Cells, KindsThatShunEachOtherNeverMeet) {
  Axes axes = dishes_and_drinks();
  axes[0].kinds[0].is = 1;
  axes[1].kinds[2].shuns = 1;
  const std::vector<Choice> cells = pairwise(axes);
  EXPECT_EQ(cells.size(), 4 * 3 - 1);
  EXPECT_EQ(std::ranges::count(cells, Choice{0, 2}), 0);
  EXPECT_FALSE(cell_named(axes, "dish=soup, drink=ale"));
}

TEST(Cells, ANameFindsItsCellAlsoWithAPointInsideIt) {
  const Choice cell{1, 2};
  EXPECT_EQ(name_of(dishes_and_drinks(), cell), "dish=pie, drink=ale");
  EXPECT_EQ(cell_named(dishes_and_drinks(), "dish=pie, drink=ale"), cell);
  EXPECT_EQ(cell_named(dishes_and_drinks(), "dish=pie, drink=ale, count=9"), cell);
  EXPECT_FALSE(cell_named(dishes_and_drinks(), "dish=pie"));
  EXPECT_FALSE(cell_named(dishes_and_drinks(), "dish=pies, drink=ale"));
}

TEST(Cells, ASampleHasEveryKindAndAllCellsOfOne) {
  const Axes axes = dishes_and_drinks();
  const std::vector<Choice> sample = sample_of(axes, pairwise(axes), "drink=ale");
  const std::vector<Choice> expected{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2},
                                     {2, 0}, {2, 2}, {3, 0}, {3, 2}};
  EXPECT_EQ(sample, expected);
}

TEST_F(Judging, CellsThatFailForOneCauseAreToldOnceByWhatTheyShare) {
  const Outcome found = run([] {
    cross(dishes_and_drinks(), [](const Cell& cell) {
      ASSERT_THAT(has(cell, "drink", "ale"), Is(false));
      EXPECT_THAT(has(cell, "dish", "pie") && has(cell, "drink", "tea"), Is(false));
    });
  });
  EXPECT_EQ(found.status, Status::fail);
  EXPECT_EQ(count_of(CellStatus::fail, found), 5);
  EXPECT_EQ(count_of(CellStatus::pass, found), 7);
  ASSERT_EQ(found.failures.size(), 2);
  EXPECT_EQ(found.failures[0].point, "dish=soup, drink=ale");
  EXPECT_EQ(found.failures[0].shared, "4 of 4 cells with drink=ale");
  EXPECT_EQ(found.failures[1].point, "dish=pie, drink=tea");
}

TEST_F(Judging, ACaseWhoseAxesOfferNoCellIsUnsupported) {
  const Outcome found = run([] {
    cross({meals()[0], Axis{"drink", {}}}, [](const Cell&) { EXPECT_THAT(1, Is(1)); });
  });
  EXPECT_EQ(found.status, Status::unsupported);
}

TEST_F(Judging, OneCellThatCannotBeSetUpLeavesTheCaseInconclusive) {
  const Outcome found = run([] {
    cross({meals()[0]}, [](const Cell& cell) {
      set_up(!has(cell, "dish", "rice"), "there is no rice");
      EXPECT_THAT(1, Is(1));
    });
  });
  EXPECT_EQ(found.status, Status::inconclusive);
  EXPECT_EQ(found.reason,
            "1 of 4 cells were not judged; dish=rice: set-up failed: there is no rice");
  EXPECT_EQ(count_of(CellStatus::pass, found), 3);
}

TEST_F(Judging, ACellThatChecksNothingIsNoPass) {
  const Outcome found = run([] { cross({meals()[0]}, [](const Cell& /*cell*/) {}); });
  EXPECT_EQ(count_of(CellStatus::unsupported, found), 4);
  EXPECT_NE(found.status, Status::pass);
}

TEST_F(Judging, ADisturbedCellIsTriedAgain) {
  const Outcome found = run([] {
    cross({meals()[0]}, [](const Cell& cell) {
      ++attempts;
      if (has(cell, "dish", "pie") && cell.attempt == 0) throw Disturbed{"a knock"};
      EXPECT_THAT(1, Is(1));
    });
  });
  EXPECT_EQ(found.status, Status::pass);
  EXPECT_EQ(attempts, 5);
}

TEST_F(Judging, AHostFunctionThatStartsLateDoesNotHideALostWait) {
  gcts_driver faulty = intact;
  faulty.green_wait_event = [](gcts_green, gcts_event) { return gcts_raw{}; };
  faulty.host_function = [](gcts_stream stream, gcts_host_function function, void* argument) {
    const gcts_launch waking = spin_kernel(1, 1ms);
    intact.launch(&waking, stream);
    return intact.host_function(stream, function, argument);
  };
  use_driver(faulty);
  const Outcome found = run([] {
    Axis work = works();
    std::erase_if(work.kinds, [](const Kind& kind) { return kind.name != "host function"; });
    work.kinds.front().promised_by = nullptr;
    Axis wait = orderings();
    std::erase_if(wait.kinds, [](const Kind& kind) { return kind.name != "context wait"; });
    cross_scenes({work, wait}, expect_held_back);
  });
  EXPECT_EQ(found.status, Status::fail) << found.reason;
}

}  // namespace
}  // namespace greencts
