#include "dealer.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

constexpr Int most_restarts = 1'000'000;

/// To go on a stack that has so many cards.
std::vector<std::uint32_t> copies_of(std::size_t kind, Int count, std::size_t so_far) {
  cost::outcomes(static_cast<double>(so_far) + static_cast<double>(count));
  cost::scan(20 + count);
  std::vector copies(static_cast<std::size_t>(count), static_cast<std::uint32_t>(kind));
  return copies;
}

}  // namespace

inline void Dealer::Stack::add(std::span<std::uint32_t const> kinds) {
  if (size_ + kinds.size() > cards_.size()) cards_.resize(size_ + kinds.size());
  for (std::uint32_t const kind : kinds) cards_[size_++] = kind;
  has_new_cards_ = true;
}

/// The Fisher-Yates shuffle, stopped early.
[[gnu::always_inline]] inline std::span<std::uint32_t const> Dealer::Stack::remove_at_random(std::size_t count,
                                                                                             Shuffler& random) {
  Shuffler own = random;  // a copy can stay in the processor's registers
  std::size_t const rest = size_ - count;
  for (std::size_t left = size_; left > rest; --left) {
    own.refill();
    std::swap(cards_[own.below(left)], cards_[left - 1]);
  }
  random = own;
  size_ = rest;
  return last_removed(count);
}

void Dealer::Stack::mark_start() { start_ = cards_; }

void Dealer::Stack::restart() {
  if (std::exchange(has_new_cards_, false) && !start_.empty()) {
    cost::scan(start_.size() / 8);
    std::ranges::copy(start_, cards_.begin());
  }
  size_ = start_.size();
}

Dealer::Dealer(Script const& script, Situation const& situation, std::uint64_t seed)
    : script_{&script},
      situation_{situation},
      reads_mulligans_{script.reads_mulligans()},
      random_{seed},
      stacks_(script.areas) {
  for (Move const& move : script.moves) {
    if (move.take() != nullptr) stacks_[move.take()->from].emplace();
    if (move.transfer() != nullptr && move.transfer()->from) stacks_[*move.transfer()->from].emplace();
  }
  for (auto const& [area, kind, count] : start_of(situation)) {
    if (stacks_[area]) stacks_[area]->add(copies_of(kind, count, stacks_[area]->size()));
  }
  for (auto& stack : stacks_) {
    if (stack) stack->mark_start();
  }
}

Hands Dealer::hands() const {
  std::vector<Weighted<Values>> all;
  for (Interner::Number number = 0; number < tally_.size(); ++number) {
    all.push_back({{results_[number].begin(), results_[number].end()}, big(tally_[number])});
  }
  return weighted(all);
}

Dealer::Code& Dealer::code_after(Int mulligans) {
  auto const place = static_cast<std::size_t>(reads_mulligans_ ? mulligans : 0);
  if (place < codes_.size()) return *codes_[place];
  if (mulligans > most_mulligans) refuse_more_mulligans(*script_->moves[*script_->mulligan].step);
  situation_.mulligans = mulligans;
  auto& [formulas, evaluator, automata] = *codes_.emplace_back(std::make_unique<Code>());
  for (Move const& move : script_->moves) formulas.push_back(compile(move.needs, situation_));
  formulas.push_back(compile(script_->asked, situation_, script_->conditions_from(script_->moves.size())));
  evaluator.emplace(formulas | views::transform([](Formula const& formula) { return &formula; }) | to_vector,
                    situation_);
  evaluator->set(start_of(situation_));
  automata.resize(script_->moves.size());
  for (std::size_t i = 0; Move const& move : script_->moves) {
    if (move.stops(Take::Stop::AtCondition)) {
      automata[i].emplace(*evaluator, i, *move.take(), situation_.deck->kinds().size());
    }
    ++i;
  }
  return *codes_.back();
}

Int Dealer::deal(Int deals) {
  Int met = 0;
  for (; deals > 0; --deals) {
    Int mulligans = 0;
    do {
      if (mulligans == most_restarts) {
        throw std::domain_error{"no hand was kept after a million mulligans; loosen the condition"};
      }
      code_ = &code_after(mulligans++);
      evaluator_ = &*code_->evaluator;
    } while (!play_moves());

    tab_.add(evaluator_->work_of_run(script_->moves.size()));
    auto const results = evaluator_->run(script_->moves.size());
    Interner::Number const number = results_.number_of(results);
    if (number == tally_.size()) {
      cost::outcomes(tally_.size() + 1);
      cost::allocate();
      tally_.push_back(0);
    }
    ++tally_[number];
    met += script_->given ? results.back() : 1;
  }
  tab_.pay();
  return met;
}

bool Dealer::play_moves() {
  tab_.add(8);
  evaluator_->restore();
  for (auto& stack : stacks_) {
    if (stack) stack->restart();
  }
  for (std::size_t i = 0; Move const& move : script_->moves) {
    tab_.add(evaluator_->work_of_run(i));
    if (move.stops(Take::Stop::AtCount)) take(i, *move.take());
    if (move.stops(Take::Stop::AtCondition)) take_until(i, *move.take());
    if (move.transfer() != nullptr) transfer(i, *move.transfer());
    if (move.is_require() && evaluator_->value(i) == 0) return false;
    ++i;
  }
  return true;
}

void Dealer::take(std::size_t move, Take const& take) {
  Stack& from = *stacks_[take.from];
  Int const count = evaluator_->value(move);
  require_cards(*script_->moves[move].step, count, static_cast<Int>(from.size()));
  auto const kinds = from.remove_at_random(static_cast<std::size_t>(count), random_);
  note_removal(take.from, kinds);
  for (Area const to : take.to) add(to, kinds);
}

/// Only the deck is drawn from in this way, and only the evaluator needs to know of each card as it comes.
void Dealer::take_until(std::size_t move, Take const& take) {
  Stack& from = *stacks_[take.from];
  Evaluator& evaluator = *evaluator_;
  std::size_t work = 2 + evaluator.work_of_run(move);  // for each card
  for (Area const to : take.to) work += evaluator.work_of_card(to);
  std::size_t const before = from.size();
  bool has_stopped = false;
  if (StopAutomaton& automaton = *code_->automata[move]; automaton.is_useful()) {
    StopAutomaton::State state = automaton.state();
    while (!automaton.stops(state) && from.size() > 0 && automaton.is_useful()) {
      state = automaton.after(state, from.remove_at_random(1, random_).front());
    }
    automaton.leave_in(state);
    has_stopped = automaton.stops(state);
    tab_.add(3 * (before - from.size()));
  }
  while (!has_stopped && evaluator.value(move) == 0 && from.size() > 0) {
    std::size_t const kind = from.remove_at_random(1, random_).front();
    for (Area const to : take.to) evaluator.add(to, std::array{kind}, 1);
    tab_.add(work);
  }
  for (Area const to : take.to) {
    if (stacks_[to]) stacks_[to]->add(from.last_removed(before - from.size()));
  }
}

/// The language has made sure that it does not matter which of an item's cards go.
void Dealer::transfer(std::size_t move, Transfer const& transfer) {
  auto const counts = evaluator_->run(move);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    auto const& kinds = transfer.items[i].kinds;
    Int wanted = std::max<Int>(counts[i], 0);
    if (!transfer.from) {
      add(transfer.to, copies_of(kinds.front(), wanted, stacks_[transfer.to] ? stacks_[transfer.to]->size() : 0));
      continue;
    }
    Stack& from = *stacks_[*transfer.from];
    for (std::size_t place = from.size(); wanted > 0 && place-- > 0;) {
      tab_.add(3);
      if (!transfer.empties && !std::ranges::binary_search(kinds, from.at(place))) continue;
      auto const card = from.remove_at(place);
      note_removal(*transfer.from, card);
      add(transfer.to, card);
      --wanted;
    }
  }
}

inline void Dealer::note_removal(Area from, std::span<std::uint32_t const> kinds) {
  if (from != area::deck) evaluator_->add(from, kinds, -1);  // no question looks at the deck
}

inline void Dealer::add(Area to, std::span<std::uint32_t const> kinds) {
  tab_.add(kinds.size() * evaluator_->work_of_card(to));
  if (stacks_[to]) stacks_[to]->add(kinds);
  evaluator_->add(to, kinds, 1);
}

}  // namespace cards
