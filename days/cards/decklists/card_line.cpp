#include "card_line.hpp"

#include <charconv>
#include <tabletop/field.hpp>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t npos = std::string_view::npos;

/// No site writes more on a line, and each one that is taken off costs a copy of the name.
constexpr int most_marks = 16;

std::string_view last_word(std::string_view text) { return text.substr(text.rfind(' ') + 1); }
std::string_view without_last_word(std::string_view text) { return trimmed(text.substr(0, text.rfind(' ') + 1)); }
bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

/// `M21` or `m21`: what a set's code could be.
bool is_code(std::string_view text) {
  auto const fits = [](char c) { return is_digit(c) || between('a', 'z')(c) || between('A', 'Z')(c) || c == '_'; };
  return between(2, 6)(std::ssize(text)) && std::ranges::all_of(text, fits);
}

/// `M21`, `m21#5` or `MPS-AKH:4`: what is surely a set, with nothing beside it to say so. `Red` is not.
bool is_set(std::string_view text) {
  std::size_t const sign = text.find_first_of("#:");
  if (sign != npos) {
    return is_code(text.substr(0, std::min(sign, text.find('-')))) && has_digit(text.substr(sign)) &&
           text.find(' ') == npos;
  }
  return is_code(text) && std::ranges::none_of(text, between('a', 'z'));
}

bool is_one_character(std::string_view text) {
  std::string const plain = normalised(text);
  std::string_view rest = plain;
  if (!rest.empty()) utf8::take(rest);
  return rest.empty();
}

/// Netrunner's influence.
bool is_dots(std::string_view text) {
  while (!text.empty()) {
    if (std::u32string_view{U"•●○★☆"}.find(utf8::take(text)) == std::u32string_view::npos) return false;
  }
  return true;
}

struct CountedName {
  std::string_view count, name;
};

/// `3 Name`, `3x Name`, `3 x Name`, `3xName`, `3 | Name` or `Name x3`.
std::optional<CountedName> split_count(std::string_view text) {
  std::string_view const count = text.substr(0, text.find_first_not_of("0123456789"));
  std::string_view rest = text.substr(count.size());
  for (std::string_view const sign : {"x", "×", "X ", "* ", " x ", " × ", " | ", " "}) {
    if (!count.empty() && rest.starts_with(sign) && rest != sign) {
      return CountedName{count, trimmed(rest.substr(sign.size()))};
    }
  }
  for (std::string_view const sign : {" x", " ×"}) {
    std::size_t const at = text.rfind(sign);
    if (at != npos && is_number(text.substr(at + sign.size()))) {
      return CountedName{text.substr(at + sign.size()), text.substr(0, at)};
    }
  }
  return std::nullopt;
}

/// What the text ends in, between these two signs and after a space.
std::optional<std::string_view> enclosed_end(std::string_view text, char open, char close) {
  std::size_t const start =
      text.ends_with(close) ? text.substr(0, text.size() - 1).rfind(std::string{' ', open}) : npos;
  if (start == npos) return std::nullopt;
  return text.substr(start + 2, text.size() - start - 3);
}

std::string_view without_printing(std::string_view name, Dialect dialect) {
  auto const bracketed = [](std::string_view word) { return word.starts_with('(') && word.ends_with(')'); };
  auto const inside = [](std::string_view word) { return word.substr(1, word.size() - 2); };
  std::string_view const last = last_word(name);
  std::string_view const rest = without_last_word(name);
  std::string_view const set = last_word(rest);
  if (bracketed(set) && (set == "()" || is_code(inside(set))) && has_digit(last)) return without_last_word(rest);
  if (bracketed(last) && (is_set(inside(last)) || last == "()")) return rest;
  if (bracketed(last) && dialect == Dialect::Workstation && is_number(inside(last))) return rest;  // which picture
  if (dialect != Dialect::Pokemon) return name;

  if (last == "PH") {  // a foil
    std::string_view const plain = without_printing(rest.ends_with("PH") ? "" : rest, dialect);
    return plain.empty() || plain == rest ? name : plain;
  }
  bool const is_pokemon_set = is_set(set.substr(0, set.find('-'))) || rest.ends_with("Energy Energy");
  return is_pokemon_set && has_digit(last) && set != rest ? without_last_word(rest) : name;
}

/// Takes the marks off a name, from the outside in.
class Marks {
 public:
  Marks(Entry& entry, Dialect dialect) : entry_{&entry}, dialect_{dialect} {}

  void take_all() {
    take_tags();
    for (int taken = 0; taken < most_marks && take_last_mark();) ++taken;
    // Beside a printing, `[ETB]` is a category. Alone, it is the printing.
    if (shorten(without_printing(entry_->name, dialect_))) {
      for (auto const& category : like_sets_) add_categories(*entry_, category);
    }
    take_leading_set();
  }

 private:
  /// Says whether anything went.
  bool shorten(std::string_view name) {
    if (name.size() == entry_->name.size()) return false;
    entry_->written.push_back(std::exchange(entry_->name, std::string{trimmed(name)}));
    return true;
  }

  /// `Samurai #2` is a name, but in `Samurai *F* #2drop` the name has already ended.
  [[nodiscard]] std::size_t start_of_tags() const {
    std::string_view const name = entry_->name;
    std::size_t at = name.find(" #");
    for (int seen = 0; at != npos && seen < most_marks; at = name.find(" #", at + 1), ++seen) {
      std::string_view const before = name.substr(0, at);
      bool const in_brackets = std::ranges::count(before, '[') > std::ranges::count(before, ']');
      if (in_brackets || std::ranges::count(before, '^') % 2 == 1) continue;
      bool const numbered = at + 2 < name.size() && is_digit(name[at + 2]);
      if (!numbered || before.ends_with('*') || without_printing(before, dialect_) != before) return at;
    }
    return npos;
  }

  void take_tags() {
    std::size_t const start = start_of_tags();
    if (start == npos) return;
    for (std::string_view rest = std::string_view{entry_->name}.substr(start + 1); !rest.empty();) {
      std::string_view const tag = rest.substr(1, rest.find('#', 1) - 1);
      rest.remove_prefix(tag.size() + 1);
      if (fmt::format(" {} ", normalised(tag)).find(" !commander ") != npos) {
        entry_->zone = Zone::Commander;
      } else if (!tag.empty() && !tag.starts_with(' ')) {  // with a space first, it is a remark
        entry_->groups.emplace_back(trimmed(tag.substr(tag.starts_with('!') ? 1 : 0)));
      }
    }
    shorten(std::string_view{entry_->name}.substr(0, start));
  }

  bool take_last_mark() {
    std::string_view const name = entry_->name;
    auto const drop = [&](std::string_view inside) { return shorten(name.substr(0, name.size() - inside.size() - 2)); };
    if (std::string_view const word = last_word(name); word.size() > 2 && word.front() == '*' && word.back() == '*') {
      if (normalised(word) == "*cmdr*") entry_->zone = Zone::Commander;
      return shorten(without_last_word(name));
    }
    if (auto const label = enclosed_end(name, '^', '^'); label && !label->empty()) return drop(*label);
    if (name.ends_with("] (F)")) return drop("F");
    if (auto const style = enclosed_end(name, '<', '>'); style && (!like_sets_.empty() || style->find('=') != npos)) {
      return drop(*style);
    }
    if (std::string_view const word = last_word(name); word != name && is_dots(word)) {
      return shorten(without_last_word(name));
    }

    auto const inside = enclosed_end(name, '[', ']');
    if (!inside || is_one_character(*inside)) return false;
    if (is_set(*inside)) {
      like_sets_.emplace_back(*inside);
    } else {
      add_categories(*entry_, *inside);
    }
    return drop(*inside);
  }

  void take_leading_set() {
    std::string_view const name = entry_->name;
    std::size_t const close = name.starts_with('[') ? name.find("] ") : npos;
    if (close == npos || (dialect_ != Dialect::Workstation && !is_set(name.substr(1, close - 1)))) return;
    shorten(name.substr(close + 2));
  }

  Entry* entry_;
  Dialect dialect_;
  std::vector<std::string> like_sets_;
};

}  // namespace

bool is_card_line(Row const& row) { return !row.is_comment() && split_count(row.text); }

Entry read_count_and_name(Row const& row) {
  Field const checked{*row.line};  // for its error, if the line is not UTF-8
  auto const counted = split_count(row.text);
  if (!counted) {
    row.fail(
        "this line may be a title or a card; put a card's count first, as in '4 Name', write 'Sideboard' above cards "
        "that are not in the deck, and delete any other title");
  }
  Int count = 0;
  if (std::from_chars(counted->count.data(), counted->count.data() + counted->count.size(), count).ec != std::errc{}) {
    row.fail("this count is too large; the limit is 64 bits");
  }
  return {std::string{counted->name}, count};
}

Entry read_card_line(Row const& row, Dialect dialect) {
  Entry entry = read_count_and_name(row);
  Marks{entry, dialect}.take_all();
  if (entry.name.empty()) row.fail("this line has a count and a printing, but no card's name");
  return entry;
}

void add_categories(Entry& entry, std::string_view categories) {
  while (!categories.empty()) {
    std::string_view const category = categories.substr(0, categories.find(','));
    categories.remove_prefix(std::min(category.size() + 1, categories.size()));
    std::string_view const name = trimmed(category.substr(0, category.find('{')));
    auto zone = zone_named(normalised(name), true);
    if (!zone && normalised(category).find("{nodeck}") != npos) zone = Zone::Aside;
    if (!zone && !name.empty()) entry.groups.emplace_back(name);
    if (zone && zone != Zone::Main && entry.zone != Zone::Commander) entry.zone = *zone;
  }
}

}  // namespace cards
