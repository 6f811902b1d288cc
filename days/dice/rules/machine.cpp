#include "machine.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// No value has this handle, since no table gets so long.
constexpr Word unsuited = handle(Tag::Random, std::numeric_limits<std::uint32_t>::max());

bool is_dice(Word word) { return has_tag(word, Tag::Dice); }

Int apply_at(Int a, OpToken const& op, Int b) {
  return op.place.blame([&] { return apply(a, op.kind, b); });
}

}  // namespace

void Machine::pay() { cost::scan(3 * std::exchange(unpaid_nodes_, 0)); }

template <class WorkOut>
Word Machine::remembered(Words const& key, WorkOut work_out) {
  unpaid_nodes_ += 2;
  Interner::Number const number = keys_.number_of({key.data(), key.size()});
  if (number == results_.size()) results_.push_back(unsuited);
  if (results_[number] != unsuited) return results_[number];
  Word const result = work_out();  // which may add to the results
  return results_[number] = result;
}

Word Machine::run_node(Code const& code, Frame& frame) {
  ++unpaid_nodes_;
  Word const word = run_natively(code, frame);
  return word != unsuited ? word : general(code, frame);
}

inline Word Machine::run_natively(Code const& code, Frame& frame) {
  using Kind = Code::Kind;
  auto const part = [&](std::size_t index) { return run(code.parts[index], frame); };
  switch (code.kind) {
    case Kind::Local: return as_demanded(frame[code.number], code.demand);
    case Kind::Arithmetic: return arithmetic(code, frame);
    case Kind::Absolute: {
      Word const operand = part(0);
      return is_number(operand) ? std::abs(operand) : unsuited;
    }
    case Kind::Shift: {
      Word const certain = part(0);
      Word const random = part(1);
      return is_number(certain) ? store_.shifted(random, certain).value_or(unsuited) : unsuited;
    }
    case Kind::Logic: return logic(code, frame);
    case Kind::Not:
    case Kind::Condition: {
      Word const operand = part(0);
      if (!is_truth(operand)) return unsuited;
      return code.kind == Kind::Not ? 1 - operand : operand;
    }
    case Kind::If: return conditional(code, frame);
    case Kind::Table: {
      Word const row = part(0);
      return is_number(row) ? part(static_cast<std::size_t>(row) + 1) : unsuited;
    }
    case Kind::Let: {
      Word const value = part(0);
      frame.set(code.number, value);
      return is_random(value) ? unsuited : part(1);
    }
    case Kind::Call: return call(code, frame);
    case Kind::Gather: return gather(code, frame);
    case Kind::Members: return as_demanded(members(code, frame), code.demand);
    case Kind::Join:
    case Kind::Without: return as_demanded(join(code, frame), code.demand);
    case Kind::Size:
    case Kind::Count:
    case Kind::Contains: return ask_dice(code, frame);
    default: return unsuited;
  }
}

/// Used as a number, a pool is its total.
inline Word Machine::as_demanded(Word word, Demand demand) {
  if (demand == Demand::Dice || word == unsuited) return word;
  if (!is_dice(word)) return store_.is_pool(word) ? unsuited : word;
  return is_number(store_.dice().total(word)) ? store_.dice().total(word) : unsuited;
}

inline Word Machine::arithmetic(Code const& code, Frame& frame) {
  Word result = run(code.parts.front(), frame);
  for (std::size_t i = 0; i < code.ops.size() && is_number(result); ++i) {
    Word const operand = run(code.parts[i + 1], frame);
    result = is_number(operand) ? apply_at(result, code.ops[i], operand) : unsuited;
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
  Words key{code.callee->serial};
  for (Code const& argument : code.parts) {
    key.push_back(run(argument, frame));
    if (is_random(key.back())) return unsuited;
  }
  key.front() = -key.front();  // the body may be remembered under its own serial too
  return remembered(key, [&] {
    cost::descend();
    Frame inner{{key.data() + 1, key.size() - 1}};
    return run(*code.callee, inner);
  });
}

Word Machine::gather(Code const& code, Frame& frame) {
  std::optional<Int> result;
  if (code.ops[0] == Op::Add) result = 0;
  bool const suits = add_terms(code.parts[0], frame, code.ops[0], result);
  return suits && result && is_number(*result) ? *result : unsuited;
}

bool Machine::add_terms(Code const& code, Frame& frame, OpToken op, std::optional<Int>& so_far) {
  if (code.kind == Code::Kind::Loop) {
    std::vector<Word> const& list = values(code.parts[0], frame);
    unpaid_nodes_ += list.size();
    pay();
    return std::ranges::all_of(list, [&](Word value) {
      frame.set(code.number, value);
      return add_terms(code.parts[1], frame, op, so_far);
    });
  }
  if (code.kind == Code::Kind::Filter) {
    Word const holds = run(code.parts[0], frame);
    return holds == 0 || (holds == 1 && add_terms(code.parts[1], frame, op, so_far));
  }
  Word const term = run(code, frame);
  if (is_number(term)) so_far = so_far ? apply_at(*so_far, op, term) : term;
  return is_number(term);
}

Word Machine::members(Code const& code, Frame& frame) {
  Words key{-code.serial};
  for (Code const& member : code.parts) {
    key.push_back(run(member, frame));
    if (!is_number(key.back()) || !store_.has_multisets()) return unsuited;
  }
  return remembered(key, [&] { return store_.dice().word_of(Words{key.begin() + 1, key.end()}); });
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
  return random ? store_.shifted(*random, rolled.value()).value_or(unsuited) : rolled.value();
}

inline Word Machine::ask_dice(Code const& code, Frame& frame) {
  Multisets const& dice = store_.dice();
  Word const pool = run(code.parts[0], frame);
  if (!is_dice(pool)) return unsuited;
  if (code.kind == Code::Kind::Size) return dice.size(pool);
  Word const target = run(code.parts[1], frame);
  if (!is_number(target) || dice.type(pool) != nullptr) return unsuited;
  if (code.kind == Code::Kind::Count) return dice.count(pool, code.ops[0].kind, target);
  return dice.count(pool, Op::Equal, target) > 0 ? 1 : 0;
}

Word Machine::add_list(std::vector<Word> list) {
  lists_.push_back(std::move(list));
  return std::ssize(lists_) - 1;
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

Word Machine::general(Code const& code, Frame& frame) {
  Words key{code.serial};
  for (Int const slot : code.names) key.push_back(frame[slot]);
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
