#include <tabletop/markov/explorer.hpp>
#include <tabletop/numbers/arithmetic.hpp>

#include "value_iteration.hpp"

#include <cmath>

namespace tabletop::detail {

namespace {

constexpr Game::Index unseen_state = Game::done;
constexpr Game::Index solved_state = Game::done - 1;
constexpr Worth worth_of_end{};

/// The error is rounded up, and has room for any product that was too small for a double.
void set_value(Worth& worth, double value, double error) {
  bool const is_known = std::isfinite(value) && error < std::numeric_limits<float>::max() / 2;
  worth.value = is_known ? value : 0;
  worth.error = is_known ? static_cast<float>(error * (1 + 0x1p-22)) + std::numeric_limits<float>::min() : HUGE_VALF;
}

double signed_for(Turn turn, double value) { return turn == Turn::Lowest ? -value : value; }

}  // namespace

void Explorer::solve(Game::Index start) {
  std::size_t const opened = open_.size();
  std::size_t const edges = edges_.size();
  std::size_t const path = path_.size();
  std::size_t const left = left_.size();
  try {
    search(start);
  } catch (...) {
    for (Open const& open : std::span{open_}.subspan(opened)) places_[open.state] = unseen_state;
    open_.resize(opened);
    edges_.resize(edges);
    path_.resize(path);
    left_.resize(left);
    throw;
  }
}

void Explorer::search(Game::Index start) {
  std::size_t const outer_open = open_.size();
  std::size_t const outer_path = path_.size();
  auto const place_of = [&](Game::Index state) {
    Game::Index const place = state < places_.size() ? places_[state] : unseen_state;
    if (place < outer_open) throw StillOpen{state};
    return place;
  };
  if (place_of(start) == unseen_state) enter(start);
  while (path_.size() > outer_path) {
    Descent& current = path_.back();
    Game::Index next = Game::done;
    for (std::size_t const end = open_[current.place].end_edge; next == Game::done && current.next_edge < end;) {
      Game::Index const to = edges_[current.next_edge++].to;
      Game::Index const place = to == Game::done ? solved_state : place_of(to);
      if (place == unseen_state) next = to;
      current.earliest = std::min(current.earliest, place);
      current.has_loop |= place == current.place;
    }
    if (next != Game::done) {
      enter(next);
      continue;
    }
    Descent const finished = current;
    path_.pop_back();
    left_.push_back(finished.place);
    if (finished.earliest == finished.place) {
      close(finished);
    } else {
      path_.back().earliest = std::min(path_.back().earliest, finished.earliest);
    }
  }
}

void Explorer::enter(Game::Index state) {
  if (state >= solved_state) throw LimitError{"this is past the limit of 2^32 states in a rule"};
  while (state >= places_.size()) {
    if (places_.size() % block_size == 0) worths_.emplace_back().reserve(places_.empty() ? 0 : block_size);
    worths_.back().emplace_back();
    places_.push_back(unseen_state);
  }
  auto const place = static_cast<Game::Index>(open_.size());
  std::size_t const first = edges_.size();
  open_.push_back({state, Turn::Chance, first, first});
  places_[state] = place;
  Turn const turn = game_->expand(state, edges_);
  open_.back() = {state, turn, first, edges_.size()};
  path_.push_back({place, place, first});
  census_.edges += real(edges_.size() - first);
  charge(price::explored_state + price::explored_edge * real(edges_.size() - first));
}

/// The root and all the open states after it are one component.
void Explorer::close(Descent const& root) {
  Open const first = open_[root.place];
  std::size_t const members = open_.size() - root.place;
  if (members > 1 || root.has_loop) {
    solve_cycle(std::span{left_}.last(members));
  } else {
    worth_of(first.state) = first.turn == Turn::Chance ? sum_of(edges_of(first)) : best_of(first.turn, edges_of(first));
  }
  for (Open const& open : std::span{open_}.last(members)) places_[open.state] = solved_state;
  open_.resize(root.place);
  left_.resize(left_.size() - members);
  edges_.resize(first.first_edge);
}

inline std::span<Game::Edge const> Explorer::edges_of(Open const& open) const {
  return std::span{edges_}.subspan(open.first_edge, open.end_edge - open.first_edge);
}

inline Worth const& Explorer::target_of(Game::Edge edge) const {
  return edge.to == Game::done ? worth_of_end : worth(edge.to);
}

inline Explorer::Estimate Explorer::estimate_of(Game::Label const& label, Worth const& target) {
  double const later = label.factor * target.value;
  double const carried = label.factor == 0 ? 0 : std::abs(label.factor) * target.error;
  return {label.gain + later, label.gain_error + carried + rounding_of(1, std::abs(label.gain) + std::abs(later))};
}

Worth Explorer::sum_of(std::span<Game::Edge const> edges) const {
  Estimate sum{0, 0};
  double size = 0;
  double toll = 0;
  Game::Marks marks = 0;
  for (Game::Edge const edge : edges) {
    Game::Label const& label = game_->label(edge);
    Worth const& target = target_of(edge);
    auto const [value, error] = estimate_of(label, target);
    sum = {sum.value + label.chance * value, sum.error + label.chance * error};
    size += label.chance * std::abs(value);
    toll += label.chance * (label.toll + target.toll);
    marks |= label.marks;
    marks |= target.marks;
  }
  Worth worth{.toll = toll, .marks = marks};
  set_value(worth, sum.value, sum.error + rounding_of(edges.size(), size));
  return worth;
}

Worth Explorer::best_of(Turn turn, std::span<Game::Edge const> options) const {
  double const sign = signed_for(turn, 1);
  Game::Edge chosen = options.front();
  Estimate best{-HUGE_VAL, 0};
  double ceiling = -HUGE_VAL;  // the most that any other option can be worth
  double toll = 0;
  Game::Marks marks = Game::has_choice;
  for (Game::Edge const option : options) {
    Game::Label const& label = game_->label(option);
    Worth const& target = target_of(option);
    Estimate other = estimate_of(label, target);
    other.value *= sign;
    if (other.value > best.value) {
      std::swap(best, other);
      chosen = option;
    } else if (option == chosen) {
      continue;
    }
    ceiling = std::max(ceiling, other.value + other.error);
    toll = std::max(toll, label.toll + target.toll);
    marks |= label.marks;
    marks |= target.marks;
  }
  Worth worth{.toll = toll, .marks = marks, .is_clear = ceiling < best.value - best.error, .best = chosen};
  set_value(worth, sign * best.value, std::max(best.error, ceiling - best.value));
  return worth;
}

double Explorer::lead(Turn turn, Game::Edge option, Game::Edge other) const {
  Estimate const a = estimate_of(game_->label(option), target_of(option));
  Estimate const b = estimate_of(game_->label(other), target_of(other));
  return signed_for(turn, a.value - b.value) - a.error - b.error;
}

bool Explorer::beats_all(Turn turn, Game::Edge best, std::span<Game::Edge const> options) const {
  return std::ranges::all_of(options, [&](Game::Edge other) { return other == best || lead(turn, best, other) > 0; });
}

/// While this runs, `places_` has the places of the component's states in it. An edge that leaves becomes a constant.
void Explorer::add_state(Component& component, Open const& open, Game::Marks& marks) const {
  Game::Index const from = places_[open.state];
  Term leaving{};  // for all such edges of a roll together
  double size = 0;
  double rarest = 1;
  for (Game::Edge const edge : edges_of(open)) {
    Game::Label const& label = game_->label(edge);
    bool const stays = edge.to != Game::done && places_[edge.to] != solved_state;
    Worth const& beyond = stays ? worth_of_end : target_of(edge);
    double const later = label.factor * beyond.value;
    Term const term{label.chance, label.chance * (label.gain + later), stays ? label.chance * label.factor : 0};
    if (stays || open.turn != Turn::Chance) {
      component.add(from, stays ? places_[edge.to] : Game::done, term, open.turn);
    } else {
      leaving = {leaving.chance + term.chance, leaving.constant + term.constant, 0};
    }
    size += label.chance * (std::abs(label.gain) + std::abs(later));
    component.gain_error = std::max(component.gain_error, label.gain_error);
    component.toll = std::max(component.toll, label.toll);
    component.toll_beyond = std::max(component.toll_beyond, beyond.toll);
    if (label.factor != 0) {
      component.error_beyond = std::max(component.error_beyond, std::abs(label.factor) * beyond.error);
    }
    marks |= label.marks | beyond.marks;
    rarest = std::min(rarest, label.chance);
  }
  component.bits -= std::ilogb(rarest);
  if (leaving.chance > 0) component.add(from, Game::done, leaving, open.turn);
  if (open.turn != Turn::Chance) marks |= Game::has_choice;
  component.rounding = std::max(component.rounding, rounding_of(edges_of(open).size(), size));
}

void Explorer::count_cycle(Component const& component) {
  double staying = 0;
  for (Term const& term : component.terms) staying += term.coefficient;
  if (cycles_.emplace(component.bits, staying).second) census_.cycle_bits += component.bits;
}

/// In the order of leaving, a state comes after those that it leads to, wherever the cycles allow. Iteration is then
/// quickest.
void Explorer::solve_cycle(std::span<Game::Index const> members) {
  for (Game::Index place = 0; Game::Index const member : members) places_[open_[member].state] = place++;
  Component component;
  Game::Marks marks = Game::has_cycle;
  for (Game::Index const member : members) add_state(component, open_[member], marks);
  count_cycle(component);
  ComponentValues found;
  try {
    found = values_of(component);
  } catch (NeverEnds const&) {
    // Whichever state is caught, all the others lead there, so the one that was found first can stand for them.
    throw NeverEnds{open_[members.back()].state};
  }
  for (std::size_t place = 0; place < members.size(); ++place) {
    Worth& worth = worth_of(open_[members[place]].state);
    worth = {.toll = found.tolls[place], .marks = marks};
    set_value(worth, found.values[place], found.errors[place]);
  }
  for (std::size_t place = 0; place < members.size(); ++place) {
    Open const& open = open_[members[place]];
    if (open.turn == Turn::Chance) continue;
    Worth& worth = worth_of(open.state);
    worth.best = edges_of(open)[found.policy[place]];
    worth.is_clear = beats_all(open.turn, worth.best, edges_of(open));
  }
}

}  // namespace tabletop::detail
