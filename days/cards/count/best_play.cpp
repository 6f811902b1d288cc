#include "best_play.hpp"

#include "line.hpp"

namespace cards {

using namespace tabletop;

namespace {

class Induction {
 public:
  Induction(Script const& script, Situation const& situation)
      : line_{script, situation}, choice_{*script.choice}, worths_(line_.played() + 1) {}

  BestPlay play() {
    Int position = line_.start();
    BestPlay best{worth(0, position), std::nullopt};
    for (std::size_t move = 0; move < choice_; ++move) {
      if (line_.script().moves[move].take() != nullptr) return best;
      position = line_.after(move, position).min();
    }
    Position const first = line_.position(choice_, position);
    if (may_draw(first)) best.first = {worth_of_drawing(first), worth_of_stopping(first)};
    return best;
  }

 private:
  /// Of a position before that move, with the best play from there on.
  Rational const& worth(std::size_t move, Int number) {
    auto& known = worths_[move];
    auto const place = static_cast<std::size_t>(number);
    if (place >= known.size()) known.resize(place + 1);
    if (known[place]) return *known[place];
    cost::descend();
    return known[place].emplace(work_out(move, number));
  }

  Rational work_out(std::size_t move, Int number) {
    if (move == line_.played()) {
      return mean(line_.finish(number).transform([](Values const& values) { return values.front(); }));
    }
    if (move != choice_) return mean_worth(move + 1, line_.after(move, number));
    Position const position = line_.position(move, number);
    if (!may_draw(position)) return worth_of_stopping(position);
    return std::max(worth_of_stopping(position), worth_of_drawing(position));
  }

  /// The sum has one denominator, so that it is brought to lowest terms only once.
  Rational mean_worth(std::size_t move, Dist<Int> const& positions) {
    BigInt sum;
    BigInt common = 1;
    for (auto const& [number, weight] : positions) {
      Rational const& own = worth(move, number);
      cost::visit(4 + mpz_size(common.get_mpz_t()) * mpz_size(own.denominator().get_mpz_t()) / 4);
      if (common % own.denominator() != 0) {
        BigInt const missing = own.denominator() / gcd(common, own.denominator());
        sum *= missing;
        common *= missing;
      }
      sum += weight * own.numerator() * (common / own.denominator());
    }
    return {sum, common * positions.total()};
  }

  bool may_draw(Position const& position) {
    return line_.player(choice_).needs(position).front() == 0 && cards_in(position, area::deck) > 0;
  }

  Rational worth_of_drawing(Position const& position) {
    return mean_worth(choice_, line_.player(choice_).take(position, 1, line_.positions_before(choice_)));
  }

  Rational worth_of_stopping(Position const& position) {
    Destination& next = line_.positions_before(choice_ + 1);
    next.start_from(position);
    return worth(choice_ + 1, next.number_of({}));
  }

  Line line_;
  std::size_t choice_;
  std::vector<std::deque<std::optional<Rational>>> worths_;  // by move, and then by position
};

}  // namespace

BestPlay best_play(Script const& script, Situation const& situation) { return Induction{script, situation}.play(); }

}  // namespace cards
