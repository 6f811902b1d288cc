// A cart goes from the top left of a map of digits to the bottom right, and pays the digit of each cell that it enters.
// It never turns back. In part 1 it may go at most 3 cells in a straight line. In part 2 it must go at least 4 before
// it turns or stops, and at most 10. What is the least that it can pay?
//
// If one step is a whole straight run and the turn after it, a state need not count cells. It is just a place, and
// whether the next run goes across or up and down. That is 2 states for each cell, where counting would take 40.
// They are easy to number, too, so Dijkstra's search keeps them in a dense table, and has nothing to hash.
#include <tabletop/grid.hpp>
#include <tabletop/search.hpp>

#include "day/simple.hpp"

using namespace tabletop;

namespace {

struct Corner {
  std::size_t cell;
  bool across;

  [[nodiscard]] std::size_t dense_index() const { return 2 * cell + (across ? 1 : 0); }
};

Grid<Int> parse(Lines lines) {
  TextGrid const map{lines, "0123456789"};
  if (map.width() * map.height() > 2'000'000) map.fail({0, 0}, "this map is past the limit of 2,000,000 cells");
  return map.transform([](char digit) { return Int{digit - '0'}; });
}

AnswerValue cheapest(Grid<Int> const& map, Int shortest, Int longest) {
  std::vector<std::pair<Corner, Int>> runs;  // one list serves every corner in turn
  auto const runs_from = [&](Corner corner) {
    runs.clear();
    Point const from = map.point_of(corner.cell);
    Point const forward = offset_of(corner.across ? Direction::Right : Direction::Down);
    for (Point const step : {forward, -forward}) {
      Point at = from + step;
      for (Int length = 1, cost = 0; length <= longest && map.contains(at); ++length, at += step) {
        cost += map[at];
        if (length >= shortest) runs.emplace_back(Corner{map.index_of(at), !corner.across}, cost);
      }
    }
    return std::span{runs};
  };
  std::size_t const last = map.index_of({map.width() - 1, map.height() - 1});
  auto const is_end = [&](Corner corner) { return corner.cell == last; };
  auto const search = dijkstra(std::vector<Corner>{{0, true}, {0, false}}, runs_from, is_end);
  return search.goal ? AnswerValue{search.cost(*search.goal)} : AnswerValue{"there is no way"};
}

AnswerValue part1(Grid<Int> const& map) { return cheapest(map, 1, 3); }
AnswerValue part2(Grid<Int> const& map) { return cheapest(map, 4, 10); }

// On the second map the cheap cells end with a run of 1, which the cart of part 2 cannot make.
Examples const examples{{.part1 = 71, .part2 = 62}, {.part2 = 45, .file = "late-turn.txt"}};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("crucible", "Steers a cart across a map.", parse, part1, part2, examples), argc, argv);
}
