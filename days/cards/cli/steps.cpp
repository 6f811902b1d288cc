// A line of steps: its ranges, its choice of cards to keep, and the labels of its answers.
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>
#include <tabletop/totals.hpp>

#include "cards/check/ambiguity.hpp"
#include "cards/count/best_play.hpp"
#include "cards/count/play_line.hpp"
#include "questions.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// So many of each kind of held card.
using Part = std::map<std::size_t, Int>;

Int size_of(Part const& part) { return sum(part | views::values); }

/// The parts of the hand that `keep best` tries, the largest first.
std::vector<Part> parts_to_try(DeckState const& deck, Step const& keep, std::optional<Int> kept, Job const& job) {
  Int const held = deck.total(&DeckState::Stock::held);
  if (held == 0) keep.place.fail("no cards are held; name them first, as in 'hold 5H 5S JD 6C 7H KS'");
  if (kept.value_or(0) < 0) keep.place.fail("this count cannot be negative");
  if (kept > held) keep.place.fail(fmt::format("only {} cards are held, so keep at most that many", held));
  std::vector<Part> parts(1);
  Int to_come = held;
  for (std::size_t kind = 0; kind < deck.kinds().size(); ++kind) {
    Int const copies = deck.kinds()[kind].held;
    if (copies == 0) continue;
    to_come -= copies;
    for (Part const& part : std::exchange(parts, {})) {
      Int const wanted = kept.value_or(0) - size_of(part);
      Int const most = kept ? std::min(wanted, copies) : copies;
      for (Int count = most; count >= std::max<Int>(wanted - to_come, 0); --count) {
        job.make_room(static_cast<double>(parts.size() + 1));
        cost::allocate(1 + part.size());
        parts.push_back(part);
        if (count > 0) parts.back()[kind] = count;
      }
    }
  }
  std::ranges::stable_sort(parts, std::greater{}, size_of);
  return parts;
}

std::string name_of(Part const& part, DeckState const& deck) {
  std::vector<std::string> names;
  for (auto const& [kind, count] : part) {
    names.push_back(fmt::format("{}{}", count == 1 ? "" : fmt::format("{} ", count), deck.short_name(kind)));
  }
  return names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, deck.standard() ? " " : ", "));
}

Rational const& number_in(Answer const& answer) {
  auto const* const chance = std::get_if<Chance>(&answer.value);
  return chance != nullptr ? chance->value : std::get<Rational>(answer.value);
}

Answer with_best_play(Script const& script, Situation const& situation) {
  BestPlay const best = script.moves[*script.choice].step->place.blame([&] { return best_play(script, situation); });
  Answer answer{"", best.value};
  if (script.shows == Script::Shows::Chance) answer.value = Chance{best.value};
  if (best.first) answer.decision = {{{"stop", best.first->stop}, {"draw", best.first->draw}}};
  return answer;
}

class Question {
 public:
  Question(Steps const& steps, Asked const& asked)
      : steps_{&steps},
        asked_{&asked},
        settings_{&asked.settings},
        deck_{&settings_->deck()},
        estimate_{asked.estimate},
        job_{&asked.job} {
    Settings const& settings = asked.settings;
    Step const& first = steps.list.front();
    if (Step const* const ranged = steps.ranged()) sizes_ = *ranged->size;
    if (first.verb == Verb::Keep) {
      parts_ =
          parts_to_try(*deck_, first, first.kept ? std::optional{settings.constant(*first.kept)} : std::nullopt, *job_);
    }
    script_ = script_of(steps, parts_.empty() ? *deck_ : deck_->keeping(parts_.front()), settings.lets());

    double const answers = (static_cast<double>(sizes_.most - sizes_.fewest) + 1) *
                           (static_cast<double>(deck_->range_steps()) + 1) *
                           std::max(static_cast<double>(parts_.size()), 1.0);
    job_->make_room(answers);
    if (estimate_ != nullptr) estimate_->answers = answers * asked.settings_in_all;
    if (estimate_ != nullptr && script_.choice) {
      script_.moves[*script_.choice].step->place.fail(
          "the best play cannot be told from random deals; leave out 'estimate'");
    }
    script_.for_each_part([&](Quantity const& part) {
      if (part.is(Pattern::Straight) || part.is(Pattern::LongestRun)) settings.require({"ace"}, first.place);
    });
    refuse_ambiguity(script_, settings);
  }

  /// At one count of the deck's range, for every count of a step's.
  void answer_each_size(Int along_deck) {
    Situation situation{deck_, settings_->ace().value_or(Ace::High), along_deck};
    auto const& range = deck_->range();
    Sweep outer{asked_->title(label(std::nullopt)), asked_->sweep.values};
    if (range) outer.values.push_back({range->name, range->fewest + along_deck});
    std::string const setting = outer.suffix();

    LinePlayer player{script_, situation};
    answer_asked_at(steps_->list.front().place, setting, [&] {
      for (Int extra = 0; extra <= sizes_.most - sizes_.fewest; ++extra) {
        situation.swept = sizes_.fewest + extra;
        Sweep sweep = outer;
        if (sizes_.is_range) sweep.values.push_back({std::string{name_of(steps_->ranged()->verb)}, situation.swept});
        if (!parts_.empty()) {
          answer_each_part(situation, sweep, asked_->label ? sweep.suffix() : setting);
          continue;
        }
        asked_->give([&] {
          Answer answer = odds(script_, situation, player);
          answer.label = asked_->label ? *asked_->label + sweep.suffix() : label(situation.swept) + setting;
          if (!sweep.values.empty()) answer.sweep = sweep;
          return answer;
        });
      }
    });
  }

 private:
  [[nodiscard]] std::string prefix() const { return estimate_ != nullptr ? estimate_->written : ""; }
  [[nodiscard]] std::string label(std::optional<Int> swept) const { return prefix() + steps_->label(swept); }

  Answer odds(Script const& script, Situation const& situation, LinePlayer& player) {
    if (script.choice) return with_best_play(script, situation);
    if (estimate_ != nullptr) return estimated_odds(script, situation, *estimate_);
    Answer answer;
    offering_estimate(steps_->list.front().place,
                      [&] { answer.value = exact_odds(script, meeting_given(script, player.play(situation.swept))); });
    return answer;
  }

  void answer_each_part(Situation situation, Sweep const& sweep, std::string const& setting) {
    std::vector<Answer> answers;
    std::string const later = steps_->label(situation.swept, 1) + setting;
    for (Part const& part : parts_) {
      cost::allocate(10 * deck_->kinds().size());
      DeckState const deck = deck_->keeping(part);
      situation.deck = &deck;
      Script const script = script_of(*steps_, deck, settings_->lets());
      LinePlayer player{script, situation};
      answers.push_back(odds(script, situation, player));
      std::string const kept = "keep " + name_of(part, deck);
      answers.back().option = Alternative{sweep, kept};
      answers.back().label = asked_->label ? fmt::format("{}{}: {}", *asked_->label, setting, kept)
                                           : fmt::format("{}{}{}", prefix(), kept, later);
    }
    std::ranges::stable_sort(answers, std::greater{}, number_in);
    auto const worth = [](Answer const& answer) { return Approximation{number_in(answer), answer.within}; };
    answers.front().chosen = sure_greatest(answers | views::transform(worth) | to_vector).has_value();
    for (Answer const& answer : answers) asked_->give([&] { return answer; });
  }

  Steps const* steps_;
  Asked const* asked_;
  Settings const* settings_;
  DeckState const* deck_;
  Estimate* estimate_;
  Job* job_;
  Step::Size sizes_{};
  std::vector<Part> parts_;
  Script script_;
};

}  // namespace

void answer_steps(Scanner& scanner, Asked const& asked) {
  Steps const steps = parse_steps(scanner);
  Place const place = steps.list.front().place;
  asked.settings.require({"deck", "hold", "seen", "wild"}, place);
  std::optional<Question> question;
  answer_asked_at(place, asked.sweep.suffix(), [&] { question.emplace(steps, asked); });
  for (Int along = 0; along <= asked.settings.deck().range_steps(); ++along) question->answer_each_size(along);
}

}  // namespace cards
