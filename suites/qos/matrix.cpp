// No contract promises any of this, so it is observed. A baseline gates a partition's slowdowns.
#include <fmt/format.h>

#include "fixtures/interference/neighbours.h"
#include "workloads.h"

namespace {

// Work slowed this much runs in its neighbour's gaps, and varies several times over between runs.
constexpr double kStarved = 10;

// For a neighbour that makes contexts: a group for it to work in, and one more to make them over.
Split split_for(const Neighbour& neighbour, const Split& usual, gcts_desc& spare) {
  if (!neighbour.makes_contexts) return usual;
  const Split made = split(device().resource(), usual.group_size());
  device().require_room(made.count >= 3 && made.group_size() == usual.group_size(), "3 groups");
  spare = descriptor(made.groups[2]);
  return {made.result, 1, made.groups[0], made.groups[1]};
}

using Column = std::vector<std::pair<std::string, Samples>>;

Column time_victims(const Victims& victims, const Neighbour& neighbour, Arrangement arrangement) {
  gcts_desc spare = nullptr;
  const Split made = split_for(neighbour, device().small_and_rest(), spare);
  const Arranged scene{arrangement, made};
  const bool is_plain = arrangement == Arrangement::shared;
  const Surroundings around{scene, is_plain ? device().mp_count() : made.remainder.mp_count(),
                            spare};
  Column column;
  for (const Victim& victim : victims.on(scene.critical())) {
    column.emplace_back(victim.name, neighbour.latencies_of(around, victim));
    canary_between_samples();
  }
  return column;
}

// A gate allows a ratio more noise than a time, which these need: see docs/interference.md.
double measure_slowdown(const std::string& name, const Samples& samples, const Estimate& alone) {
  if (static_cast<double>(samples.size()) >= samples_needed(0.95)) {
    measure(name + ": p95 slowdown", quantile(samples, 0.95) / alone, "x", Better::lower, kStarved);
  }
  return measure(name + ": slowdown", median(samples) / alone, "x", Better::lower, kStarved).value;
}

// Adds the neighbour's cells to the map, and returns the largest slowdown in a partition. The first
// neighbour gives the times `alone`.
double measure_beside(const Neighbour& neighbour, const Victims& victims, HeatMap& map,
                      std::vector<Estimate>& alone) {
  const Column partitioned = time_victims(victims, neighbour, Arrangement::partitioned);
  const Column plain = time_victims(victims, neighbour, Arrangement::shared);
  double worst = 0;
  for (std::size_t row = 0; row < partitioned.size(); ++row) {
    const auto& [victim, samples] = partitioned[row];
    const std::string name = fmt::format("{} beside {}", victim, neighbour.name);
    if (row == alone.size()) {
      alone.push_back(measure(name, samples));
    } else {
      measure(name, samples, Better::neither);
      worst = std::max(worst, measure_slowdown(name, samples, alone[row]));
    }
    measure(name + ", on plain streams", plain[row].second, Better::neither);
    map.cells.push_back(
        {victim, neighbour.name, name, name + ", on plain streams", victim + " beside idle"});
  }
  return worst;
}

}  // namespace

GREENCTS_CASE(qos, interference_matrix, Promise::latency,
              "How much each kind of neighbour slows each kind of work, in a partition and on "
              "plain streams.",
              Level::observe, Trait::timed) {
  const Split made = device().small_and_rest();
  note("partition", made.name());
  const Victims victims{made.group_size()};
  HeatMap map{"What a neighbour does to a partition"};
  std::vector<Estimate> alone;
  std::vector<std::string> harmful;
  for (const Neighbour& neighbour : neighbours()) {
    try {
      if (measure_beside(neighbour, victims, map, alone) > 3) harmful.emplace_back(neighbour.name);
    } catch (const Blocked& blocked) {
      if (alone.empty()) throw;
      note(fmt::format("not measured beside {}", neighbour.name), blocked.reason);
    }
  }
  draw(map);
  if (harmful.empty()) return;
  note_hazard(fmt::format("A partition can take over three times as long beside: {}.",
                          fmt::join(harmful, ", ")));
}

// In a new process, where each use really is the first. So there is one sample, and no gate.
GREENCTS_CASE(qos, first_use_stalls, Promise::latency,
              "How long a partition waits while another thread first runs a kernel that uses a "
              "large stack, printf or malloc.",
              Level::observe, Feature::first_uses, Trait::timed, Trait::own_process) {
  set_up(api::first_use(GCTS_NEEDS_NOTHING));
  const Split made = device().small_groups(3);
  const Arranged scene{Arrangement::partitioned, {made.result, 1, made.groups[0], made.groups[1]}};
  const Victims victims{made.group_size()};
  const Victim victim = victims.on(scene.critical()).front();
  const auto latency_during = [&](const std::string& name, gcts_kernel_need need) {
    const double latency =
        latency_during_call(scene, victim, [&] { set_up(api::first_use(need)); });
    return measure(name, {latency}, Better::neither).value;
  };
  const double control = latency_during("a kernel that has run before", GCTS_NEEDS_NOTHING);
  std::vector<std::string> stalling;
  for (const auto& [name, need] : {std::pair{"a large stack", GCTS_NEEDS_LARGE_STACK},
                                   {"printf", GCTS_NEEDS_PRINTF},
                                   {"malloc", GCTS_NEEDS_MALLOC}}) {
    const double stall = latency_during(name, need) - control;
    if (stall > kAwaitedKernel / 2 / 1us) stalling.emplace_back(name);
  }
  if (stalling.empty()) return;
  note_hazard(
      fmt::format("A partition waits for a neighbour's kernel while any thread first uses: {}.",
                  fmt::join(stalling, ", ")));
}
