#include "card_classes.hpp"

#include <tabletop/text.hpp>

namespace cards {

using namespace tabletop;

namespace {

/// Tells apart whatever either of them does.
void refine(Partition& partition, Partition const& other) {
  if (other.empty()) return;
  partition = partition.empty() ? other : refined(partition, [&](std::size_t kind) { return other[kind]; });
}

/// `place` is where the items' cards are taken from. The last item comes first, since an earlier one decides what is
/// left for it.
void look_back_at_items(Script::ResolvedStep const& move, std::vector<bool> const& in_play, Partition& place) {
  place.resize(in_play.size());
  for (std::size_t i = move.items.size(); i-- > 0;) {
    Partition members(place.size());
    std::set<std::size_t> partition;
    for (auto const kind : move.items[i]) {
      members[kind] = 1;
      if (in_play[kind]) partition.insert(place[kind]);
    }
    if (auto const& [count, cards] = move.step->items[i]; count && partition.size() > 1) {
      cards.place.fail(
          fmt::format("the rest of the line tells the cards of {} apart, so it matters which go; name them one by one, "
                      "or write 'all'",
                      quote(cards.text)));
    }
    refine(place, members);
  }
}

/// For each kind, whether the line can meet it.
std::vector<bool> kinds_in_play(Script const& script, Position const& start) {
  std::vector<bool> in_play(start.deck.size());
  for (std::size_t kind = 0; kind < in_play.size(); ++kind) in_play[kind] = start.deck[kind] + start.hand[kind] > 0;
  for (Script::ResolvedStep const& move : script.moves) {
    if (move.step->verb != Verb::Gain) continue;
    for (auto const& kinds : move.items) {
      for (auto const kind : kinds) in_play[kind] = true;
    }
  }
  return in_play;
}

void gather(Counts& counts, Partition const& firsts) {
  for (std::size_t i = 0; i < counts.size(); ++i) {
    Int const count = std::exchange(counts[i], 0);
    if (!firsts.empty()) counts[firsts[i]] += count;
  }
}

}  // namespace

CardClasses::CardClasses(Script const& script, std::span<Counter const> counters, Position const& start)
    : after_(script.moves.size()) {
  std::vector<bool> const in_play = kinds_in_play(script, start);
  Interest interest{{}, {}, std::vector<Partition>(start.piles.size())};
  Partition& discards = interest.piles[script.discards()];
  Partition gains(in_play.size());
  add_interest(counters.back(), interest);
  for (std::size_t step = script.moves.size(); step-- > 0;) {
    after_[step] = interest;

    Script::ResolvedStep const& move = script.moves[step];
    Verb const verb = move.step->verb;
    bool const judges_on_the_way = move.step->condition.has_value();
    if (judges_on_the_way) add_interest(counters[step], interest);
    if (move.step->takes_from_deck() || verb == Verb::Swap) {
      interest.deck.resize(start.deck.size());
      if (verb != Verb::Deal) refine(interest.deck, interest.hand);
      refine(interest.deck, std::exchange(interest.piles[step], {}));
    }
    if (verb == Verb::Swap) refine(interest.hand, after_[step].deck);  // to which its cards go back
    if (verb == Verb::Discard) refine(interest.hand, discards);
    if (verb == Verb::Swap || verb == Verb::Discard) look_back_at_items(move, in_play, interest.hand);
    if (verb == Verb::Reshuffle) discards = interest.deck;
    if (verb == Verb::Search) {
      refine(interest.deck, interest.hand);
      look_back_at_items(move, in_play, interest.deck);
    }
    if (verb == Verb::Gain) {
      Partition gained = discards;
      look_back_at_items(move, in_play, gained);
      refine(gains, gained);
    }
    if (!judges_on_the_way) add_interest(counters[step], interest);
  }

  refine(interest.deck, interest.hand);
  refine(interest.deck, gains);
  for (Partition const& pile : interest.piles) refine(interest.deck, pile);
  line_ = refined(interest.deck, [](std::size_t) { return 0; });  // numbered in the order in which they come
  merge_alike_kinds();
}

void CardClasses::merge_alike_kinds() {
  for (std::size_t kind = 0; kind < line_.size(); ++kind) {
    if (line_[kind] == kinds_.size()) kinds_.push_back(kind);
  }
  for (Interest& later : after_) {
    shorten(later.deck);
    shorten(later.hand);
    for (Partition& pile : later.piles) shorten(pile);
  }
}

void CardClasses::add_interest(Counter const& counter, Interest& interest) {
  auto const& holdings = counter.formula().holdings;
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    if (holdings[i].is_hand()) refine(interest.hand, counter.partition(i));
    for (auto const pile : holdings[i].piles) refine(interest.piles[pile], counter.partition(i));
  }
}

void CardClasses::shorten(Partition& partition) const {
  if (partition.empty()) return;
  std::map<std::size_t, std::size_t> firsts;
  Partition places;
  for (auto const kind : kinds_) places.push_back(firsts.try_emplace(partition[kind], places.size()).first->second);
  partition = std::move(places);
}

Position CardClasses::merged(Position position) const {
  auto const merge = [&](Counts& counts) {
    Counts fewer(counts.empty() ? 0 : kinds_.size());
    for (std::size_t kind = 0; kind < counts.size(); ++kind) fewer[line_[kind]] += counts[kind];
    counts = std::move(fewer);
  };
  merge(position.deck);
  merge(position.hand);
  std::ranges::for_each(position.piles, merge);
  return position;
}

void CardClasses::forget(Position& position, std::size_t after_step) const {
  auto const& [deck, hand, piles] = after_[after_step];
  gather(position.deck, deck);
  gather(position.hand, hand);
  for (std::size_t step = 0; step < piles.size(); ++step) {
    if (piles[step].empty()) position.piles[step].clear();
    gather(position.piles[step], piles[step]);
  }
}

}  // namespace cards
