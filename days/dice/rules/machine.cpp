#include "machine.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

bool is_dice(Word word) { return has_tag(word, Tag::Dice); }

/// Where it fails, the general evaluator is asked, and says why.
[[gnu::always_inline]] inline std::optional<Int> try_apply(Int a, Op op, Int b) {
  try {
    return apply(a, op, b);
  } catch (std::exception const&) {
    return std::nullopt;
  }
}

}  // namespace

void Machine::pay() { cost::scan(3 * std::exchange(unpaid_nodes_, 0)); }

template <class WorkOut>
Word Machine::remembered(Words const& key, WorkOut work_out) {
  unpaid_nodes_ += 2;
  Interner::Number const number = keys_.number_of(span_of(key));
  if (number == results_.size()) results_.push_back(unsuited);
  if (results_[number] != unsuited) return results_[number];
  Word const result = work_out();  // which may add to the results
  return results_[number] = result;
}

constexpr Machine::Native Machine::native_for(Code::Kind kind) {
  using enum Code::Kind;
  switch (kind) {
    case Local: return &Machine::local;
    case Arithmetic: return &Machine::arithmetic;
    case Comparison: return &Machine::comparison;
    case Absolute: return &Machine::absolute;
    case Shift: return &Machine::shift;
    case Clamp: return &Machine::clamp;
    case Logic: return &Machine::logic;
    case Not:
    case Condition: return &Machine::truth;
    case If: return &Machine::conditional;
    case Table: return &Machine::table;
    case Let: return &Machine::let;
    case Call: return &Machine::call;
    case Gather: return &Machine::gather;
    case Members: return &Machine::members;
    case Join:
    case Without: return &Machine::join;
    case Count: return &Machine::count;
    case Highest:
    case Lowest:
    case Nth: return &Machine::ranked;
    case Size:
    case LargestSet:
    case Contains: return &Machine::ask_dice;
    default: return &Machine::none;
  }
}

constinit std::array<Machine::Native, Code::kinds> const Machine::natives = [] {
  std::array<Native, Code::kinds> all{};
  for (std::size_t kind = 0; kind < all.size(); ++kind) all.at(kind) = native_for(static_cast<Code::Kind>(kind));
  return all;
}();

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it stands in the table with the others
Word Machine::none(Code const& /*code*/, Frame& /*frame*/) { return unsuited; }

Word Machine::local(Code const& code, Frame& frame) { return as_demanded(frame[code.number], code.demand); }

Word Machine::comparison(Code const& code, Frame& frame) {
  Word const left = run(code.parts[0], frame);
  Word const right = run(code.parts[1], frame);
  if (!is_number(std::min(left, right))) return unsuited;
  return code.number >> (int{left >= right} + int{left > right}) & 1;
}

Word Machine::absolute(Code const& code, Frame& frame) {
  Word const operand = run(code.parts[0], frame);
  return is_number(operand) ? std::abs(operand) : unsuited;
}

Word Machine::shift(Code const& code, Frame& frame) {
  Word const certain = run(code.parts[0], frame);
  return is_number(certain) ? store_.shifted(run(code.parts[1], frame), certain).value_or(unsuited) : unsuited;
}

Word Machine::clamp(Code const& code, Frame& frame) {
  Word const random = run(code.parts[0], frame);
  return store_.clamped(random, code.ops[0].kind, run(code.parts[1], frame)).value_or(unsuited);
}

Word Machine::truth(Code const& code, Frame& frame) {
  Word const operand = run(code.parts[0], frame);
  if (!is_truth(operand)) return unsuited;
  return code.kind == Code::Kind::Not ? 1 - operand : operand;
}

Word Machine::table(Code const& code, Frame& frame) {
  Word const row = run(code.parts[0], frame);
  return is_number(row) ? run(code.parts[static_cast<std::size_t>(row) + 1], frame) : unsuited;
}

Word Machine::let(Code const& code, Frame& frame) {
  Word const value = run(code.parts[0], frame);
  frame.set(code.number, value);
  return is_random(value) ? unsuited : run(code.parts[1], frame);
}

Word Machine::arithmetic(Code const& code, Frame& frame) {
  Code const* part = code.parts.data();
  Word result = run(*part, frame);
  for (OpToken const& op : code.ops) {
    Word const operand = is_number(result) ? run(*++part, frame) : unsuited;
    if (!is_number(operand)) return unsuited;
    result = try_apply(result, op.kind, operand).value_or(unsuited);
  }
  return is_number(result) ? result : unsuited;
}

Word Machine::logic(Code const& code, Frame& frame) {
  Word const deciding = code.ops[0] == Op::And ? 0 : 1;
  for (Code const& part : code.parts) {
    Word const operand = run(part, frame);
    if (operand != 1 - deciding) return operand == deciding ? operand : unsuited;
  }
  return 1 - deciding;
}

Word Machine::conditional(Code const& code, Frame& frame) {
  for (std::size_t at = 0; at + 1 < code.parts.size(); at += 2) {
    Word const holds = run(code.parts[at], frame);
    if (holds != 0) return holds == 1 ? run(code.parts[at + 1], frame) : unsuited;
  }
  return run(code.parts.back(), frame);
}

Word Machine::call(Code const& code, Frame& frame) {
  // The body may be remembered under its own serial too.
  Words const key = key_from(-code.callee->serial, code.parts, [&](Code const& part) { return run(part, frame); });
  if (std::ranges::any_of(key, is_random)) return unsuited;
  return remembered(key, [&] {
    cost::descend();
    Frame inner{{key.data() + 1, key.size() - 1}};
    return run(*code.callee, inner);
  });
}

Word Machine::gather(Code const& code, Frame& frame) {
  // A pool that is used only here has not been rolled.
  Code const& values = code.parts[0].parts[0].parts[0];
  if (!values.parts.empty() && is_random(run(values.parts[0], frame))) return unsuited;
  Gathered so_far{.op = code.ops[0].kind, .deciding = code.number};
  if (so_far.op == Op::Add) so_far.result = 0;
  add_terms(code.parts[0], frame, so_far);
  return so_far.result && is_number(*so_far.result) ? *so_far.result : unsuited;
}

/// False once no later term can matter.
bool Machine::add_terms(Code const& code, Frame& frame, Gathered& so_far) {
  if (code.kind == Code::Kind::Terms) {
    return for_each_value(code.parts[0], frame, [&] { return add_terms(code.parts[1], frame, so_far); });
  }
  Word const term = run(code, frame);
  so_far.result =
      so_far.result && is_number(term) ? try_apply(*so_far.result, so_far.op, term).value_or(unsuited) : term;
  return is_number(*so_far.result) && *so_far.result != so_far.deciding;
}

Word Machine::members(Code const& code, Frame& frame) {
  Words const key = key_from(-code.serial, code.parts, [&](Code const& part) { return run(part, frame); });
  if (!std::ranges::all_of(key, is_number) || !store_.has_multisets()) return unsuited;
  auto const multiset = [&] { return store_.dice().word_of(Words{key.begin() + 1, key.end()}); };
  return as_demanded(remembered(key, multiset), code.demand);
}

/// For `++` and `without`.
Word Machine::join(Code const& code, Frame& frame) {
  Multisets& dice = store_.dice();
  std::optional<Word> rolled;
  std::optional<Word> random;  // of which there may be one
  for (Code const& part : code.parts) {
    Word const pool = run(part, frame);
    if (is_random(pool) && !random && code.kind == Code::Kind::Join) {
      random = pool;
    } else if (!is_dice(pool) || (rolled && dice.type(pool) != dice.type(*rolled))) {
      return unsuited;
    } else if (!rolled) {
      rolled = pool;
    } else {
      rolled = code.kind == Code::Kind::Join ? dice.joined(*rolled, pool) : dice.without(*rolled, pool);
    }
  }
  return as_demanded(random ? store_.shifted(*random, *rolled).value_or(unsuited) : *rolled, code.demand);
}

Word Machine::count(Code const& code, Frame& frame) {
  Word const pool = run(code.parts[0], frame);
  Word const target = run(code.parts[1], frame);
  if (!is_dice(pool) || !is_number(target) || store_.dice().type(pool) != nullptr) return unsuited;
  return store_.dice().count(pool, code.ops[0].kind, target);
}

Word Machine::ask_dice(Code const& code, Frame& frame) {
  Multisets const& dice = store_.dice();
  Word const pool = run(code.parts[0], frame);
  if (!is_dice(pool)) return unsuited;
  if (code.kind == Code::Kind::Size) return dice.size(pool);
  if (code.kind == Code::Kind::LargestSet) return dice.largest_set(pool);
  Word const target = run(code.parts[1], frame);
  if (!is_number(target) || dice.type(pool) != nullptr) return unsuited;
  return dice.count(pool, Op::Equal, target) > 0 ? 1 : 0;
}

Word Machine::ranked(Code const& code, Frame& frame) {
  Multisets const& dice = store_.dice();
  Word const pool = run(code.parts[0], frame);
  if (!is_dice(pool) || dice.type(pool) != nullptr) return unsuited;
  Word const wanted = run(code.parts[1], frame);
  if (wanted < (code.kind == Code::Kind::Nth ? 1 : 0)) return unsuited;
  Int from = code.kind == Code::Kind::Nth ? wanted - 1 : 0;
  if (code.kind == Code::Kind::Lowest) from = std::max<Int>(dice.size(pool) - wanted, 0);
  Word const sum = dice.sum_of_places(pool, from, code.kind == Code::Kind::Nth ? 1 : wanted);
  return is_number(sum) ? sum : unsuited;
}

Word Machine::add_list(std::vector<Word> list) {
  lists_.push_back(std::move(list));
  return std::ssize(lists_) - 1;
}

bool Machine::passes(Code const& loop, Frame& frame) {
  Word const holds = run(loop.parts[1], frame);
  if (is_random(holds)) refuse_random_filter(loop.expr->args[1]);
  return holds == 1;
}

std::vector<Word> const& Machine::passing_values(Code const& loop, Frame& frame) {
  Word const list = remembered(key_of(loop, frame), [&] {
    std::vector<Word> kept;
    for (Word const value : values(loop.parts[0], frame)) {
      frame.set(loop.number, value);
      if (passes(loop, frame)) kept.push_back(value);
    }
    return add_list(std::move(kept));
  });
  return lists_[static_cast<std::size_t>(list)];
}

std::vector<Word> const& Machine::values(Code const& code, Frame& frame) {
  Word const pool = code.parts.empty() ? unsuited : run(code.parts[0], frame);
  if (!is_dice(pool) || store_.type_of(pool) != nullptr) return lists_[static_cast<std::size_t>(general(code, frame))];
  Word const list = remembered({-code.serial, pool}, [&] {
    if (code.kind == Code::Kind::Subsets) return add_list(store_.dice().subsets(pool));
    cost::outcomes(store_.dice().size(pool));
    std::vector<Word> faces;
    for (auto const& [face, count] : store_.dice().faces(pool)) {
      faces.insert(faces.end(), static_cast<std::size_t>(count), store_.word_of_number(face));
    }
    return add_list(std::move(faces));
  });
  return lists_[static_cast<std::size_t>(list)];
}

Words Machine::key_of(Code const& code, Frame const& frame) {
  return key_from(code.serial, code.names, [&](Int slot) { return frame[slot]; });
}

Word Machine::general(Code const& code, Frame& frame) {
  Words key = key_of(code, frame);
  for (Code const& input : code.inputs) key.push_back(run(input, frame));
  return remembered(key, [&] { return code.expr->place.blame([&] { return evaluate_generally(code, frame); }); });
}

/// Whatever the result risks stays with it, and counts each time that the rule rolls it.
Word Machine::evaluate_generally(Code const& code, Frame const& frame) {
  cost::call(code.slots.size());
  Memo::Watch const watch{calls_->memo};
  ranges::scope_exit const finish{[&] {
    reads_ |= watch.reads();
    cutoff->risk = 0;
  }};
  Values locals(static_cast<std::size_t>(code.scope), 0);
  for (Int const slot : code.slots) locals[static_cast<std::size_t>(slot)] = store_.value_of(frame[slot]);
  Env const env{*calls_, locals};
  if (code.kind == Code::Kind::Values || code.kind == Code::Kind::Subsets) {
    Values const values = loop_values(*code.expr, env);
    if (cutoff->risk > 0) code.expr->place.fail("a loop's values cannot be random; roll them first, as in n <- d4;");
    return add_list(values | views::transform([&](Value const& value) { return store_.word_of(value); }) | to_vector);
  }
  Value value = code.evaluation(*code.expr, env, code.demand);
  value.risk = cutoff->risk;
  return store_.word_of(value);
}

}  // namespace dice
