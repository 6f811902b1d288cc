// A term for each face, given how many dice show it: the pairs in a roll are the sum of count / 2 over its faces.

#include "face_ways.hpp"
#include "pool_kernels.hpp"
#include "pool_node.hpp"
#include "query.hpp"

#include <tabletop/cost.hpp>

namespace tabletop {

using namespace detail;

namespace {

constexpr Int before_any(Gather how) {
  if (how == Gather::Sum) return 0;
  return how == Gather::Max ? std::numeric_limits<Int>::min() : std::numeric_limits<Int>::max();
}

constexpr Int gathered(Gather how, Int a, Int b) {
  if (how == Gather::Sum) return checked_add(a, b);
  return how == Gather::Max ? std::max(a, b) : std::min(a, b);
}

DieRoll gathered_rolls(Gather how, DieRoll const& a, DieRoll const& b) {
  if (a.is_certain() && b.is_certain()) return DieRoll{gathered(how, a.min(), b.min())};
  if (how == Gather::Sum) return a + b;
  return how == Gather::Max ? max_dice(a, b) : min_dice(a, b);
}

/// The terms, each worked out once. That of a face which is listed twice is two rolls.
class FaceTerms {
 public:
  FaceTerms(Gather how, std::span<Int const> faces, FaceTerm const& term) : how_{how}, term_{&term} {
    for (Int const face : faces) {
      cost::recall(repeats_.size());
      ++repeats_[face];
    }
  }

  [[nodiscard]] Gather how() const { return how_; }
  [[nodiscard]] std::map<Int, Int> const& faces() const { return repeats_; }

  DieRoll const& at(Int face, std::span<Int const> counts) {
    key_.assign(counts.begin(), counts.end());
    key_.push_back(face);
    charge(price::lookup(known_.size()));
    if (auto const found = known_.find(key_); found != known_.end()) return found->second;
    DieRoll const one = (*term_)(face, counts);
    DieRoll all = one;
    for (Int i = 1; i < repeats_.at(face); ++i) all = gathered_rolls(how_, all, one);
    return known_.emplace(key_, all).first->second;
  }

  /// Gathers in the terms of the faces that no die has. The others are given in rising order.
  DieRoll with_those_not_shown(DieRoll result, std::vector<Int> const& shown, std::span<Int const> no_dice) {
    for (auto const& [face, repeats] : repeats_) {
      if (!std::ranges::binary_search(shown, face)) result = gathered_rolls(how_, result, at(face, no_dice));
    }
    return result;
  }

 private:
  Gather how_;
  FaceTerm const* term_;
  std::map<Int, Int> repeats_;
  std::vector<Int> key_;
  std::map<std::vector<Int>, DieRoll> known_;
};

using Gathering = Tallied<Int>;

/// The last kind of a face that has a term. A random term splits a state, so every weight of the walk is multiplied by
/// a common multiple of the terms' totals.
void add_terms(MultiPoolPlan const& plan, std::size_t kind, Walk& walk, FaceTerms& terms,
               WalkStates<Gathering> const& reached, WalkStates<Gathering>& next) {
  std::map<Int, DieRoll const*> shown;
  auto const for_each_step = [&](auto visit) {
    for (std::size_t state = 0; state < reached.size(); ++state) {
      walk.for_each_count(state, [&](Int count) {
        cost::visit(2);
        MultiPoolPlan::Progress const progress = plan.advance(reached[state].progress, kind, count);
        auto& term = shown[progress.showing];
        if (term == nullptr) term = &terms.at(plan.faces().of_kind[kind], plan.counts(progress));
        visit(state, count, progress.passed, *term);
      });
    }
  };
  BigInt common = 1;
  for_each_step([](auto const&...) {});
  for (auto const& [showing, term] : shown) extend_multiple(common, term->total());
  for_each_step([&](std::size_t state, Int count, Int passed, DieRoll const& term) {
    for (auto const& [value, weight] : term) {
      std::size_t const to = next.number_of({gathered(terms.how(), reached[state].state, value), {passed}});
      walk.add(state, count, to, common == 1 ? common : times(weight, common / term.total()));
    }
  });
}

DieRoll gather_by_plan(MultiPoolPlan const& plan, FaceTerms& terms) {
  Faces const& faces = plan.faces();
  Walk walk{faces.plan};
  WalkStates<Gathering> reached;
  reached.number_of({before_any(terms.how()), {}});
  for (std::size_t kind = 0; kind < faces.of_kind.size(); ++kind) {
    walk.visit(kind);
    WalkStates<Gathering> next;
    bool const has_term = faces.ends_face(kind) && terms.faces().contains(faces.of_kind[kind]);
    if (has_term) add_terms(plan, kind, walk, terms, reached, next);
    for (std::size_t state = 0; state < reached.size() && !has_term; ++state) {
      walk.extend(state, [&](Int count) {
        MultiPoolPlan::Progress const progress = plan.advance(reached[state].progress, kind, count);
        return next.number_of({reached[state].state, {progress.passed, faces.ends_face(kind) ? 0 : progress.showing}});
      });
    }
    reached = std::move(next);
  }
  Builder<Gathering> ends;
  return terms.with_those_not_shown(ends_of(walk, reached, ends).transform(&Gathering::state), faces.of_kind,
                                    plan.counts({}));
}

/// The fast method for a sum over one or two pools of like dice.
std::optional<DieRoll> gather_like_dice(std::vector<Pool> const& pools, FaceTerms& terms) {
  auto const* const a = as<LikeDice>(pools.front());
  auto const* const b = as<LikeDice>(pools.back());
  if (terms.how() != Gather::Sum || pools.size() > 2 || a == nullptr || b == nullptr) return std::nullopt;
  auto const worth = [&](Int face, Int in_a, Int in_b) -> std::optional<Int> {
    if (!terms.faces().contains(face)) return 0;
    std::array const counts{in_a, in_b};
    DieRoll const& term = terms.at(face, std::span{counts}.first(pools.size()));
    return term.is_certain() ? std::optional{term.min()} : std::nullopt;
  };
  auto const sum = dense_face_sum(a->count, a->showing, pools.size() == 2 ? b->count : 0, b->showing, worth);
  if (!sum) return std::nullopt;
  std::vector<Int> const shown = faces_of_either(a->showing, b->showing);
  return terms.with_those_not_shown(*sum, {shown.rbegin(), shown.rend()}, std::vector<Int>(pools.size()));
}

}  // namespace

DieRoll gather_faces(Gather how, std::vector<Pool> const& pools, std::span<Int const> faces, FaceTerm const& term) {
  if (faces.empty()) throw std::domain_error{"there are no faces to go through"};
  Operation const operation;
  FaceTerms terms{how, faces, term};
  if (!std::ranges::all_of(pools, is_rolled)) {
    if (auto fast = gather_like_dice(pools, terms)) return *fast;
    Mixture<Int> result;
    for_each_plan(pools, false, [&](MultiPoolPlan const& plan, BigInt const& weight, BigInt const& total) {
      result.add(gather_by_plan(plan, terms), weight, total);
    });
    return result.finish();
  }

  DieRoll result{before_any(how)};
  std::vector<Int> counts(pools.size());
  for (auto const& [face, repeats] : terms.faces()) {
    for (std::size_t i = 0; i < pools.size(); ++i) counts[i] = count(pools[i], exactly(face)).min();
    result = gathered_rolls(how, result, terms.at(face, counts));
  }
  return result;
}

}  // namespace tabletop
