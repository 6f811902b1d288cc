// These are plain loops over bytes, shaped so that the compiler turns them into whatever vectors the machine has.
#include "bulk.hpp"

#include <algorithm>
#include <array>
#include <utility>

// On x86-64 the loader picks a second copy with wider vectors where the processor has them.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define RPS_WIDEST_VECTORS [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define RPS_WIDEST_VECTORS
#endif

namespace rps {
namespace {

using Byte = std::uint8_t;
using Stripe = std::array<Byte, LineFormat::widest*(LineFormat::lines_in_stripe + 1)>;

/// One byte for a round: each letter as a number below 16.
Byte code_of(Round round) { return static_cast<Byte>((round.theirs - 'A') << 4 | (round.yours - 'N')); }

/// A block is `width` stripes of whole lines. Each stripe's codes land one byte further on than the last one's, so
/// together they fill an array with no gaps, which is then searched once for each known round.
class Counter {
 public:
  explicit Counter(LineFormat const& format)
      : width_{format.line.size()}, gap_{format.second_letter}, stripe_{width_ * LineFormat::lines_in_stripe} {
    for (std::size_t i = 0; i < least_.size(); ++i) {
      std::size_t const column = i % width_;
      auto const sample = static_cast<Byte>(format.line[column]);
      bool const letter = column == 0 || column == gap_;
      least_[i] = letter ? static_cast<Byte>((column == 0 ? 'A' : 'N') | (sample & 0x20)) : sample;  // in its case
      fixed_[i] = letter ? 0xF0 : 0xFF;
      starts_[i] = column == 0 ? 0xFF : 0;
    }
  }

  [[nodiscard]] std::size_t block_bytes() const { return width_ * stripe_; }
  [[nodiscard]] std::size_t block_lines() const { return stripe_; }

  /// Says whether every byte fits the format. It reads up to `widest` bytes past the block.
  bool encode(char const* block) {
    codes_ = {};
    Byte misfit = 0;
    for (std::size_t shift = 0; shift < width_; ++shift) {
      // These are locals, since a store of a byte could change any member, for all that the compiler knows.
      char const* const firsts = block + shift * stripe_;
      char const* const seconds = firsts + gap_;
      Byte const* const least_seconds = least_.data() + gap_;
      Byte* const codes = codes_.data() + shift;
      std::size_t const length = stripe_;
#pragma omp simd reduction(| : misfit)
      for (std::size_t i = 0; i < length; ++i) {
        auto const first = static_cast<Byte>(firsts[i] - least_[i]);
        auto const second = static_cast<Byte>(seconds[i] - least_seconds[i]);
        misfit |= static_cast<Byte>(first & fixed_[i]);
        codes[i] |= static_cast<Byte>((first << 4U | second) & starts_[i]);
      }
    }
    return misfit == 0;
  }

  [[nodiscard]] std::size_t count(Byte code) const {
    // A byte cannot hold the whole count, so each of 32 lanes keeps its own.
    std::array<Byte, 32> lanes{};
    for (std::size_t i = 0; i < stripe_; i += lanes.size()) {
      for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        lanes[lane] = static_cast<Byte>(lanes[lane] + (codes_[i + lane] == code ? 1 : 0));
      }
    }
    unsigned total = 0;
    for (Byte const lane : lanes) total += lane;
    return total;
  }

 private:
  std::size_t width_, gap_, stripe_;
  Stripe least_{};   // for each byte of a stripe, the least value that it may have
  Stripe fixed_{};   // the bits that must be 0 once that is taken away: all of them, or for a letter the top four
  Stripe starts_{};  // 0xFF where a line starts
  Stripe codes_{};
};

/// Finds how often each code occurs in the block, and says whether that accounts for every line.
RPS_WIDEST_VECTORS bool count_block(Counter& counter, char const* block, std::vector<Byte> const& codes,
                                    std::vector<std::size_t>& found) {
  if (!counter.encode(block)) return false;
  std::size_t lines = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) lines += found[i] = counter.count(codes[i]);
  return lines == counter.block_lines();
}

}  // namespace

std::optional<LineFormat> LineFormat::of_first_line(std::string_view text) {
  auto const is_letter = [](char c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z'); };
  std::size_t const end = text.substr(0, widest).find_first_of("\r\n");
  if (end == std::string_view::npos || !is_letter(text.front())) return std::nullopt;
  std::string_view const line = text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  auto const second = static_cast<std::size_t>(std::find_if(line.begin() + 1, line.end(), is_letter) - line.begin());
  if (line.size() > widest || second == line.size()) return std::nullopt;
  return LineFormat{std::string{line}, second};
}

std::optional<tabletop::Line> BulkReader::next() {
  if (auto const format = std::exchange(last_format_, std::nullopt)) count_blocks(*format);
  // Counting stops at a block with a surprise in it, so the next try comes once that block has been read.
  if (lines_++ % (LineFormat::most_lines_in_block + 1) == 0) {
    last_format_ = LineFormat::of_first_line(source_->block(LineFormat::widest + 1));
  }
  return source_->next();
}

void BulkReader::count_blocks(LineFormat const& format) {
  Counter counter{format};
  std::vector<Byte> codes;
  std::vector<Int*> totals;
  for (auto& [round, count] : *counts_) {
    codes.push_back(code_of(round));
    totals.push_back(&count);
  }

  std::vector<std::size_t> found(codes.size());
  std::size_t const needed = counter.block_bytes() + LineFormat::widest;
  for (auto block = source_->block(needed); block.size() >= needed; block = source_->block(needed)) {
    if (!count_block(counter, block.data(), codes, found)) return;
    for (std::size_t i = 0; i < found.size(); ++i) *totals[i] += static_cast<Int>(found[i]);
    source_->skip(counter.block_bytes(), static_cast<Int>(counter.block_lines()));
  }
}

}  // namespace rps
