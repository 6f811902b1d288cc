// The arithmetic of dealing several piles in one walk, which does not depend on the type of the walk's state.
#pragma once

#include <span>
#include <tabletop/pool/walk.hpp>

namespace tabletop::detail {

/// Goes through the ways of sharing one kind of card among the piles, for one row after another.
///
/// A row's key says how many cards each pile has so far, in a field of bits for each, and has their sum above those.
/// Every field has a spare bit on top, so that one subtraction shows whether any pile would be too full.
class PileSplitter {
 public:
  PileSplitter(std::vector<Int> sizes, Int cards);

  /// Moves on to the next kind.
  void visit(Int copies);

  /// Starts on a row. Each `next` then moves to a portion that some of its entries allow, until there is none.
  void begin(Row const& row);
  bool next();

  /// How many of the kind each pile gets in the present portion.
  [[nodiscard]] std::span<Int const> counts() const { return portion_->counts; }

  /// Adds the ways of dealing the present portion.
  void spread(Row& to);

 private:
  struct Portion {
    std::vector<Int> counts;
    Int key = 0;  // what it adds to a row's key
    BigInt ways = 1;
  };

  void list_portions(Portion const& so_far, Int given);
  [[nodiscard]] Portion with_pile(Portion portion, Int given, Int count);
  Portion const& rest_for(Int key);

  std::vector<Int> sizes_;
  std::vector<int> shifts_;  // of each pile's field
  int sum_shift_ = 0;
  Int spare_bits_ = 0;
  Int full_ = 0;    // the key at the end
  Int wanted_ = 0;  // by all the piles
  double weight_words_ = 0;

  Int copies_ = 0;
  Int cards_after_;
  std::vector<Portion> portions_;
  std::map<Int, Portion> rests_;  // for the last cards, which have to fill every pile, by the key that they complete

  Row const* row_ = nullptr;
  std::size_t place_ = 0;  // in the portions or, for the last cards, in the row
  Portion const* portion_ = nullptr;
  std::vector<Row::value_type const*> allowed_;
};

/// A hand is a count for each kind.
Dist<std::vector<Int>> draw_counts_until(std::vector<Int> const& copies,
                                         std::function<bool(std::vector<Int> const&)> const& done);

}  // namespace tabletop::detail
