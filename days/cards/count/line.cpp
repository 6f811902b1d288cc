#include "line.hpp"

#include "cards/check/quantities.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// Where a line ends with piles that are only ever judged together, as a flop, a turn and a river often are, the first
/// takes the cards of them all. That lists 20 times fewer deals. A pile that is never judged takes none. The
/// largest goes last, where its hands need not be stored.
Script with_last_piles_joined(Script script, Situation const& situation) {
  auto& moves = script.moves;
  auto first = moves.end();
  while (first != moves.begin() && std::prev(first)->step->size) --first;
  std::vector<Move> joined;
  std::map<std::set<Holding>, std::size_t> places;  // in those, by where their cards are judged
  Int unseen = 0;
  for (Move const& move : std::span{first, moves.end()}) {
    std::set<Holding> judged_in;
    script.for_each_part([&](Quantity const& part) {
      bool const is_earlier = part.holding.is_hand() && part.holding.moves < moves.size();
      auto const is_filled = [&](Area area) { return move.adds_to(area); };
      if (!is_earlier && std::ranges::any_of(part.holding.areas, is_filled)) judged_in.insert(part.holding);
    });
    Int const size = move.step->size->is_range ? situation.swept : move.step->size->most;
    auto const [place, is_new] = places.try_emplace(judged_in, joined.size());
    if (is_new) joined.push_back({move.step, move.what, {constant(0, move.step->place)}});
    (judged_in.empty() ? unseen : joined[place->second].needs.front().number) += size;
  }
  if (joined.empty()) return script;
  std::ranges::stable_sort(joined, {}, [](Move const& move) { return move.needs.front().number; });
  std::get<Take>(joined.back().what).unseen = unseen;
  moves.erase(first, moves.end());
  moves.insert(moves.end(), joined.begin(), joined.end());
  return script;
}

}  // namespace

Line::Line(Script const& script, Situation const& situation) : script_{&script}, situation_{situation} {
  if (script.needs_whole_hands()) script_ = &joined_.emplace(with_last_piles_joined(script, situation));
  for (Move const& move : script_->moves) counters_.emplace_back(compile(move.needs, situation), *situation.deck);
  find_played_moves();
  counters_.emplace_back(compile(script_->asked, situation, script_->conditions_from(played_)), *situation.deck);
  tables_.resize(counters_.size());
  players_.resize(counters_.size());
}

bool Line::has_count(std::size_t move) const {
  Move const& own = script_->moves[move];
  return own.stops(Take::Stop::AtCount) && own.take()->from == area::deck;
}

bool Line::is_fixed(std::size_t move) const { return has_count(move) && counters_[move].formula().constant(); }

/// The walk takes the last draws and deals, of which only the first may have a count that depends on the cards. A
/// requirement after them is just one more condition, and so is any other if the walk takes the whole line.
void Line::find_played_moves() {
  auto const& moves = script_->moves;
  played_ = moves.size();
  while (played_ > 0 && moves[played_ - 1].is_require()) --played_;
  if (played_ == 0 || joined_) return;
  std::size_t const last = played_;
  bool takes_all = has_count(0);
  for (std::size_t i = 1; i < last; ++i) takes_all = takes_all && (is_fixed(i) || moves[i].is_require());
  if (takes_all) played_ = 0;
  while (played_ > 0 && is_fixed(played_ - 1)) --played_;
  if (played_ > 0 && has_count(played_ - 1)) --played_;
  ends_in_walk_ = played_ < last;
}

std::vector<Layout> const& Line::layouts() {
  if (layouts_.empty()) layouts_ = layouts_of(*script_, counters_, situation_);
  return layouts_;
}

Destination& Line::positions_before(std::size_t move) {
  if (move == played_ && !ends_in_walk_) {
    return endings_ ? *endings_ : endings_.emplace(question().formula(), situation_);
  }
  if (tables_[move]) return *tables_[move];
  std::set<Area> sources;  // which must be known card by card
  for (Move const& later : std::span{script_->moves}.subspan(move)) {
    if (later.take() != nullptr) sources.insert(later.take()->from);
    if (later.transfer() != nullptr && later.transfer()->from) sources.insert(*later.transfer()->from);
  }
  Layout const& layout = layouts()[move];
  return tables_[move].emplace(layout, View{layout, std::span{counters_}.subspan(move), std::move(sources)});
}

Int Line::start() {
  if (played_ == 0 && ends_in_walk_) return 0;  // the walk needs no table
  Destination& first = positions_before(0);
  first.start_from(start_of(situation_));
  return first.number_of({});
}

Position Line::position(std::size_t move, Int number) {
  return played_ == 0 ? start_of(situation_) : (*tables_[move])[number];
}

MovePlayer& Line::player(std::size_t move) {
  if (players_[move]) return *players_[move];
  bool const is_last = move + 1 == played_ && !ends_in_walk_;
  return players_[move].emplace(*script_, script_->moves[move], layouts()[move], counters_[move],
                                is_last ? &question() : nullptr, situation_);
}

Dist<Int> Line::after(std::size_t move, Int number) {
  if (number == thrown_back) return Dist{thrown_back};
  return player(move).play(position(move, number), positions_before(move + 1));
}

std::vector<Pile> Line::piles_to_walk(Position const& position, Int left) {
  std::vector<Pile> piles;
  for (std::size_t i = played_; i < script_->moves.size(); ++i) {
    Move const& move = script_->moves[i];
    if (move.is_require()) continue;
    Int const size = is_fixed(i) ? counters_[i].formula().checked(*counters_[i].formula().constant())
                                 : player(i).needs(position).front();
    require_cards(*move.step, size, left);
    left -= size;
    piles.push_back({i, move.take()->to, size});
  }
  return piles;
}

Hands Line::finish(Int number) {
  if (number == thrown_back) return Hands{Values{}};
  if (!ends_in_walk_) return without_requirements(Hands{(*endings_)[number]});
  Position const from = position(played_, number);
  return without_requirements(question().count(from, piles_to_walk(from, cards_in(from, area::deck))));
}

Hands Line::without_requirements(Hands const& hands) const {
  if (question().formula().conditions == (script_->given ? 1 : 0)) return hands;
  return hands.transform([](Values const& values) {
    return values.back() == 0 ? Values{} : Values{values.begin(), values.end() - 1};
  });
}

}  // namespace cards
