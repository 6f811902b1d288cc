// Decklists as sites and games export them. The cards are invented, and each expected reading is written by hand.
#include <fmt/ranges.h>

#include <tabletop/text.hpp>

#include "cards/cli/day.hpp"
#include "cards/decklists/decklist.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/offers.hpp"
#include "support/shell.hpp"

namespace {

using Readings = std::vector<std::pair<std::string, std::string>>;

/// `4 A{Land}; -2 B; *1 C` has a group, a card that is set aside and a commander.
std::string reading_of(std::string const& text) {
  std::vector<std::string> parts;
  for (auto const& entry : cards::read_decklist(tabletop::lines_of(text)).entries) {
    std::string_view const sign = entry.zone == cards::Zone::Main ? "" : (entry.zone == cards::Zone::Aside ? "-" : "*");
    parts.push_back(fmt::format("{}{} {}", sign, entry.copies, entry.name));
    if (!entry.groups.empty()) parts.back() += fmt::format("{{{}}}", fmt::join(entry.groups, ","));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

void check_readings(Readings const& readings) {
  for (auto const& [text, reading] : readings) {
    CAPTURE(text);
    CHECK(reading_of(text) == reading);
  }
}

support::Reply ask_about(std::string const& list, std::string const& questions = "draw 1: 1") {
  support::Options options;
  options.files = {{"list", list}};
  return support::ask(cards::day(), "deck from \"list\"\n" + questions, options);
}

}  // namespace

TEST_CASE("lists: printings and marks are no part of a name") {
  for (std::string const line :
       {"2x Old Mill (M10) 146a *F*", "2 Old Mill (m10) 7", "2 Old Mill (ABC)", "2 Old Mill () 12", "2 Old Mill [ABC]",
        "2 [ABC] Old Mill", "2 [abc#12] Old Mill", "2 Old Mill [ABC:12]", "2 Old Mill # a spare, #2", "2× Old  Mill",
        "2 Old Mill (ABC:12) *E* *F*", "2 Old Mill <showcase> [ABC] (F)", "2 Old Mill (plst) PD2-15 ^To buy,#37d67a^",
        "\t2\u00A0Old\u2003Mill\u200B (ABC) 1 "}) {
    CAPTURE(line);
    CHECK(reading_of(line).starts_with("2 Old Mill"));
    CHECK(cards::read_decklist(tabletop::lines_of(line)).entries.at(0).name == "Old Mill");
  }
  check_readings({{"2 A (ZNR) 278 *F* #Land #!Early Game # why not", "2 A{Land,Early Game}"},
                  {"2 A (ABC) 1 #2drop", "2 A{2drop}"},
                  {"2 A (abc) 1 [ETB,Card Draw{noPrice}] ^Have,#37d67a^", "2 A{ETB,Card Draw}"},
                  {"2 A (abc) 1 [ETB]", "2 A{ETB}"},
                  {"1 A *CMDR*\n1 B # !Commander\n1 C [Commander{top}]\n9 D", "*1 A; *1 B; *1 C; 9 D"},
                  {"1 A [Sideboard]\n1 B [Ramp,Maybeboard]\n1 C [Ideas{noDeck}]\n9 D", "-1 A; -1 B{Ramp}; -1 C; 9 D"}});
}

TEST_CASE("lists: a name that only looks decorated stays whole") {
  for (std::string const name : {"Unit 7", "Reactor MK 2", "Strike (Red)", "Strike (红)", "Samurai #2", "#1 Fan",
                                 "Unown [A]", "Unown [É]", "[Boss] Dragon", "[X] Ray", "Erase (Not That One)",
                                 "A, the B // C", "This|That", "Golem (2)", "Potion+", "C# Minor", "[ABC]", "Up ^^"}) {
    CHECK(reading_of("3 " + name) == "3 " + name);
  }
  CHECK(reading_of("// Energy\n3 Reactor MK 2") == "3 Reactor MK 2{Energy}");
}

TEST_CASE("lists: headings") {
  check_readings({
      {"9 A\nSIDEBOARD:\n2 B", "9 A; -2 B"},
      {"About\nName 4 Colours\n\nCommander\n1 A\n\nCompanion\n1 B\n\nDeck\n9 C", "*1 A; -1 B; 9 C"},
      {"9 A\n//Sideboard\n2 B\n// against mills\n1 C\n#Maybeboard\n1 D", "9 A; -2 B; -1 C; -1 D"},
      {"9 A\nSideboard (15)\n2 B", "9 A; -2 B"},
      {"// 9 Maindeck\n9 A\n// 2 Sideboard\n2 B", "9 A; -2 B"},
      {"Creature\n2 A\n//Lands\n6 B\n// the rest\n1 C\nRamp (3)\n3 D", "2 A{Creature}; 6 B{Lands}; 1 C; 3 D{Ramp}"},
      {"Sideboard\n1 A [Sideboard]\n\nTutor\n2 B [Tutor]", "-1 A; 2 B{Tutor,Tutor}"},
      {"Ideas\n1 A [Ideas{noDeck}]\n\nLand\n2 B", "-1 A; 2 B{Land}"},
      {"9 A\nSideboard\nCreatures (2)\n2 B\n\nInstants (1)\n1 C", "9 A; -2 B; -1 C"},
      {"9 A\nSideboard\n1 B\n// Lands\n2 C\n//Main\n1 D", "9 A; -1 B; -2 C; -1 D"},
      {"# Updated: 2024\n9 A\n// About\n2 B", "9 A; 2 B"},
      {"# Sideboard\n9 A\n# Maybeboard\n1 B", "9 A; -1 B"},
      {"# Commander\n4 A\n\n20 B", "4 A; 20 B"},
      {"Commander\n\n1 A\n1 B\n\n9 C", "*1 A; *1 B; 9 C"},
      {"// Commander\n1 A\n// Ramp\n9 C", "*1 A; 9 C"},
      {"Deck\n9 C\nCommander\n1 A\n\n1 B", "9 C; *1 A; *1 B"},
      {"Leaders\n1 | A\n\n9 x B\nEgg Deck\nC x4", "-1 A; 9 B; -4 C"},
      {"COMMANDER: 1 A\n[Lands]\n9xB <cost=2;>", "*1 A; 9 B{Lands}"},
      {"9 LANDS\n4 A\n5 B [Legend]\n2 Sideboard\n2 C", "4 A{LANDS}; 5 B{Legend,LANDS}; -2 C"},
      {"30 Land\n30 Spell", "30 Land; 30 Spell"},
      {"// 9 Maindeck\n9 A\n// 2 Tokens\n2 B", "9 A; -2 B{Tokens}"},
      {"// 11 Maindeck\n9 A\n// 2 Tokens\n2 B", "9 A; 2 B{Tokens}"},
      {"Mine\n\nA: B\n\nEvent (3)\n3x C  ••\n\n6 influence spent (max 15)\n45 cards (min 45)", "3 C{Event}"},
      {"[shop]\nCredits=1\n[main]\n; mine\nA|AAA", "1 A"},
      {"60 of mine,,\n,Count,Name,Simple Name\n,2,A (Foil),A", "2 A"},
      {R"(<deck><section name="Main"><card qty="2">A</card></section><section name="Odd"/></deck>)", "2 A"},
      {"9 C\n\nCompanion\n1 A\n\n3 B", "9 C; -1 A; -3 B"},
      {"9 A\nAttractions (2)\n2 B\n// Planes\n1 C\n---- Market ----\n5 D", "9 A; -2 B; -1 C; -5 D"},
      {"Crypt (12 cards)\n12 A\n\nLibrary (60 cards)\n60 B", "-12 A; 60 B"},
      {"// 2 Tokens\n// 2 Creature\n2 A\n\n// 9 Maindeck\n9 B", "-2 A{Creature}; 9 B"},
      {"// Creatures\n// the rest\n9 A\nLands (2)\n// basics\n2 B", "9 A; 2 B{Lands}"},
      {"9 A\nExtra\n2 B\nSB\n1 C\n12 Cards Total", "9 A; -2 B; -1 C"},
      {"Energy: Water\n>mine\n; for the league\n9 A", "9 A"},
  });
}

TEST_CASE("lists: with no headings, blank lines decide") {
  check_readings({{"\n60 A\n\n\n15 B\n\n", "60 A; -15 B"},
                  {"25 A\n\n15 B", "25 A; 15 B"},
                  {"40 A\n\n15 B", "40 A; -15 B"},
                  {"40 A\n\n15 B\n\n5 C", "40 A; 15 B; 5 C"},
                  {"15 A\n\n80 B", "-15 A; 80 B"},
                  {"99 A\n\n7 B\n\n1 C", "99 A; -7 B; *1 C"},
                  {"99 A\n1 B *CMDR*\n\n7 C", "99 A; *1 B; -7 C"},
                  {"9 A\n\n1 B\nSB: 2 C", "9 A; 1 B; -2 C"},
                  {"Deck\n9 A\n\n2 B", "9 A; 2 B"},
                  {"//Main\n60 A\n\n// spares\n2 B", "60 A; -2 B"},
                  {"9 A\n\n//Lands\n2 B", "9 A; 2 B{Lands}"},
                  {"1 A\n1 B\n\n98 C", "*1 A; *1 B; 98 C"}});
}

TEST_CASE("lists: every format's sample is the same deck") {
  auto const samples = support::files_under({"tests/days/cards/samples"}, "");
  REQUIRE(samples.size() >= 12);
  for (auto const& path : samples) {
    CAPTURE(path.string());
    bool const by_number = path.extension() == ".ydk";
    auto const reply =
        ask_about(support::read_file(path), by_number ? "draw 1: \"00000077\" == 1\ndraw 6: \"5\" == 1"
                                                      : "draw 1: \"Old Mill\" == 1\ndraw 6: \"Owl, Awake\" == 1");
    CHECK(reply.values() == std::vector<std::string>{"1/2", "1"});
    CHECK(reply.said.starts_with("note: list: a deck of 6 cards, with 2 set aside"));
    CHECK(std::ranges::count(reply.said, '\n') == 1);
  }
}

TEST_CASE("lists: what no format explains is an error with its place") {
  for (auto const& [text, place] : Readings{
           {"4 A\nSidebord\n2 B", "2:1: error: this line may be a title or a card"},
           {"4 A\n> 2 B", "2:1"},
           {"[\"A\"]", "1:1: error: JSON is not read"},
           {"name,cost\nA,1", "1:1: error: this header has no column of counts"},
           {"4 A\nSidebord (2)\n2 B", "2:1"},
           {"4 A\n  Old Mill\n2 B", "2:3"},
           {"4 A\nCreatures (20)", "2:1"},
           {"4 A\nTotal Cards: 4", "2:1"},
           {"4 (ABC) 12", "1:1"},
           {"4 Lim-D\xFBl", "1:8"},
           {"9223372036854775807 A\n1 B", "2:1"},
           {"{\"cards\": []}", "1:1: error: JSON is not read"},
           {"<Deck>\n<Cards Quantity=\"x\" Name=\"A\"/></Deck>", "2:2"},
           {"<Deck>\n<Cards Quantity=\"1\" Name=\"A\" Sideboard=\"maybe\"/></Deck>", "2:2"},
           {"<Deck>\n<Cards Quantity=\"1\" Name=\"A\"/>", "2:"},
           {"<Deck/>\n<Deck/>", "2:2"},
           {"<html/>", "1:2"},
           {"<cockatrice_deck>\n<zone name=\"hand\"/></cockatrice_deck>", "2:2"},
           {"Count,Name\n1,Owl, Awake", "2:7"},
           {"Count,Name\n1.5,A", "2:1"},
           {"Deck\n4 A\n\nDeck\n4 B", "4:1"},
           {"Count,Name\n1,\"A", "2:3"},
           {"Count,Name,Board\n1,A,binder", "2:5"},
           {"Count,Name,Sideboard\n4,A,1", "2:5"},
           {"Count,Qty,Name\n1,2,A", "1:1"},
           {"[main]\n1 A\n[spares]\n1 B", "3:1"},
           {"[metadata]\n1 A", "2:1"},
           {"#main\n12\nOld Mill", "3:1"},
           {"# 1x (2) A\n# 1x B\nAAEC", "2:1"},
           {"# 1x (2) A\nAAEC\n# 1x (2) A\nAAEC", "4:1"},
       }) {
    CAPTURE(text);
    auto const reply = ask_about(text);
    CHECK(reply.answers.empty());
    CHECK(reply.said.starts_with("list:" + place));
  }
}

TEST_CASE("lists: the size of the deck is never guessed, and each way out gives the deck that it names") {
  struct Doubtful {
    std::string list, said;
    std::vector<int> sizes;
  };
  for (auto const& [list, said, sizes] : std::vector<Doubtful>{
           {"17 A\n23 B\n\n19 C", "blocks of 40, 19", {59}},
           {"40 A\n\n20 B", "blocks", {60}},
           {"45 A\n\n15 B", "blocks", {60}},
           {"8 A\n\n12 B", "blocks", {20}},
           {"85 A\n\n14 B", "blocks", {99}},
           {"1 A\n98 B\n1 C", "without", {100}},
           {"1 A\n49 C\n49 D\n1 B", "without \"B\"", {99, 100}},
           {"1 B\n50 A", "without \"B\"", {50, 51}},
           {"50 B\n1 A", "without \"A\"", {50, 51}},
           {"4 A\nOld Mill (4)\n2 B", "Old Mill", {6}},
           {"4 A #Sideboard", "tag", {4}},
           {"Deck (60)\n58 A", "states 60", {58}},
           {"Deck (50)\n50 A\nWishes (7)\n7 B", "Wishes", {57}},
           {"60 A\n// Wishes\n7 B", "Wishes", {67}},
       }) {
    CAPTURE(list);
    auto const refused = ask_about(list);
    CHECK(refused.answers.empty());
    CHECK_CONTAINS(refused.errors().at(0), said);
    auto const others = support::mended("deck from \"list\"", refused.errors().at(0));
    REQUIRE(others.size() == sizes.size());
    support::Options options;
    options.files = {{"list", list}};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      CHECK_CONTAINS(support::ask(cards::day(), others[i].text, options).said, fmt::format("of {} cards", sizes[i]));
    }
  }
  for (std::string const list : {"60 A\n\n15 B", "Deck\n40 A\n\n20 B", "//Lands\n40 A\n\n//Spells\n20 B", "99 A\n\n1 B",
                                 "100 A\n1 B *CMDR*", "Commander\n1 A\n\n99 B", "Ramp (4)\n3 A\n1 B", "Deck\n1 B\n50 A",
                                 "Leader\n1 C\n\n1 B\n50 A", "Ramp (40)\n40 A\nRest (20)\n20 B"}) {
    CAPTURE(list);
    CHECK(ask_about(list).ok);
  }
  CHECK_CONTAINS(ask_about("1 A\n\n99 B").said, "99 cards, with 1 set aside; the commander is 'A'");
  CHECK(ask_about("1 A\n\n3 B", "deck from \"list\" whole without b\ndraw 1: a == 1").values().at(0) == "1/3");
}

TEST_CASE("lists: a name with its code is only those copies, and a name without it is all of them") {
  std::string const list = "3 Pup (AAA) 12\n1 Pup (BBB) 40\n2 Dart (Core Set)\n4 Dart (Second Set)";
  CHECK(ask_about(list,
                  "draw 1: \"Pup (AAA) 12\" == 1\ndraw 1: pup == 1\ndraw 1: dart == 1\nseen 2 pup\ndraw 1: pup == 1")
            .values() == std::vector<std::string>{"3/10", "2/5", "3/5", "1/4"});
  CHECK(ask_about("2 Pup A1 87\n1 Pup P-A 3\n1 Ebb/Flow\n2 Ebb /// Flow\n4 Owl",
                  "draw 1: pup == 1\ndraw 1: \"Ebb / Flow\" == 1")
            .values() == std::vector<std::string>{"3/10", "3/10"});
  CHECK_CONTAINS(ask_about(list, "seen pup\ndraw 1: \"Pup (BBB) 40\"").said, "it is not known");
}

TEST_CASE("lists: names and groups") {
  std::string const list =
      "//Sorceries\n1 Dawn // Dusk\n1 Ebb // Flow\n1 Ebb // Tide\n// others\n2 Mill (ABC) 1 #Mana\n2 Mill (XYZ) 2\n"
      "1 Owl #Dawn #Bird\n//Sideboard\n1 Owl #Night\n2 Spare #Mana";
  auto const chance = [&](std::string const& name, std::string const& before = "") {
    return ask_about(list, before + "draw 1: " + name + " == 1").values().at(0);
  };
  CHECK(chance("sorcery") == "3/8");
  CHECK(chance("SORCERIES") == "3/8");
  CHECK(chance("mana") == "1/2");
  CHECK(chance("night") == "1/8");
  CHECK(chance("dawn + \"Dawn // Dusk\" - 1") == "1/8");
  CHECK(chance("mana", "group mana = owl\n") == "1/8");
  CHECK(chance("mill", "group mill = mill, owl\n") == "5/8");
  CHECK(chance("owl", "seen spare, 2 mill\n") == "1/6");
  CHECK(chance("\"Mill (ABC) 1 #Mana\"") == "1/4");
  CHECK_CONTAINS(ask_about(list, "draw 1: ebb").said, "front of several");
  CHECK_CONTAINS(ask_about(list, "hold spare").said, "'spare' is set aside");
  CHECK_CONTAINS(ask_about(list, "hold bird").said, "is a group");

  CHECK(
      ask_about("1 Queen *CMDR*\n//Lands\n3 Mill\n2 Ford\n//Sideboard\n1 Owl", "hold mill\nshow deck").values().at(0) ==
      "Deck (5), read as text from Arena, MTGO, Moxfield, Archidekt and their like\n  3 Mill, 1 held\n  2 Ford\n"
      "Set aside (2)\n  1 Queen, a commander\n  1 Owl\nGroups\n  Lands (5): Mill; Ford");
}
