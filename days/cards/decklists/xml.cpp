// MTGO's .dek, Cockatrice's .cod and OCTGN's .o8d.
#include <pugixml.hpp>
#include <tabletop/field.hpp>
#include <tabletop/text.hpp>

#include "readers.hpp"
#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

class XmlReader {
 public:
  explicit XmlReader(Rows const& rows) : rows_{&rows} {
    std::string text;
    for (Row const& row : rows) {
      starts_.push_back(text.size());
      text.append(Field{*row.line}.text()).push_back('\n');
    }
    // The lines are UTF-8 by now, whatever the file declares. As a fragment, text outside the root is kept to be seen.
    auto const parsed = document_.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_fragment,
                                              pugi::encoding_utf8);
    if (!parsed) fail(parsed.offset, fmt::format("this XML is not well formed: {}", normalised(parsed.description())));
  }

  Decklist read() {
    pugi::xml_node const root = document_.first_child();
    if (!root.next_sibling().empty()) fail(root.next_sibling(), "expected the file to end after its deck");
    if (is(root, "Deck")) {
      for (pugi::xml_node const card : root.children("Cards")) add(card, "Name", "Quantity", mtgo_zone(card));
    } else if (is(root, "cockatrice_deck")) {
      for (pugi::xml_node const zone : root.children("zone")) {
        Zone const where = cockatrice_zone(zone);
        for (pugi::xml_node const card : zone.children()) add(card, "name", "number", where);
      }
    } else if (is(root, "deck")) {
      for (pugi::xml_node const section : root.children("section")) {
        for (pugi::xml_node const card : section.children()) add(card, "", "qty", octgn_zone(section));
      }
    } else {
      fail(root, "expected MTGO's <Deck>, Cockatrice's <cockatrice_deck> or OCTGN's <deck>");
    }
    return std::move(list_);
  }

 private:
  static bool is(pugi::xml_node node, std::string_view name) { return node.name() == name; }

  [[nodiscard]] std::size_t row_at(std::ptrdiff_t offset) const {
    auto const next = std::ranges::upper_bound(starts_, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
    return static_cast<std::size_t>(next - starts_.begin()) - 1;
  }

  [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view cause) const {
    std::size_t const row = row_at(offset);
    Line const& line = *(*rows_)[row].line;
    std::size_t const column = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)) - starts_[row];
    throw InputError{line, std::min(column, line.text.size()), cause};
  }

  [[noreturn]] void fail(pugi::xml_node node, std::string_view cause) const { fail(node.offset_debug(), cause); }

  [[nodiscard]] Zone mtgo_zone(pugi::xml_node card) const {
    std::string const aside = normalised(card.attribute("Sideboard").as_string("false"));
    if (aside != "true" && aside != "false") fail(card, "expected Sideboard to be true or false");
    return aside == "true" ? Zone::Aside : Zone::Main;
  }

  [[nodiscard]] Zone cockatrice_zone(pugi::xml_node zone) const {
    std::string_view const name = zone.attribute("name").value();
    if (name != "main" && name != "side" && name != "tokens") fail(zone, "expected a zone named main, side or tokens");
    return name == "main" ? Zone::Main : Zone::Aside;
  }

  [[nodiscard]] Zone octgn_zone(pugi::xml_node section) const {
    std::string const name = normalised(section.attribute("name").value());
    if (auto const zone = card_type(name) ? Zone::Main : zone_named(name)) return *zone;
    fail(section, "expected a section with a name such as Main or Sideboard");
  }

  /// With no attribute for its name, that is the card's text.
  void add(pugi::xml_node card, char const* name_attribute, char const* count_attribute, Zone zone) {
    std::string name = tidied(card.attribute(name_attribute).as_string(card.child_value()));
    std::string const count = tidied(card.attribute(count_attribute).value());
    if (name.empty() || !is_number(count) || count.size() > std::numeric_limits<Int>::digits10) {
      fail(card, fmt::format("expected a card with a name and a whole {}", count_attribute));
    }
    list_.add(*(*rows_)[row_at(card.offset_debug())].line, {std::move(name), std::stoll(count), zone});
  }

  Rows const* rows_;
  std::vector<std::size_t> starts_;  // of each row, in the text that was parsed
  pugi::xml_document document_;
  Decklist list_;
};

}  // namespace

bool is_xml(Rows const& rows) {
  auto const first = std::ranges::find_if_not(rows, &Row::is_blank);
  return first != rows.end() && first->text.starts_with('<');
}

Decklist read_xml(Rows const& rows) { return XmlReader{rows}.read(); }

}  // namespace cards
