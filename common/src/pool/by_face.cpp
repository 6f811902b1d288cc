// A term for each face, given how many dice show it: the pairs in a roll are the sum of count / 2 over its faces.

#include "face_ways.hpp"
#include "pool_kernels.hpp"
#include "pool_node.hpp"
#include "query.hpp"

#include <tabletop/cost.hpp>

namespace tabletop {

using namespace detail;

namespace {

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
void add_terms(MultiPoolPlan const& plan, std::size_t kind, Walker& walker, FaceTerms& terms,
               Frontier<Gathering> const& reached, Frontier<Gathering>& next) {
  std::map<Int, DieRoll const*> shown;
  auto const for_each_step = [&](auto visit) {
    for (auto const& [now, row] : reached) {
      auto const [fewest, most] = walker.counts(row);
      for (Int count = fewest; count <= most; ++count) {
        cost::visit(2);
        MultiPoolPlan::Progress const progress = plan.advance(now.progress, kind, count);
        auto& term = shown[progress.showing];
        if (term == nullptr) term = &terms.at(plan.faces().of_kind[kind], plan.counts(progress));
        visit(Gathering{now.state, {progress.passed}}, row, count, *term);
      }
    }
  };
  BigInt common = 1;
  for_each_step([](auto const&...) {});
  for (auto const& [showing, term] : shown) extend_multiple(common, term->total());
  for_each_step([&](Gathering const& now, Row const& row, Int count, DieRoll const& term) {
    for (auto const& [value, weight] : term) {
      Row scaled;
      if (common != 1) {
        BigInt const factor = times(weight, common / term.total());
        for (auto const& [key, ways] : row) scaled.emplace_back(key, times(ways, factor));
      }
      next.add({gathered(terms.how(), now.state, value), now.progress},
               [&, &from = common == 1 ? row : scaled](Row& to) { return walker.spread(from, count, to); });
    }
  });
}

DieRoll gather_by_plan(MultiPoolPlan const& plan, FaceTerms& terms) {
  Faces const& faces = plan.faces();
  Walker walker{faces.plan};
  Frontier<Gathering> reached{{before_any(terms.how()), {}}};
  for (std::size_t kind = 0; kind < faces.of_kind.size(); ++kind) {
    walker.visit(kind);
    Frontier<Gathering> next;
    if (faces.ends_face(kind) && terms.faces().contains(faces.of_kind[kind])) {
      add_terms(plan, kind, walker, terms, reached, next);
    } else {
      for (auto const& entry : reached) {
        next.extend(entry.first, entry.second, walker, [&](Int count) {
          MultiPoolPlan::Progress const progress = plan.advance(entry.first.progress, kind, count);
          return Gathering{entry.first.state, {progress.passed, faces.ends_face(kind) ? 0 : progress.showing}};
        });
      }
    }
    reached = std::move(next);
  }
  Builder<Int> ends;
  for (auto const& [end, row] : reached) ends.add(end.state, row.front().second);
  return terms.with_those_not_shown(ends.finish(), faces.of_kind, plan.counts({}));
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

/// One question to a Roll, in place of one for each face, each of which would split its cases further. That takes the
/// term for every count, so it is no use if a term is random, or fails for a count that may not even come up.
std::optional<PoolQuery> as_one_query(Pool const& pool, FaceTerms& terms) {
  constexpr double few_rolls = 2000;  // so few cases cost less than a table for each
  if (unordered_rolls(pool.most_dice(), terms.faces().size() + 1, few_rolls) <= few_rolls) return std::nullopt;

  PoolQuery table{.of = PoolQuery::Of::ByFace, .gather = terms.how()};
  try {
    for (auto const& [face, repeats] : terms.faces()) {
      for (Int count = 0; count <= pool.most_dice(); ++count) {
        DieRoll const& term = terms.at(face, {&count, 1});
        if (!term.is_certain()) return std::nullopt;
        table.by_face[face].push_back(term.min());
      }
    }
  } catch (std::runtime_error const&) {
    return std::nullopt;
  } catch (std::domain_error const&) {
    return std::nullopt;
  }
  return table;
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

  if (pools.size() == 1 && has_dice_of_case(pools.front())) {
    if (auto const table = as_one_query(pools.front(), terms)) return query_pool(pools.front(), *table);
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
