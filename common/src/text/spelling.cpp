#include <algorithm>
#include <numeric>
#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>
#include <vector>

namespace tabletop {
namespace {

/// Enough of a name to tell it by, since the distance takes quadratic time.
std::string compared_part(std::string_view name) { return normalised(name.substr(0, 60)); }

/// An edit adds, drops or changes a letter, or swaps two neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  auto above = row;
  auto two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), above[j] + 1, row[j - 1] + 1});
      bool const swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

/// People shorten names ("bolt"), so a name that holds the word is nearer than its edits would say.
bool holds_word(std::string_view name, std::string_view word) {
  return word.size() > 2 && name.find(word) != std::string_view::npos;
}

}  // namespace

std::string nearest(std::string_view name, std::span<std::string const> known) {
  std::string const wanted = compared_part(name);
  std::string best;
  std::size_t least = std::string::npos;
  for (auto const& candidate : known) {
    std::string const plain = compared_part(candidate);
    std::size_t const distance =
        std::min(2 * edit_distance(wanted, plain), holds_word(plain, wanted) ? 3 : std::string::npos);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

bool is_misspelling(std::string_view written, std::string_view name) {
  std::string const a = compared_part(written);
  std::string const b = compared_part(name);
  return 3 * edit_distance(a, b) <= std::max(a.size(), b.size());
}

std::string unknown_name(std::string_view name, std::span<std::string const> known, std::string_view advice) {
  std::string const best = nearest(name, known);
  bool const near = is_misspelling(name, best) || holds_word(compared_part(best), compared_part(name));
  return "unknown name " + quote(name) + "; " + (near ? "the nearest is " + quote(best) : std::string{advice});
}

}  // namespace tabletop
