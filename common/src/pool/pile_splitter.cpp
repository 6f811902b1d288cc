#include <bit>
#include <tabletop/pool/pile_splitter.hpp>
#include <tabletop/totals.hpp>

namespace tabletop::detail {
namespace {

int bits_for(Int count) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count))); }

}  // namespace

PileSplitter::PileSplitter(std::vector<Int> sizes, Int cards) : sizes_{std::move(sizes)}, cards_after_{cards} {
  for (Int const size : sizes_) {
    if (size < 0 || size > cards - wanted_) {
      throw std::domain_error{fmt::format("cannot deal {} from {}", size, cards - wanted_)};
    }
    weight_words_ += words(binomial(cards - wanted_, size));
    wanted_ += size;
    shifts_.push_back(sum_shift_);
    sum_shift_ += bits_for(size) + 1;
    if (sum_shift_ + bits_for(wanted_) > 61) {
      throw LimitError{"this is past the limit on the number and size of piles; deal fewer or smaller ones"};
    }
    full_ += size << shifts_.back();
    spare_bits_ += Int{1} << (sum_shift_ - 1);
  }
  full_ += wanted_ << sum_shift_;
}

PileSplitter::Portion PileSplitter::with_pile(Portion portion, Int given, Int count) {
  portion.key += (count << shifts_[portion.counts.size()]) + (count << sum_shift_);
  portion.counts.push_back(count);
  portion.ways = times(portion.ways, binomial(copies_ - given, count));
  charge(2 * price::allocate);
  return portion;
}

void PileSplitter::list_portions(Portion const& so_far, Int given) {
  if (so_far.counts.size() == sizes_.size()) return portions_.push_back(so_far);
  for (Int count = 0; count <= std::min(sizes_[so_far.counts.size()], copies_ - given); ++count) {
    list_portions(with_pile(so_far, given, count), given + count);
  }
}

PileSplitter::Portion const& PileSplitter::rest_for(Int key) {
  charge(price::lookup(rests_.size()));
  auto const [known, fresh] = rests_.try_emplace(key);
  Portion& portion = known->second;
  for (std::size_t pile = 0; fresh && pile < sizes_.size(); ++pile) {
    Int const dealt = key >> shifts_[pile] & ((Int{1} << bits_for(sizes_[pile])) - 1);
    Int const given = portion.key >> sum_shift_;
    portion = with_pile(std::move(portion), given, sizes_[pile] - dealt);
  }
  return portion;
}

void PileSplitter::visit(Int copies) {
  copies_ = copies;
  cards_after_ -= copies;
  portions_.clear();
  rests_.clear();
  if (cards_after_ > 0) list_portions({}, 0);
}

void PileSplitter::begin(Row const& row) {
  row_ = &row;
  place_ = 0;
}

bool PileSplitter::next() {
  allowed_.clear();
  if (cards_after_ == 0) {
    if (place_ == row_->size()) return false;
    allowed_.push_back(&(*row_)[place_++]);
    portion_ = &rest_for(allowed_.front()->first);
    return true;
  }

  // With fewer cards than this in the piles, the later kinds could not fill them.
  Int const least_key = std::max<Int>(wanted_ - cards_after_, 0) << sum_shift_;
  std::size_t const first = place_;
  while (allowed_.empty() && place_ < portions_.size()) {
    portion_ = &portions_[place_++];
    for (auto const& entry : *row_) {
      Int const key = entry.first + portion_->key;
      if (key >= least_key && (((full_ | spare_bits_) - key) & spare_bits_) == spare_bits_) allowed_.push_back(&entry);
    }
  }
  charge(real(place_ - first) * (4 + price::scan * real(row_->size())));
  return !allowed_.empty();
}

void PileSplitter::spread(Row& to) {
  auto const known = std::ssize(to);
  Products products;
  std::ptrdiff_t place = 0;
  for (auto const* const entry : allowed_) {
    Int const key = entry->first + portion_->key;
    while (place < known && to[static_cast<std::size_t>(place)].first < key) ++place;
    bool const found = place < known && to[static_cast<std::size_t>(place)].first == key;
    BigInt& weight = found ? to[static_cast<std::size_t>(place)].second : to.emplace_back(key, BigInt{}).second;
    products.add(weight, entry->second, portion_->ways);
  }
  double work = products.work(15);
  double const added = real(std::ssize(to) - known);
  if (added > 0 && known > 0) {
    std::ranges::inplace_merge(to, to.begin() + known, {}, &Row::value_type::first);
    work += price::allocate + 8 * real(known);
  }
  charge(work + price::scan * real(place) + added * price::new_number(weight_words_));
}

Dist<std::vector<Int>> draw_counts_until(std::vector<Int> const& copies,
                                         std::function<bool(std::vector<Int> const&)> const& done) {
  Mixture<std::vector<Int>> ended;
  Dist<std::vector<Int>> hands{std::vector<Int>(copies.size())};  // all of one size, given that drawing gets so far
  Rational so_far = 1;
  for (Int left = sum(copies);; --left) {
    charge(15 * price::allocate);  // for what each round sets up, and its fractions
    Weights<std::vector<Int>> stopped;
    Weights<std::vector<Int>> longer;
    BigInt going_on;
    for (auto [hand, weight] : hands) {
      if (left == 0 || done(hand)) {
        stopped.add(hand, weight);
        continue;
      }
      add(going_on, weight);
      for (std::size_t kind = 0; kind < copies.size(); ++kind) {
        Int const ways = copies[kind] - hand[kind]++;
        if (ways > 0) longer.add(hand, weight, big(ways));
        --hand[kind];
      }
    }
    // In lowest terms the shares soon have a common denominator, and the earlier ones need no more scaling.
    Rational const share = so_far * Rational{hands.total() - going_on, hands.total()};
    if (share > 0) ended.add(stopped.finish(), share.numerator(), share.denominator());
    if (going_on == 0) return ended.finish();
    so_far -= share;
    hands = longer.finish();
  }
}

}  // namespace tabletop::detail
