#include "rule_game.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// The label of an edge that is certain, and that does nothing.
constexpr Game::Index sure_label = 0;
/// Stands in for a target that is yet to be looked up.
constexpr Game::Index far_target = 0;

/// The question may not be about the mean, so it is no error if there is none.
Approximation mean_of_gain(Value const& gain) {
  if (gain.type() != nullptr) return Approximation::unknown();
  try {
    return gain.mean();
  } catch (std::domain_error const&) {
    return Approximation::unknown();
  }
}

bool is_total_condition(Value const& value) {
  bool const is_total = value.certain() != nullptr || value.size() > 1;
  if (!is_total || value.type() != nullptr || value.restriction() != Value::Restriction::None) return false;
  return value.total().min() >= 0 && value.total().max() <= 1;
}

}  // namespace

Value after_effect(Value const& gain, Int factor, Value const& result) {
  Value multiple = result;
  if (factor != 1) multiple = result.type() != nullptr ? repeat(DieRoll{factor}, result) : times(result, factor);
  return gain == 0 ? multiple : plus(gain, multiple);
}

/// Finds the edges of one state.
class RuleGame::Expansion {
 public:
  Expansion(RuleGame& game, std::vector<Edge>& edges) : game_{&game}, machine_{&game.machine_}, edges_{&edges} {}

  Turn expand(Index state) {
    Turn const turn = find_edges(state);
    for (std::span<Word const> rest{far_targets_.data(), far_targets_.size()}; !rest.empty();) {
      auto const key = rest.subspan(2, static_cast<std::size_t>(rest[1]));
      (*edges_)[static_cast<std::size_t>(rest[0])].to = game_->states_.number_of(key);
      rest = rest.subspan(2 + key.size());
    }
    return turn;
  }

 private:
  /// Which random arguments are rolled. The first two are only of those that the function uses more than once.
  enum class Rolling : std::uint8_t { Totals, TotalsAndPools, All };

  Turn find_edges(Index state) {
    Interner::List const key = game_->states_[state];
    Step const& step = game_->steps_[key.front()];
    for (std::size_t at = 0; Word const word : key.subspan(1)) frame_.set(step.live[at++], word);
    Step const* const first = step.kind == Step::Kind::Entry ? enter(state, step) : &step;
    if (first == nullptr) return Turn::Chance;
    Stop const stop = advance(first, {});
    if (stop.step->kind == Step::Kind::Choice && stop.effect.is_none()) return choose(*stop.step);
    if (is_random(stop.roll)) {
      roll(stop);
    } else if (stop.step->kind != Step::Kind::Call ||
               !roll_argument(key_of(*stop.step), stop.effect, Rolling::Totals)) {
      edges_->push_back(edge_to(stop, sure_label));
    }
    return Turn::Chance;
  }

  /// The first step of a call, or null if the state's edges are the outcomes of an argument.
  Step const* enter(Index state, Step const& entry) {
    if (std::ranges::none_of(game_->words_of(state), is_random)) return entry.next.front();
    Words const key = key_of(entry);
    if (roll_argument(key, {}, Rolling::Totals)) return nullptr;
    std::vector<Int> pools;
    std::size_t loose = 0;
    for (std::size_t at = 1; at < key.size(); ++at) {
      if (is_rolled(key, at, Rolling::TotalsAndPools)) pools.push_back(static_cast<Int>(at) - 1);
      if (is_rolled(key, at, Rolling::All)) ++loose;
    }
    if (loose > pools.size() && !game_->keeps_distributions(state) && roll_argument(key, {}, Rolling::All)) {
      return nullptr;
    }
    Step const* const first = pools.empty() ? entry.next.front() : game_->steps_.rolling_pools(entry, pools);
    if (first == nullptr) roll_argument(key, {}, Rolling::TotalsAndPools);
    return first;
  }

  /// Takes steps for as long as they are certain.
  [[gnu::always_inline]] Stop advance(Step const* step, Effect effect) {
    for (;;) {
      if (step->instead && fails(*step)) {
        step = step->instead();
        continue;
      }
      switch (step->kind) {
        case Step::Kind::Let:
        case Step::Kind::Branch: {
          Word const subject = machine_->run(step->codes.front(), frame_);
          if (is_random(subject) && step->must_roll) return {step, effect, subject};
          step = take(*step, subject);
          continue;
        }
        case Step::Kind::Add:
          for (std::size_t term = 0; term < step->codes.size(); ++term) {
            Int const factor = step->ops[term] == Op::Add ? effect.factor : checked_subtract(0, effect.factor);
            effect.gain =
                game_->with_gain({effect.gain, factor}, machine_->run(step->codes[term], frame_), step->expr->place);
          }
          break;
        case Step::Kind::Multiply: effect.factor = multiplied(*step, effect.factor); break;
        default: return {step, effect};
      }
      step = step->next.front();
    }
  }

  /// The step after a Let or a Branch.
  Step const* take(Step const& step, Word outcome) {
    if (step.kind == Step::Kind::Branch) return step.next[static_cast<std::size_t>(outcome)];
    if (step.expr->binds.size() == 1) {
      frame_.set(step.slot, outcome);
    } else {
      require_tuple(*step.expr, machine_->store().type_of(outcome));
      for (Int slot = step.slot; Word const place : machine_->store().places_of(outcome)) frame_.set(slot++, place);
    }
    return step.next.front();
  }

  Int multiplied(Step const& step, Int so_far) {
    Word const factor = machine_->run(step.codes.front(), frame_);
    return step.expr->place.blame(
        [&] { return checked_multiply(so_far, is_number(factor) ? factor : game_->value_of(factor).total().min()); });
  }

  /// For a step that can be taken in another way. A failure is remembered, so that a state always has the same edges.
  bool fails(Step const& step) {
    if (game_->failures_.size() > 0 && game_->failures_.contains(span_of(key_of(step)))) return true;
    try {
      for (Code const& code : step.codes) machine_->run(code, frame_);
      return false;
    } catch (InputPastLimit const&) {
      throw;
    } catch (ComesBack const&) {
      game_->failures_.number_of(span_of(key_of(step)));
    } catch (InputError const&) {
      if (step.kind != Step::Kind::Let) throw;
      game_->failures_.number_of(span_of(key_of(step)));
    }
    return true;
  }

  /// Of the state that a step is, or that a call leads to.
  Words key_of(Step const& step) {
    if (step.kind != Step::Kind::Call) return key_from(step.number, step.live, [&](Int slot) { return frame_[slot]; });
    return key_from(step.next.front()->number, step.codes,
                    [&](Code const& code) { return machine_->run(code, frame_); });
  }

  /// Of the edge that is added next. A state that has not been met lately is looked up only once all the edges have
  /// been found, since by then its part of the table has been fetched.
  Index target_for(Words const& key) {
    if (auto const near = game_->states_.number_if_near(span_of(key))) return *near;
    far_targets_.push_back(std::ssize(*edges_));
    far_targets_.push_back(std::ssize(key));
    for (Word const word : key) far_targets_.push_back(word);
    return far_target;
  }

  /// `plain` is the label that the edge would have with no effect.
  Edge edge_to(Stop const& stop, Index plain) {
    Step const& step = *stop.step;
    if (step.kind == Step::Kind::End) {
      Word const result = game_->with_gain(stop.effect, machine_->run(step.codes.front(), frame_), step.expr->place);
      return {done, game_->label_of_end(step, plain, result)};
    }
    Index const label = stop.effect.is_none() ? plain : game_->label_of(plain, stop.effect, false);
    if (step.kind != Step::Kind::Require) {
      return {target_for(key_of(step.kind == Step::Kind::Again ? *step.next.front() : step)), label};
    }
    Index const target = game_->states_.number_of(span_of(key_of(*step.next.front())));
    require_condition_of(target, *step.expr);
    return {target, label};
  }

  void require_condition_of(Index state, Expr const& operand) {
    if (state >= game_->is_required_.size()) game_->is_required_.resize(2 * std::size_t{state} + 1);
    if (game_->is_required_[state]) return;
    game_->is_required_[state] = true;
    game_->conditions_.emplace_back(state, &operand);
  }

  template <class Visit>
  void for_each_outcome(Word roll, Visit visit) {
    Index const first = game_->first_label_of(machine_->store().listing_of(roll));
    machine_->store().for_each_outcome(roll, [&](Word outcome, std::size_t place) {
      edges_->push_back(visit(outcome, first + static_cast<Index>(place)));
    });
  }

  void roll(Stop const& stop) {
    stop.step->expr->place.blame([&] {
      for_each_outcome(stop.roll, [&](Word outcome, Index label) {
        return edge_to(advance(take(*stop.step, outcome), stop.effect), label);
      });
    });
  }

  /// Of the argument at this place in the key of a call.
  bool is_rolled(Words const& key, std::size_t at, Rolling rolling) {
    if (!is_random(key[at])) return false;
    Step const& entry = game_->steps_[key.front()];
    if ((*entry.function->parameters)[at - 1].recipe) return false;
    if (rolling == Rolling::Totals && machine_->store().is_pool(key[at])) return false;
    return rolling == Rolling::All ||
           game_->calls_->analysis.parameters(*entry.function, entry.demand)[at - 1].must_roll;
  }

  /// Rolls the first such argument of a call. False if there is none.
  bool roll_argument(Words key, Effect effect, Rolling rolling) {
    for (std::size_t at = 1; at < key.size(); ++at) {
      if (!is_rolled(key, at, rolling)) continue;
      for_each_outcome(key[at], [&](Word outcome, Index label) {
        // A roll that is clamped leads to one state many times in a row.
        bool const repeats = std::exchange(key[at], outcome) == outcome && edges_->back().to != far_target;
        return Edge{repeats ? edges_->back().to : target_for(key),
                    effect.is_none() ? label : game_->label_of(label, effect, false)};
      });
      return true;
    }
    return false;
  }

  Turn choose(Step const& choice) {
    first_option_ = edges_->size();
    for (Step const* const option : choice.next) add_options(*option);
    if (edges_->size() == first_option_) refuse_empty_loop(*choice.expr);
    return choice.expr->is(Op::Max) ? Turn::Highest : Turn::Lowest;
  }

  void add_options(Step const& step) {
    if (step.kind == Step::Kind::Loop) {
      machine_->for_each_value(step.codes.front(), frame_, [&] {
        add_options(*step.next.front());
        return true;
      });
    } else {
      Edge const option = edge_to(advance(&step, {}), sure_label);
      bool const repeats = edges_->size() > first_option_ && option.to == done && option == edges_->back();
      if (!repeats) edges_->push_back(option);
    }
  }

  RuleGame* game_;
  Machine* machine_;
  std::vector<Edge>* edges_;
  std::size_t first_option_ = 0;
  Frame frame_;
  boost::container::small_vector<Word, 256> far_targets_;  // each is the place of an edge, a length and a key
};

RuleGame::RuleGame(Calls& calls, DiceIdentity identity)
    : calls_{&calls}, machine_{calls, identity}, steps_{calls.analysis}, moves_{{&one_, {}, false}} {
  add_label({});
}

Game::Index RuleGame::state_of(Call const& call) {
  Words key{steps_.entry_of(*call.function, call.demand == Demand::Dice ? call.demand : Demand::Total).number};
  for (Value const& argument : call.arguments) key.push_back(machine_.store().word_of_argument(argument));
  return states_.number_of(span_of(key));
}

Turn RuleGame::expand(Index state, std::vector<Edge>& edges) {
  std::size_t const before = edges.size();
  Turn const turn = Expansion{*this, edges}.expand(state);
  machine_.pay();
  cost::visit(2 + edges.size() - before);
  return turn;
}

/// `f(total + d6, n - 1)` is quickest if the total stays one distribution. But in `f((n + d2) % 3)` the distributions
/// would never repeat, though the numbers do. So they are rolled if an earlier call was like this one in all else.
bool RuleGame::keeps_distributions(Index state) {
  auto const [entry, is_new] = keeps_distributions_.try_emplace(state);
  if (!is_new) return entry->second;
  cost::allocate(3);
  std::vector<Word> likeness{states_[state].begin(), states_[state].end()};
  std::ranges::replace_if(likeness, is_random, lowest_word);
  return entry->second = likenesses_.insert(std::move(likeness)).second;
}

std::vector<std::pair<Game::Index, Expr const*>> RuleGame::take_conditions() { return std::exchange(conditions_, {}); }

Value RuleGame::value_of(Word word) {
  Value value = machine_.store().value_of(word);
  value.risk = 0;
  return value;
}

/// The effect's gain, plus its factor times this one.
inline Word RuleGame::with_gain(Effect effect, Word gain, Place place) {
  if (effect.is_none()) return gain;
  Store& store = machine_.store();
  return place.blame([&] {
    if (is_number(effect.gain) && is_number(gain)) {
      return store.word_of_number(checked_add(effect.gain, checked_multiply(effect.factor, gain)));
    }
    std::array const key{effect.gain, effect.factor, gain};
    if (auto const known = sums_.find(key); known != sums_.end()) return known->second;
    Value const before = store.value_of(effect.gain);
    Value const term = store.value_of(gain);
    Value sum = after_effect(before, effect.factor, value_of(gain));
    sum.risk = before.risk + term.risk;
    return sums_[key] = store.word_of(sum);
  });
}

Game::Index RuleGame::first_label_of(Listing& listing) {
  if (listing.first_label) return *listing.first_label;
  auto const first = static_cast<Index>(moves_.size());
  for (BigInt const& weight : listing.weights) {
    moves_.push_back({&weight, {}, false});
    add_label({.chance = approximate_ratio(weight, listing.total), .toll = listing.risk});
  }
  return listing.first_label.emplace(first);
}

inline Game::Index RuleGame::label_of(Index plain, Effect effect, bool ends) {
  std::array const key{2 * Word{plain} + (ends ? 1 : 0), effect.gain, effect.factor};
  Interner::Number const number = effects_.number_of(key);
  if (number == labels_of_effects_.size()) labels_of_effects_.push_back(sure_label);
  if (labels_of_effects_[number] == sure_label) labels_of_effects_[number] = add_move(plain, effect, ends);
  return labels_of_effects_[number];
}

/// Most ends give the same result every time.
inline Game::Index RuleGame::label_of_end(Step const& end, Index plain, Word result) {
  Step::LatestEnd& latest = end.latest_end;
  if (latest.label == sure_label || latest.plain != plain || latest.result != result) {
    latest = {result, plain, label_of(plain, {result, 1}, true)};
  }
  return latest.label;
}

Game::Index RuleGame::add_move(Index plain, Effect effect, bool ends) {
  cost::allocate();
  Label added = label({done, plain});
  added.factor = static_cast<double>(effect.factor);
  bool is_condition = ends ? is_truth(effect.gain) : effect.gain == 1 && effect.factor == -1;
  if (is_number(effect.gain)) {
    added.gain = static_cast<double>(effect.gain);
  } else {
    Value const gain = machine_.store().value_of(effect.gain);
    auto const [entry, is_new] = means_.try_emplace(effect.gain);
    if (is_new) entry->second = mean_of_gain(gain);
    added.gain = rounded(entry->second.value);
    added.gain_error = entry->second.within;
    added.toll += gain.risk;
    if (gain.type() != nullptr) {
      added.marks |= not_number;
      type_of_results_ = gain.type();
    }
    is_condition = ends && is_total_condition(gain);
  }
  if (!is_condition) added.marks |= not_condition;
  moves_.push_back({moves_[plain].weight, effect, ends});
  return add_label(added);
}

StateGraph::Label RuleGame::exact_label(Index label) const {
  return {*moves_[label].weight, moves_[label].effect.factor};
}

Rational RuleGame::exact_gain(Index label) const {
  Word const gain = moves_[label].effect.gain;
  return is_number(gain) ? gain : means_.at(gain).value;
}

}  // namespace dice
