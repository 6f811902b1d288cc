// Runs Code.
#pragma once

#include "code.hpp"
#include "store.hpp"

namespace dice {

/// The local names of one call, by their slots.
class Frame {
 public:
  Frame() = default;
  explicit Frame(std::span<Word const> arguments) : words_{arguments.begin(), arguments.end()} {}

  Word operator[](Int slot) const { return words_[static_cast<std::size_t>(slot)]; }
  void set(Int slot, Word word) {
    while (static_cast<std::size_t>(slot) >= words_.size()) words_.push_back(0);
    words_[static_cast<std::size_t>(slot)] = word;
  }

 private:
  Words words_;
};

class Machine {
 public:
  Machine(Calls& calls, DiceIdentity identity) : calls_{&calls}, store_{identity} {}

  /// Most nodes are leaves, which this deals with before any call is made.
  [[gnu::always_inline]] Word run(Code const& code, Frame& frame) {
    if (code.kind == Code::Kind::Constant) return code.number;
    if (code.kind == Code::Kind::Local) {
      Word const word = frame[code.number];
      if (is_number(word) || code.demand == Demand::Dice) return word;
    }
    ++unpaid_nodes_;
    Word const word = (this->*natives[static_cast<std::size_t>(code.kind)])(code, frame);
    return word != unsuited ? word : general(code, frame);
  }

  /// Sets the loop's slot to each value that passes its filter, and calls `visit` for as long as that gives true.
  template <class Visit>
  bool for_each_value(Code const& loop, Frame& frame, Visit visit) {
    // A filter that looks at nothing but the values is applied once, when they are listed.
    bool const filters_now = loop.parts.size() > 1 && loop.slots.size() > loop.parts[0].slots.size();
    std::vector<Word> const& list =
        filters_now || loop.parts.size() == 1 ? values(loop.parts[0], frame) : passing_values(loop, frame);
    unpaid_nodes_ += list.size();
    pay();
    for (Word const value : list) {
      frame.set(loop.number, value);
      if ((!filters_now || passes(loop, frame)) && !visit()) return false;
    }
    return true;
  }

  /// Pays for the nodes that have been run. Paying for each would take longer than running it.
  void pay();

  [[nodiscard]] Store& store() { return store_; }
  /// The swept names on which what it remembers depends.
  [[nodiscard]] NameSet reads() const { return reads_; }

 private:
  /// No value has this handle, since no table gets so long.
  static constexpr Word unsuited = handle(Tag::Random, std::numeric_limits<std::uint32_t>::max());

  /// Used as a number, a pool is its total.
  Word as_demanded(Word word, Demand demand) {
    if (is_number(word) || demand == Demand::Dice || word == unsuited) return word;
    if (!has_tag(word, Tag::Dice)) return store_.is_pool(word) ? unsuited : word;
    return is_number(store_.dice().total(word)) ? store_.dice().total(word) : unsuited;
  }

  /// The function for each kind of code. It gives `unsuited` if an operand is not what it can take, or if the
  /// arithmetic fails.
  using Native = Word (Machine::*)(Code const& code, Frame& frame);
  static std::array<Native, Code::kinds> const natives;
  static constexpr Native native_for(Code::Kind kind);

  Word none(Code const& code, Frame& frame);
  Word local(Code const& code, Frame& frame);
  Word arithmetic(Code const& code, Frame& frame);
  Word comparison(Code const& code, Frame& frame);
  Word absolute(Code const& code, Frame& frame);
  Word shift(Code const& code, Frame& frame);
  Word clamp(Code const& code, Frame& frame);
  Word count(Code const& code, Frame& frame);
  Word logic(Code const& code, Frame& frame);
  Word truth(Code const& code, Frame& frame);
  Word conditional(Code const& code, Frame& frame);
  Word table(Code const& code, Frame& frame);
  Word let(Code const& code, Frame& frame);
  Word call(Code const& code, Frame& frame);
  Word gather(Code const& code, Frame& frame);
  Word members(Code const& code, Frame& frame);
  Word join(Code const& code, Frame& frame);
  Word ranked(Code const& code, Frame& frame);
  Word ask_dice(Code const& code, Frame& frame);

  struct Gathered {
    Op op;
    Word deciding;
    std::optional<Word> result{};
  };
  bool add_terms(Code const& code, Frame& frame, Gathered& so_far);
  std::vector<Word> const& values(Code const& code, Frame& frame);
  std::vector<Word> const& passing_values(Code const& loop, Frame& frame);
  bool passes(Code const& loop, Frame& frame);
  static Words key_of(Code const& code, Frame const& frame);
  Word general(Code const& code, Frame& frame);
  Word evaluate_generally(Code const& code, Frame const& frame);
  Word add_list(std::vector<Word> list);
  template <class WorkOut>
  Word remembered(Words const& key, WorkOut work_out);

  Calls* calls_;
  Store store_;
  Interner keys_;  // a serial, and the words that decide that code's result
  std::vector<Word> results_;
  std::deque<std::vector<Word>> lists_;
  std::size_t unpaid_nodes_ = 0;
  NameSet reads_ = 0;
};

}  // namespace dice
