#include "resolve.hpp"

#include <set>
#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "annotations.hpp"
#include "traits.hpp"

namespace dice {

using namespace tabletop;

namespace {

class Linker {
 public:
  Linker(Question& question, Names& names) : question_{&question}, names_{&names}, used_(1) {
    visit(question.body, 0, false);
    for (Loop& loop : question.loops) visit(loop.values, 0, false);
    for (std::size_t user = 1; user < used_.size(); ++user) visit(used_[user].meaning->definition->body, user, false);
  }

  /// A definition does not recur once all those that it uses are known not to.
  void mark_recurring() {
    std::vector<std::size_t> ended;
    for (std::size_t at = 1; at < used_.size(); ++at) {
      used_[at].meaning->definition->recurs = true;
      if (used_[at].open_uses == 0) ended.push_back(at);
    }
    while (!ended.empty()) {
      Used const& used = used_[ended.back()];
      ended.pop_back();
      used.meaning->definition->recurs = false;
      for (std::size_t const user : used.users) {
        if (--used_[user].open_uses == 0 && user > 0) ended.push_back(user);
      }
    }
  }

  void annotate(Question& question) {
    annotate_question(question.body, question.loops);
    for (Definition* const definition : used()) definition->plays = false;
    for (std::size_t at = 1; at < used_.size(); ++at) {
      std::set<Definition*, std::less<>> const back =
          used_[at].chooses ? users_of(at) : std::set<Definition*, std::less<>>{};
      if (back.contains(&*used_[at].meaning->definition)) {
        for (Definition* const user : back) user->plays = true;
      }
      annotate_definition(*used_[at].meaning->definition,
                          [&](Definition const& other) { return back.contains(&other); });
    }
  }

  [[nodiscard]] std::vector<Definition*> used() const {
    std::vector<Definition*> definitions;
    for (Used const& each : std::span{used_}.subspan(1)) definitions.push_back(&*each.meaning->definition);
    return definitions;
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
      std::vector<std::string> known;
      known.reserve(outcomes.size());
      for (Int const code : outcomes) known.push_back(written[static_cast<std::size_t>(code)]);
      mention.expr->place.fail("no roll here has this outcome: " +
                               unknown_name(mention.expr->name, known, "is it misspelt?"));
    }
    return written;
  }

 private:
  /// The first of these stands for the question itself.
  struct Used {
    Meaning* meaning = nullptr;
    std::vector<std::size_t> users;
    std::size_t open_uses = 0;
    bool chooses = false;
  };

  struct Mention {
    Int order;  // of its statement
    Expr* expr;
    bool compared;
  };

  /// The definitions that lead to this one, directly or not.
  [[nodiscard]] std::set<Definition*, std::less<>> users_of(std::size_t used) const {
    std::set<Definition*, std::less<>> found;
    for (std::vector<std::size_t> waiting{used}; !waiting.empty();) {
      Used const& next = used_[waiting.back()];
      waiting.pop_back();
      for (std::size_t const user : next.users) {
        if (user > 0 && found.insert(&*used_[user].meaning->definition).second) waiting.push_back(user);
      }
    }
    return found;
  }

  void visit(Expr& expr, std::size_t user, bool compared) {
    expr.definition = nullptr;
    if (expr.form == Form::Quoted) {
      mentions_.push_back({user == 0 ? std::numeric_limits<Int>::max() : used_[user].meaning->order, &expr, compared});
    } else if (expr.form == Form::Global) {
      if (std::ranges::count(question_->loops, expr.name, &Loop::name) == 0) use(expr, user);
    } else if (expr.form == Form::Call || (expr.form == Form::Builtin && !expr.builtin->reserved)) {
      expr.builtin = is_hidden(expr.name) ? nullptr : find_builtin(expr.name);
      expr.form = expr.builtin != nullptr ? Form::Builtin : Form::Call;
      if (expr.form == Form::Call) use(expr, user);
      used_[user].chooses |= expr.is(Role::Chooses);
    }
    for (Expr& arg : expr.args) {
      bool const in_set = (expr.form == Form::In || expr.form == Form::Table) && arg.form == Form::List;
      bool const passed_on = compared && (expr.form == Form::Tuple || expr.form == Form::List);
      visit(arg, user, expr.form == Form::Compare || in_set || passed_on);
    }
  }

  /// A line that failed may have been meant as a function.
  [[nodiscard]] bool is_hidden(std::string const& name) const {
    auto const found = names_->find(name);
    return found != names_->end() && (!found->second.definition || found->second.definition->parameters);
  }

  void use(Expr& name, std::size_t user) {
    auto const found = names_->find(name.name);
    if (found == names_->end() || !found->second.definition) return;  // an error, if it is ever reached
    auto const& parameters = found->second.definition->parameters;
    bool const suits = name.form == Form::Call ? parameters && parameters->size() == name.args.size() : !parameters;
    if (suits) name.definition = &*found->second.definition;
    auto const [entry, is_new] = places_.try_emplace(&found->second, used_.size());
    if (is_new) used_.emplace_back().meaning = &found->second;
    used_[entry->second].users.push_back(user);
    ++used_[user].open_uses;
  }

  Question const* question_;
  Names* names_;
  std::vector<Used> used_;
  std::map<Meaning const*, std::size_t> places_;  // in `used_`
  std::vector<Mention> mentions_;
};

Lookup lookup_in(Names const& names, std::span<Loop const> sweep) {
  return [&names, sweep](Expr const& name) -> Definition const* {
    auto const found = names.find(name.name);
    bool const is_swept = name.form == Form::Global && std::ranges::count(sweep, name.name, &Loop::name) > 0;
    return is_swept || found == names.end() || !found->second.definition ? nullptr : &*found->second.definition;
  };
}

}  // namespace

void resolve(Definition& definition) {
  definition.body.place.blame([&] {
    Expr nothing{0, definition.body.place};
    Definition* const itself = &definition;
    find_traits(nothing, {}, {&itself, 1});
    refuse_doubts(
        definition, [](Expr const&) { return nullptr; }, [](std::string_view) {});
  });
}

std::vector<std::string> resolve(Question& question, Names& names, Note const& note) {
  return question.body.place.blame([&] {
    Linker linker{question, names};
    linker.mark_recurring();
    std::vector<Definition*> const used = linker.used();
    find_traits(question.body, question.loops, used);
    Lookup const lookup = lookup_in(names, question.loops);
    for (Definition const* const definition : used) refuse_doubts(*definition, lookup, note);
    refuse_doubts(question, lookup, note);
    linker.annotate(question);
    question.is_figure = is_figure(question.body, lookup);
    return linker.number_names();
  });
}

}  // namespace dice
