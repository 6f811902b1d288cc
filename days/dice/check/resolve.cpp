#include "resolve.hpp"

#include <set>
#include <tabletop/markov/components.hpp>
#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "passes.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// `(p)ro1`, unlike `(n)d6ro1`.
bool rerolls_named_dice(Expr const& expr) {
  if (expr.kind != NodeKind::Modified || expr.plain_dice() != nullptr) return false;
  auto const modifiers = std::span{expr.args}.subspan(1);
  return std::ranges::any_of(modifiers, rolls_again, &Expr::modifier);
}

class Linker {
 public:
  Linker(Question& question, Names& names) : question_{&question}, names_{&names}, used_(1) {
    visit(question.body, 0, false);
    for (Loop& loop : question.loops) visit(loop.values, 0, false);
    for (std::size_t user = 1; user < used_.size(); ++user) visit(used_[user].definition->body, user, false);
  }

  /// Definitions that lead to each other are one strongly connected component, and come after those that they use.
  void mark_cycles() {
    auto const uses_of = [&](std::size_t user) -> auto const& { return used_[user].uses; };
    for_each_component(used_.size(), uses_of, [&](std::span<std::size_t> members) {
      if (members.front() == 0) return;
      auto& cycle = cycles_.emplace_back();
      for (std::size_t const at : members) cycle.push_back(used_[at].definition);
      bool recurs = false;
      bool chooses = false;
      for (std::size_t const at : members) {
        chooses |= used_[at].chooses;
        for (std::size_t const other : uses_of(at)) {
          bool const is_inside = used_[other].cycle == 0;  // since those outside have been numbered
          recurs |= is_inside || used_[other].definition->recurs;
          chooses |= !is_inside && used_[other].definition->chooses;
        }
      }
      for (std::size_t const at : members) {
        used_[at].definition->recurs = recurs;
        used_[at].definition->chooses = chooses;
        used_[at].cycle = cycles_.size();
      }
    });
  }

  void annotate() {
    for (auto const& members : cycles_) {
      std::set<Definition const*> const cycle{members.begin(), members.end()};
      for (Definition* const definition : members) annotate_definition(*definition, cycle);
    }
    annotate_question(question_->body, question_->loops);
  }

  [[nodiscard]] std::vector<Definition*> used() const {
    return std::span{used_}.subspan(1) | views::transform(&Used::definition) | to_vector;
  }

  std::vector<std::string> number_names() {
    std::ranges::sort(mentions_, {}, [](Mention const& m) { return std::pair{m.order, m.expr->place.offset}; });
    std::map<std::string, Int> codes;
    std::vector<std::string> written;
    std::set<Int> outcomes;
    for (auto const& [order, expr, compared] : mentions_) {
      auto const [entry, is_new] = codes.try_emplace(normalised(expr->name), written.size());
      if (is_new) written.push_back(expr->name);
      expr->code = entry->second;
      if (!compared) outcomes.insert(expr->code);
    }
    for (Mention const& mention : mentions_) {
      if (outcomes.contains(mention.expr->code)) continue;
      auto const known =
          outcomes | views::transform([&](Int code) { return written[static_cast<std::size_t>(code)]; }) | to_vector;
      mention.expr->place.fail("no roll here has this outcome: " +
                               unknown_name(mention.expr->name, known, "is it misspelt?"));
    }
    return written;
  }

 private:
  /// The first of these stands for the question itself.
  struct Used {
    Definition* definition = nullptr;
    Int order = std::numeric_limits<Int>::max();  // of its statement
    std::vector<std::size_t> uses{};
    bool chooses = false;
    std::size_t cycle = 0;  // counted from 1
  };

  struct Mention {
    Int order;  // of its statement
    Expr* expr;
    bool compared;
  };

  void visit(Expr& expr, std::size_t user, bool compared) {
    expr.definition = nullptr;
    if (expr.kind == NodeKind::Quoted) {
      mentions_.push_back({used_[user].order, &expr, compared});
    } else if (expr.kind == NodeKind::Global) {
      if (std::ranges::count(question_->loops, expr.name, &Loop::name) == 0) use(expr, user);
    } else if (expr.kind == NodeKind::Call || expr.kind == NodeKind::Builtin) {
      bind_builtin(expr, *names_);
      if (expr.kind == NodeKind::Call) use(expr, user);
      used_[user].chooses |= expr.is(Takes::Options);
    }
    question_->rerolls_named_dice |= rerolls_named_dice(expr);
    for (Expr& arg : expr.args) {
      bool const in_set = (expr.kind == NodeKind::In || expr.kind == NodeKind::Table) && arg.kind == NodeKind::List;
      bool const is_sought = expr.kind == NodeKind::Contains && &arg == expr.args.data();
      bool const passed_on = compared && (expr.kind == NodeKind::Tuple || expr.kind == NodeKind::List);
      visit(arg, user, expr.kind == NodeKind::Compare || in_set || is_sought || passed_on);
    }
  }

  void use(Expr& name, std::size_t user) {
    auto const found = names_->find(name.name);
    if (found == names_->end() || !found->second.definition) return;  // an error, if it is ever reached
    auto const& parameters = found->second.definition->parameters;
    bool const suits = name.kind == NodeKind::Call ? parameters && parameters->size() == name.args.size() : !parameters;
    if (suits) name.definition = &*found->second.definition;
    auto const [entry, is_new] = places_.try_emplace(&found->second, used_.size());
    if (is_new) used_.push_back({&*found->second.definition, found->second.order});
    used_[user].uses.push_back(entry->second);
  }

  Question* question_;
  Names* names_;
  std::vector<Used> used_;
  std::map<Meaning const*, std::size_t> places_;  // in `used_`
  std::vector<std::vector<Definition*>> cycles_;
  std::vector<Mention> mentions_;
};

Lookup lookup_in(Names const& names, std::span<Loop const> sweep) {
  return [&names, sweep](Expr const& name) -> Definition const* {
    auto const found = names.find(name.name);
    bool const is_swept = name.kind == NodeKind::Global && std::ranges::count(sweep, name.name, &Loop::name) > 0;
    return is_swept || found == names.end() || !found->second.definition ? nullptr : &*found->second.definition;
  };
}

}  // namespace

void resolve(Definition& definition, Names const& names) {
  definition.body.place.blame([&] {
    check_letter_case(definition, names);
    bind_builtins_so_far(definition, names);
    Expr nothing{0, definition.body.place};
    Definition* const itself = &definition;
    find_traits(nothing, {}, {&itself, 1});
    refuse_ambiguity(
        definition, [](Expr const&) { return nullptr; }, [](std::string_view) {});
  });
}

std::vector<std::string> resolve(Question& question, Names& names, Note const& note) {
  return question.body.place.blame([&] {
    Linker linker{question, names};
    std::vector<Definition*> const used = linker.used();
    check_builtin_calls(question);
    for (Definition const* const definition : used) check_builtin_calls(*definition);
    linker.mark_cycles();
    find_traits(question.body, question.loops, used);
    linker.annotate();
    Lookup const lookup = lookup_in(names, question.loops);
    for (Definition const* const definition : used) {
      check_letter_case(*definition, names);
      refuse_ambiguity(*definition, lookup, note);
    }
    check_letter_case(question, names);
    refuse_ambiguity(question, lookup, note);
    question.is_figure = is_figure(question.body, lookup);
    return linker.number_names();
  });
}

}  // namespace dice
