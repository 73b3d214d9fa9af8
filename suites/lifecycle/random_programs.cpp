// A short batch of generated programs. `greencts explore` runs many more, and shrinks what fails.
#include "programs/generator.h"
#include "programs/player.h"
#include "suite.h"

GREENCTS_CASE(lifecycle, random_legal_sequences, Promise::lifecycle,
              "Random sequences of legal calls succeed, keep their order and stay confined.") {
  // A broken probe, or a documented reason for extra MPs, must not read as a departure.
  Green green = device().context();
  ASSERT_THAT(mps_of(green.stream()), NoMoreMpsThan{green.granted()});
  set_up(green.destroy());

  const std::uint32_t groups = split(device().resource(), device().small_count()).count;
  device().require_room(groups >= 2, "2 co-scheduled groups", 2);

  programs::Request request{.programs = 12, .context = "group"};
  request.avoided = programs::traits_below(outcome().clause.level);
  // The seeds are fixed, so that two runs give one verdict.
  for (request.seed = 0; request.seed < 4; ++request.seed) {
    const Point point{"batch", static_cast<long long>(request.seed)};
    programs::Tally tally;
    if (!programs::play(programs::read_program(programs::generate(request)),
                        programs::Pace::careful(), tally)) {
      return;
    }
    if (tally.disturbed != 0) throw Disturbed{"a gate expired before its program opened it"};
  }
}
