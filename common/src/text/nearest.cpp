#include <algorithm>
#include <numeric>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>
#include <vector>

namespace tabletop {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (char const letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      std::size_t const replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string nearest(std::string_view name, std::span<std::string const> known) {
  constexpr std::size_t enough = 60;  // of a name, to tell it by; the distance takes quadratic time
  std::string const wanted = normalised(name.substr(0, enough));
  std::string best;
  std::size_t least = std::string::npos;
  for (auto const& candidate : known) {
    std::string const plain = normalised(std::string_view{candidate}.substr(0, enough));
    cost::allocate();
    cost::scan(wanted.size() * plain.size());
    // People shorten names ("bolt"), so a name that holds the word is nearer than its edits would say.
    bool const holds = wanted.size() > 2 && plain.find(wanted) != std::string::npos;
    std::size_t const distance = std::min(2 * edit_distance(wanted, plain), holds ? 3 : std::string::npos);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace tabletop
