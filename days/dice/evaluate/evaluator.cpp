#include "evaluator.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "dice/syntax/foreign.hpp"

namespace dice {

using namespace tabletop;

Value Evaluator::evaluate(Expr const& expr, Want want) {
  return expr.place.blame([&] {
    cost::descend();
    if (!expr.reusable) return dispatch(expr, want).as(want);
    return remembered({&expr, want, {}}, [&] { return dispatch(expr, want).as(want); });
  });
}

Value Evaluator::dispatch(Expr const& expr, Want want) {
  switch (expr.form) {
    case Form::Number: return expr.number;
    case Form::Local: return locals_[static_cast<std::size_t>(expr.slot)];
    case Form::Global: return global(expr, want);
    case Form::Call: return call(expr, want);
    case Form::Let: return binding(expr, want);
    case Form::If: return conditional(expr, want);
    case Form::Prefix: return prefix(expr);
    case Form::Sum: return sum(expr);
    case Form::Product: return product(expr);
    case Form::Logic: return logic(expr);
    case Form::Compare: return compare(expr);
    case Form::In: return membership(expr);
    case Form::Dice: return dice(expr.args[0], expr.args[1], want);
    case Form::Sides:
    case Form::ZeroSides: return sides(expr);
    case Form::Faces: return faces(expr);
    case Form::Members: return members(expr);
    case Form::Join: return join(expr);
    case Form::Modified: return modified(expr);
    case Form::Builtin:
      if (expr.is(Role::MakesDice)) return dice(expr.args[0], expr.args[1], want);
      return expr.is(Role::OnTotals) ? function_of_totals(expr) : function_of_pool(expr);
    default: throw std::logic_error{"this node is only a part of another"};
  }
}

template <class F>
Value Evaluator::remembered(Key key, F work_out) {
  cost::recall(memory_.size());
  if (auto const found = memory_.find(key); found != memory_.end()) {
    auto const& [value, only_for] = found->second;
    if (only_for == swept_) ++swept_reads_;
    if (only_for == swept_ || only_for == nullptr) return value;
  }
  Int const reads_before = swept_reads_;
  Value value = work_out();

  // Forgetting costs only time, whereas a deep recursion's results could fill all the memory allowed.
  if (memory_bytes_ > limits::memory_bytes / 4) {
    memory_.clear();
    memory_bytes_ = 0;
  }
  memory_bytes_ += cost::bytes_of(std::get<Values>(key), value);
  memory_.insert_or_assign(std::move(key), Memory{value, swept_reads_ == reads_before ? nullptr : swept_});
  return value;
}

Value Evaluator::condition(Expr const& expr) {
  Value value = evaluate(expr);
  Condition const truth = between(0, 1);
  if (value.fixed() != nullptr ? !truth(*value.fixed()) : !truth(value.total().min()) || !truth(value.total().max())) {
    expr.place.fail(
        "this needs a condition, which is always 0 or 1; compare it with something, with spaces, as in d6! >= 4");
  }
  return value;
}

Int Evaluator::fixed(Expr const& expr, std::string_view role) {
  Value const value = evaluate(expr);
  if (value.fixed() != nullptr) return *value.fixed();
  expr.place.fail(fmt::format(
      "{} cannot be random; roll it first, as in n <- d4; d(n). For several rolls of one recipe, use pool(n, x)",
      role));
}

std::vector<std::pair<Int, Int>> Evaluator::ranges(Expr const& faces, std::string_view role) {
  std::vector<std::pair<Int, Int>> found;
  for (auto const& item : faces.args) {
    Int const low = fixed(item.form == Form::Range ? item.args[0] : item, role);
    Int const high = item.form == Form::Range ? fixed(item.args[1], role) : low;
    if (low > high) item.place.fail(fmt::format("the range {}..{} is empty; put the lower end first", low, high));
    found.emplace_back(low, high);
  }
  return found;
}

void Evaluator::refuse_unknown(Expr const& expr) const {
  std::string const& name = expr.name;
  std::vector<std::string> known = builtin_names();
  if (std::ranges::count(known, name) > 0) {
    expr.place.fail(fmt::format("{} is a function; write {}(...)", quote(name), name));
  }
  if (context_->labels->contains(name)) {
    expr.place.fail(fmt::format("{} is only a label; to name a roll, write {} = ... with no colon", quote(name), name));
  }
  if (auto const advice = advice_on_name(name); !advice.empty()) {
    expr.place.fail(fmt::format("unknown name {}; {}", quote(name), advice));
  }
  for (auto const& [other, meaning] : *context_->names) known.push_back(other);
  for (auto const& [other, value] : *swept_) known.push_back(other);
  known.insert(known.end(), local_names_.begin(), local_names_.end());
  std::ranges::reverse(known);  // of equally near names, the innermost
  expr.place.fail(unknown_name(name, known, "define it on an earlier line, as in bonus = d4"));
}

Definition const& Evaluator::definition_for(Expr const& expr) {
  cost::visit(2);
  cost::scan(expr.name.size());
  std::string const& name = expr.name;
  auto const found = context_->names->find(name);
  if (found == context_->names->end()) refuse_unknown(expr);

  auto const& [text, definition, bytes] = found->second;
  if (!definition) {
    expr.place.fail(
        fmt::format("{} depends on line {}, which failed; mend that first", quote(name), text->line_at(0).number));
  }
  if (!definition->parameters) {
    if (expr.form == Form::Call) {
      expr.place.fail(fmt::format("{} is a recipe, not a function; write it without brackets", quote(name)));
    }
  } else if (expr.form != Form::Call || expr.args.size() != definition->parameters->size()) {
    std::vector<std::string> list;
    for (auto const& parameter : *definition->parameters) list.push_back(parameter.name);
    expr.place.fail(fmt::format("{} is a function; call it as {}({})", quote(name), name, fmt::join(list, ", ")));
  }
  return *definition;
}

Value Evaluator::global(Expr const& expr, Want want) {
  cost::scan(swept_->size());
  if (auto const swept = std::ranges::find(*swept_, expr.name, &Swept::value_type::first); swept != swept_->end()) {
    ++swept_reads_;
    return swept->second;
  }
  Definition const& recipe = definition_for(expr);
  if (!open_recipes_.insert(&recipe).second) {
    expr.place.fail(
        fmt::format("the recipe {} uses itself; give the new one another name, or write a function", quote(expr.name)));
  }
  Value value = apply(recipe, {}, 0, want);
  open_recipes_.erase(&recipe);
  if (expr.rolled_twice && value.fixed() == nullptr) {
    context_->note_on(notes::rolled_twice, fmt::format(notes::rolled_twice, expr.name));
  }
  return value;
}

Value Evaluator::call(Expr const& expr, Want want) {
  Definition const& function = definition_for(expr);
  Values arguments;
  for (auto const& argument : expr.args) {
    arguments.push_back(evaluate(argument, analysis_.usage(function.body, std::ssize(arguments), want).want));
  }
  return apply(function, arguments, 0, want);
}

/// Rolls the arguments from the given one on, and then evaluates the body.
Value Evaluator::apply(Definition const& function, Values const& arguments, std::size_t rolled, Want want) {
  auto const must_roll = [&](std::size_t i) {
    return arguments[i].fixed() == nullptr && function.parameters && !(*function.parameters)[i].recipe &&
           analysis_.usage(function.body, static_cast<Int>(i), want).must_roll;
  };
  cost::call(arguments.size());
  return remembered({&function.body, want, arguments}, [&] {
    while (rolled < arguments.size() && !must_roll(rolled)) ++rolled;
    if (rolled == arguments.size()) return enter(function, arguments, want);
    Values next = arguments;
    return roll_once(arguments[rolled], want, [&](Value const& result) {
      next[rolled] = result;
      return apply(function, next, rolled + 1, want);
    });
  });
}

// A failure ends the whole answer, so nothing here is put back on the way out.
Value Evaluator::enter(Definition const& function, Values const& arguments, Want want) {
  if (calls_++ > limits::recursion) {
    throw LimitError{fmt::format("this is past the recursion limit of {} calls; give the function a case that ends it",
                                 limits::recursion)};
  }
  Values outer = std::exchange(locals_, arguments);
  auto outer_names = std::exchange(local_names_, {});
  if (function.parameters) {
    for (auto const& parameter : *function.parameters) local_names_.push_back(parameter.name);
  }
  Value result = evaluate(function.body, want);
  locals_ = std::move(outer);
  local_names_ = std::move(outer_names);
  --calls_;
  return result;
}

Value Evaluator::binding(Expr const& expr, Want want) {
  auto const body_with = [&](Value const& value) {
    locals_.push_back(value);
    local_names_.push_back(expr.name);
    Value result = evaluate(expr.args[1], want);
    locals_.pop_back();
    local_names_.pop_back();
    return result;
  };
  Usage const usage = analysis_.usage(expr.args[1], expr.slot, want);
  Value const value = evaluate(expr.args[0], usage.want);
  return usage.must_roll && value.fixed() == nullptr ? roll_once(value, want, body_with) : body_with(value);
}

template <class F>
Value Evaluator::roll_once(Value const& value, Want want, F then) {
  auto const cases = std::make_unique<Cases>(want);  // off the stack, which recursion needs
  if (value.pool() == nullptr) {
    DieRoll const total = value.total();
    for (auto const& [outcome, weight] : total) {
      cases->add(then(value.caveat() == Value::Caveat::None ? outcome : Value{DieRoll{outcome}, value.caveat()}),
                 weight, total.total());
    }
    return cases->finish();
  }
  Roll roll{*value.pool()};
  do {
    Value result = then(Value{roll.dice(), value.caveat()});
    if (result.pool() != nullptr) result = {roll.lasting(*result.pool()), result.caveat()};
    cases->add(result, roll.weight(), roll.total());
  } while (roll.next());
  return cases->finish();
}

Value Evaluator::conditional(Expr const& expr, Want want) {
  std::unique_ptr<Cases> cases;
  BigInt reached;  // over `total`, the chance that no condition so far has held
  BigInt total;

  std::size_t at = 0;
  for (; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at]);
    if (holds.fixed() != nullptr) {
      if (*holds.fixed() == 0) continue;
      ++at;
      break;
    }
    if (!cases) {
      cases = std::make_unique<Cases>(want);
      reached = total = 1;
    }
    DieRoll const coin = holds.total();
    BigInt const& no = coin.begin()[0].weight;
    BigInt const& yes = coin.begin()[1].weight;
    total = cost::product(total, coin.total());
    cases->add(evaluate(expr.args[at + 1], want), cost::product(reached, yes), total);
    reached = cost::product(reached, no);
  }
  Value last = evaluate(expr.args[at], want);
  if (!cases) return last;
  cases->add(last, reached, total);
  return cases->finish();
}

}  // namespace dice
