// A cart goes from the top left of a map of digits to the bottom right, and pays the digit of each cell that it enters.
// It never turns back. In part 1 it may go at most 3 cells in a straight line. In part 2 it must go at least 4 before
// it turns or stops, and at most 10. What is the least that it can pay?
//
// If one step is a whole straight run and the turn after it, a state need not count cells. It is just a place, and
// whether the next run goes across or up and down. That is 2 states for each cell, where counting would take 40.
#include <tabletop/grid.hpp>
#include <tabletop/search.hpp>

#include "day/simple.hpp"

using namespace tabletop;

namespace {

struct Corner {
  Point at;
  bool across;

  bool operator==(Corner const&) const = default;
  [[nodiscard]] auto key() const { return std::tie(at, across); }
};

Grid<Int> parse(Lines lines) {
  TextGrid const map{lines, "0123456789"};
  if (map.width() * map.height() > 2'000'000) map.fail({0, 0}, "this map is past the limit of 2,000,000 cells");
  return map.transform([](char digit) { return Int{digit - '0'}; });
}

AnswerValue cheapest(Grid<Int> const& map, Int shortest, Int longest) {
  auto const runs_from = [&](Corner const& corner) {
    std::vector<std::pair<Corner, Int>> runs;
    Direction const way = corner.across ? Direction::Right : Direction::Down;
    for (Point const step : {offset_of(way), -offset_of(way)}) {
      Int cost = 0;
      for (Int length = 1; length <= longest && map.contains(corner.at + step * length); ++length) {
        cost += map[corner.at + step * length];
        if (length >= shortest) runs.emplace_back(Corner{corner.at + step * length, !corner.across}, cost);
      }
    }
    return runs;
  };
  auto const is_end = [&](Corner const& corner) { return corner.at == Point{map.width() - 1, map.height() - 1}; };
  auto const search = dijkstra(std::vector<Corner>{{{0, 0}, true}, {{0, 0}, false}}, runs_from, is_end);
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
