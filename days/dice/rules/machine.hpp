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

  Word run(Code const& code, Frame& frame) {
    if (code.kind == Code::Kind::Constant) return code.number;
    if (code.kind == Code::Kind::Local && is_number(frame[code.number])) return frame[code.number];
    return run_node(code, frame);
  }

  /// For the code of a loop's values. They stay where they are.
  std::vector<Word> const& values(Code const& code, Frame& frame);

  /// Pays for the nodes that have been run. Paying for each would take longer than running it.
  void pay();

  [[nodiscard]] Store& store() { return store_; }
  /// The swept names on which what it remembers depends.
  [[nodiscard]] NameSet reads() const { return reads_; }

 private:
  Word run_node(Code const& code, Frame& frame);
  /// Each of these gives `unsuited` if an operand is not what it can take.
  Word run_natively(Code const& code, Frame& frame);
  Word arithmetic(Code const& code, Frame& frame);
  Word logic(Code const& code, Frame& frame);
  Word conditional(Code const& code, Frame& frame);
  Word call(Code const& code, Frame& frame);
  Word gather(Code const& code, Frame& frame);
  bool add_terms(Code const& code, Frame& frame, tabletop::OpToken op, std::optional<Int>& so_far);
  Word members(Code const& code, Frame& frame);
  Word join(Code const& code, Frame& frame);
  Word ask_dice(Code const& code, Frame& frame);
  Word as_demanded(Word word, Demand demand);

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
