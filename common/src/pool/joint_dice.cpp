// Every way to look at dice, as a formula in how many of them show each face.
#include "formula.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

std::vector<JointDice::Face> JointDice::in_order_from(End end) const {
  return end == End::Top ? faces_ : std::vector<Face>{faces_.rbegin(), faces_.rend()};
}

/// The dice are counted off from the end at which the fold starts, if the size says where the other end is. Keeping the
/// three lowest of eight is then dropping the five highest.
JointDice JointDice::kept(End end, Chosen chosen, JointNumber count) const {
  if (count.bounds().low < 0) throw std::domain_error{"cannot keep or drop a negative count of dice"};
  bool const is_single = chosen == Chosen::Stay && count.is(1);
  std::optional<JointNumber> size;
  if (size_) size = chosen == Chosen::Stay ? min_of(*size_, count) : max_of(*size_ - count, 0);
  if (end != start_ && size_) {
    end = start_;
    chosen = chosen == Chosen::Stay ? Chosen::Go : Chosen::Stay;
    count = max_of(*size_ - count, 0);
  }
  std::vector<Face> faces = in_order_from(end);
  std::vector<JointNumber> wanted{count};
  for (auto& [face, shown] : faces) {
    JointNumber const still_wanted = max_of(count - shown, 0);
    shown = chosen == Chosen::Stay ? min_of(shown, count) : max_of(shown - count, 0);
    count = wanted.emplace_back(still_wanted);
  }
  if (end == End::Bottom) std::ranges::reverse(faces);
  JointDice dice{std::move(faces), size, start_};
  dice.is_single_ = is_single;
  if (chosen == Chosen::Stay && end == start_) dice.wanted_ = std::move(wanted);
  return dice;
}

JointDice JointDice::with(Keep keep) const {
  return kept(keep.highest ? End::Top : End::Bottom, keep.drop ? Chosen::Go : Chosen::Stay, keep.count);
}

JointDice JointDice::transform(std::function<Int(Int)> const& change) const {
  std::map<Int, JointNumber, std::greater<>> counts;
  for (auto const& [face, count] : faces_) {
    JointNumber& so_far = counts.try_emplace(change(face), 0).first->second;
    so_far = so_far + count;
  }
  std::vector<Face> faces;
  faces.reserve(counts.size());
  for (auto const& [face, count] : counts) faces.push_back({face, count});
  return {std::move(faces), size_, start_};
}

JointDice JointDice::filter(std::function<JointNumber(Int)> const& condition) const {
  std::vector<Face> faces;
  for (auto const& [face, count] : faces_) {
    if (JointNumber const passing = select(condition(face), count, 0); !passing.is(0)) faces.push_back({face, passing});
  }
  return {std::move(faces), std::nullopt, start_};
}

void for_each_face(std::span<JointDice const> pools,
                   std::function<void(Int, std::span<JointNumber const>)> const& visit) {
  std::map<Int, std::vector<JointNumber>, std::greater<>> counts;
  for (std::size_t pool = 0; pool < pools.size(); ++pool) {
    for (auto const& [face, count] : pools[pool].faces()) {
      counts.try_emplace(face, pools.size(), 0).first->second[pool] = count;
    }
  }
  for (auto const& [face, of_each] : counts) visit(face, of_each);
}

JointDice join(JointDice const& a, JointDice const& b) {
  std::vector<JointDice::Face> faces;
  for_each_face(std::array{a, b}, [&](Int face, auto counts) { faces.push_back({face, counts[0] + counts[1]}); });
  return {std::move(faces), a.size_ && b.size_ ? std::optional{*a.size_ + *b.size_} : std::nullopt, a.start_};
}

JointDice without(JointDice const& a, JointDice const& b) {
  std::vector<JointDice::Face> faces;
  for_each_face(std::array{a, b}, [&](Int face, auto counts) {
    if (!counts[0].is(0)) faces.push_back({face, max_of(counts[0] - counts[1], 0)});
  });
  return {std::move(faces), std::nullopt, a.start_};
}

/// Kept dice are summed by parts: each that is still wanted is taken to be worth as much as the present face, and is
/// put right at the next. The sum so far is then the most that it can still come to, so a threshold out of reach shows
/// at once.
JointNumber score(JointDice const& dice, std::function<JointNumber(Int)> const& worth) {
  std::vector<JointDice::Face> const faces = dice.in_order_from(dice.start_);
  auto const worths =
      faces | ranges::views::transform([&](auto const& shown) { return worth(shown.face); }) | ranges::to_vector;
  auto const is_sound = [](JointNumber each) { return each.constant() != nullptr && *each.constant() != failed; };
  JointNumber total = 0;
  if (!dice.wanted_.empty() && std::ranges::all_of(worths, is_sound)) {
    for (std::size_t at = 0; at <= faces.size(); ++at) {
      total = total + dice.wanted_[at] * ((at < faces.size() ? worths[at] : 0) - (at > 0 ? worths[at - 1] : 0));
    }
    return total;
  }
  for (std::size_t at = 0; at < faces.size(); ++at) total = total + repeated(worths[at], faces[at].count);
  return total;
}

/// Whether a single die reaches a number is known as soon as the fold has passed that face. So dice that are held
/// against it need not be remembered until it has been found. No die at all counts as 0.
JointNumber sum(JointDice const& dice) {
  JointNumber const total = score(dice, [](Int face) { return face; });
  if (!dice.is_single_) return total;
  Formula::set_threshold(total, [dice](Int bar) {
    JointNumber const reaching =
        dice.start_ == JointDice::End::Top ? count(dice, at_least(bar)) : size(dice) - count(dice, !at_least(bar));
    return min_of(max_of(bar > 0 ? reaching : reaching + 1 - size(dice), 0), 1);  // for the bounds of a condition
  });
  return total;
}

JointNumber count(JointDice const& dice, NumberSet const& faces) {
  return score(dice, [&](Int face) { return Int{faces(face)}; });
}

JointNumber size(JointDice const& dice) { return dice.size_ ? *dice.size_ : count(dice, Condition{}); }

JointNumber largest_set(JointDice const& dice) {
  JointNumber most = 0;
  for (auto const& [face, count] : dice.faces()) most = max_of(most, count);
  return most;
}

JointNumber longest_run(JointDice const& dice) {
  JointNumber most = 0;
  JointNumber run = 0;
  std::optional<Int> last;
  for (auto const& [face, count] : dice.in_order_from(dice.start_)) {
    bool const follows = last && std::max(face, *last) - 1 == std::min(face, *last);
    run = select(count > 0, follows ? run + 1 : 1, 0);
    most = max_of(most, run);
    last = face;
  }
  return most;
}

/// The lead is how many dice of `a` still wait for a partner or, if it is negative, how many of `b` do.
JointDuel duel(JointDice const& a, JointDice const& b) {
  JointDuel score{0, 0, 0};
  JointNumber lead = 0;
  for_each_face(std::array{a, b}, [&](Int /*face*/, std::span<JointNumber const> counts) {
    JointNumber const won = min_of(max_of(lead, 0), counts[1]);
    JointNumber const lost = min_of(max_of(0 - lead, 0), counts[0]);
    score.won = score.won + won;
    score.lost = score.lost + lost;
    lead = lead + counts[0] - counts[1];
  });
  score.tied = min_of(size(a), size(b)) - score.won - score.lost;
  return score;
}

JointDice JointRoll::operator()(Pool const& pool) {
  check_stack();
  if (auto const* const kept = as<Kept>(pool)) return (*this)(kept->pool).with(kept->keep);
  if (auto const* const difference = as<Without>(pool)) {
    JointDice const a = (*this)(difference->a);
    return without(a, (*this)(difference->b));
  }
  // Dice that were kept or cancelled must be told apart from the others, which are one source together.
  std::vector<Pool> apart;
  std::vector<Pool> together;
  for (std::vector parts{pool}; !parts.empty();) {
    Pool const part = parts.back();
    parts.pop_back();
    if (auto const* const joined = as<Joined>(part)) {
      parts.insert(parts.end(), joined->parts.rbegin(), joined->parts.rend());
    } else {
      (as<Kept>(part) != nullptr || as<Without>(part) != nullptr ? apart : together).push_back(part);
    }
  }
  Formula::Source const& source = formula_->add_source(dice_groups_of(Pool::join(std::move(together))));
  JointDice dice{
      {}, formula_->number_of(source.size), formula_->is_from_top() ? JointDice::End::Top : JointDice::End::Bottom};
  for (auto const& [face, count] : source.counts) dice.faces_.push_back({face, formula_->number_of(count)});
  for (Pool const& part : apart) dice = join(dice, (*this)(part));
  return dice;
}

/// The count may not be known until the last face. So it is guessed beforehand, with each guess as likely as any other,
/// and only the rolls in which the guess was right are kept.
JointDice JointRoll::operator()(JointNumber count, DieRoll const& die) {
  auto const [fewest, most, outside] = count.bounds();
  if (most < 0) throw std::domain_error{"a pool cannot have a negative count of dice"};
  JointDice dice = (*this)(Pool::mix(die_between(std::max<Int>(fewest, 0), most).transform([&](Int guess) {
    return Pool{guess, die};
  })));
  are_guesses_right_ = are_guesses_right_ && select(count < 0, JointNumber{1} / 0, size(dice) == count);
  return dice;
}

JointNumber JointRoll::operator()(DieRoll const& total) { return formula_->add_total(total); }

}  // namespace tabletop
