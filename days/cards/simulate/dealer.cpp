#include "dealer.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

constexpr Int most_restarts = 1'000'000;
constexpr std::size_t most_unpaid = 10'000;

void make_room(std::size_t size, Int more) {
  cost::outcomes(static_cast<double>(size) + static_cast<double>(more));
  cost::scan(more);
}

}  // namespace

void Dealer::Stack::add(std::size_t kind) {
  if (size_ == cards_.size()) cards_.emplace_back();
  cards_[size_++] = static_cast<std::uint32_t>(kind);
  has_new_cards_ = true;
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
    : script_{&script}, situation_{situation}, reads_mulligans_{script.reads_mulligans()}, random_{seed}, stacks_(script.areas) {
  for (Move const& move : script.moves) {
    if (move.take() != nullptr) stacks_[move.take()->from].emplace();
    if (move.transfer() != nullptr && move.transfer()->from) stacks_[*move.transfer()->from].emplace();
  }
  for (auto const& [area, kind, count] : start_of(situation)) {
    if (!stacks_[area]) continue;
    make_room(stacks_[area]->size(), count);
    for (Int i = 0; i < count; ++i) stacks_[area]->add(kind);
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

Evaluator& Dealer::evaluator_after(Int mulligans) {
  auto const place = static_cast<std::size_t>(reads_mulligans_ ? mulligans : 0);
  if (place < codes_.size()) return *codes_[place].evaluator;
  if (mulligans > most_mulligans) refuse_more_mulligans(*script_->moves[*script_->mulligan].step);
  situation_.mulligans = mulligans;
  auto& [formulas, evaluator] = codes_.emplace_back();
  for (Move const& move : script_->moves) formulas.push_back(compile(move.needs, situation_));
  formulas.push_back(compile(script_->asked, situation_, script_->conditions_from(script_->moves.size())));
  evaluator.emplace(formulas | views::transform([](Formula const& formula) { return &formula; }) | to_vector, situation_);
  evaluator->set(start_of(situation_));
  return *evaluator;
}

Int Dealer::deal(Int deals) {
  Int met = 0;
  for (; deals > 0; --deals) {
    Int mulligans = 0;
    do {
      if (mulligans == most_restarts) {
        throw std::domain_error{"no hand was kept after a million mulligans; loosen the condition"};
      }
      evaluator_ = &evaluator_after(mulligans++);
    } while (!play_moves());

    auto const results = judge(script_->moves.size());
    Interner::Number const number = results_.number_of(results);
    if (number == tally_.size()) {
      make_room(tally_.size(), 50);
      tally_.push_back(0);
    }
    ++tally_[number];
    met += script_->given ? results.back() : 1;
  }
  cost::scan(std::exchange(work_, 0));
  return met;
}

bool Dealer::play_moves() {
  work_ += 8;
  evaluator_->restore();
  for (auto& stack : stacks_) {
    if (stack) stack->restart();
  }
  for (std::size_t i = 0; Move const& move : script_->moves) {
    if (move.take() != nullptr) take(i, *move.take());
    if (move.transfer() != nullptr) transfer(i, *move.transfer());
    if (move.is_require() && judge(i).front() == 0) return false;
    ++i;
  }
  return true;
}

std::span<Int const> Dealer::judge(std::size_t move) {
  work_ += evaluator_->work_of_run(move);
  if (work_ > most_unpaid) cost::scan(std::exchange(work_, 0));
  return evaluator_->run(move);
}

void Dealer::take(std::size_t move, Take const& take) {
  Stack const& from = *stacks_[take.from];
  auto const take_one = [&] {
    random_.refill();
    std::size_t const kind = remove(take.from, random_.below(from.size()));
    for (Area const to : take.to) add(to, kind);
  };
  if (take.stop == Take::Stop::AtCount) {
    Int const count = judge(move).front();
    require_cards(*script_->moves[move].step, count, static_cast<Int>(from.size()));
    for (Int i = 0; i < count; ++i) take_one();
  } else {
    while (judge(move).front() == 0 && from.size() > 0) take_one();
  }
}

/// The language has made sure that it does not matter which of an item's cards go.
void Dealer::transfer(std::size_t move, Transfer const& transfer) {
  auto const counts = judge(move);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    auto const& kinds = transfer.items[i].kinds;
    Int wanted = std::max<Int>(counts[i], 0);
    if (!transfer.from) {
      make_room(stacks_[transfer.to] ? stacks_[transfer.to]->size() : 0, wanted);
      for (; wanted > 0; --wanted) add(transfer.to, kinds.front());
      continue;
    }
    Stack const& from = *stacks_[*transfer.from];
    for (std::size_t place = from.size(); wanted > 0 && place-- > 0;) {
      work_ += 3;
      if (!transfer.empties && !std::ranges::binary_search(kinds, from.at(place))) continue;
      add(transfer.to, remove(*transfer.from, place));
      --wanted;
    }
  }
}

inline std::size_t Dealer::remove(Area from, std::size_t place) {
  std::size_t const kind = stacks_[from]->remove_at(place);
  if (from != area::deck) evaluator_->add(from, kind, -1);  // no question looks at the deck
  return kind;
}

inline void Dealer::add(Area to, std::size_t kind) {
  work_ += 1 + evaluator_->work_of_card(to);
  if (stacks_[to]) stacks_[to]->add(kind);
  evaluator_->add(to, kind, 1);
}

}  // namespace cards
