// Dealt cards do not go into the hand, so a bare name after `deal` may have been meant for the pile.
#include "cards/check/ambiguity.hpp"
#include "node_context.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// Whether the word itself, or the let that it names, asks about the hand.
bool judges_hand(NodeContext const& node) {
  auto const is_of_hand = [](Quantity const& word) {
    using enum Quantity::Kind;
    bool const judges =
        word.kind == Count || word.kind == Size || word.kind == Pattern || word.kind == Highest || word.kind == Lowest;
    return judges && word.holding.is_hand();
  };
  if (!node.expr.is_name() && node.expr.kind != Expr::Kind::Call) return false;
  if (node.means(is_of_hand)) return true;
  auto const anywhere = [&](auto const& self, Expr const& part) -> bool {
    auto const in_arg = [&](Expr const& arg) { return self(self, arg); };
    return part.kind != Expr::Kind::OfPile && (judges_hand(node.at(part)) || std::ranges::any_of(part.args, in_arg));
  };
  Expr const* const body = node.let_body();
  return body != nullptr && anywhere(anywhere, *body);
}

void collect_words_about_hand(NodeContext const& node, std::vector<Extent>& words) {
  if (node.expr.kind == Expr::Kind::OfPile) return;
  if (judges_hand(node)) return words.push_back(node.expr.extent);
  for (Expr const& arg : node.expr.args) collect_words_about_hand(node.at(arg), words);
}

/// The text, with those words asked of a pile.
std::string of_pile(Extent const& text, std::vector<Extent> const& words, Name const& pile) {
  bool const is_word = leading_word(key_of(pile.text)) == key_of(pile.text);
  std::string const name = is_word ? pile.text : fmt::format("\"{}\"", pile.text);
  auto const dotted = [&](Extent const& word) { return std::pair{word, fmt::format("{}.{}", name, word.bare())}; };
  return text.replacing(words | views::transform(dotted) | to_vector);
}

bool is_hand_empty(Script const& script, DeckState const& deck) {
  return deck.total(&DeckState::Stock::held) == 0 && !script.fills_hand;
}

bool reads_last_pile(Script const& script) {
  auto const is_of_pile = [&](Quantity const& part) { return part.holding.has(script.areas - 1); };
  auto const reads = [&](Quantity const& quantity) { return any_node(quantity, is_of_pile); };
  return std::ranges::any_of(script.asked, reads) || (script.given && reads(*script.given));
}

}  // namespace

/// `deal 13 as north: spades >= 5`, and `draw 7; deal 6 as prizes: key >= 1`.
void check_unread_piles(Script const& script, Settings const& settings, Meanings const& meanings) {
  auto const& steps = script.steps->list;
  std::vector<Extent> words;
  for (Expr const* const text : script.questions) {
    collect_words_about_hand({*text, nullptr, script, settings, meanings}, words);
  }
  Offers offers;
  if (!words.empty() && is_hand_empty(script, settings.deck())) {
    Extent const question{script.questions.front()->extent, script.questions.back()->extent};
    for (Step const& step : steps) {
      if (step.pile) offers.push_back({of_pile(question, words, *step.pile), "for that pile"});
    }
    refuse_ambiguous(question, offers, "asks about the hand, which is empty, since dealt cards do not go into it");
  }

  Step const& last = steps.back();
  if (last.verb != Verb::Deal || !last.pile || reads_last_pile(script)) return;
  Extent const line{steps.front().extent, script.questions.empty() ? last.extent : script.questions.back()->extent};
  if (!words.empty()) offers.push_back({of_pile(line, words, *last.pile), "to ask about that pile"});
  if (steps.size() > 1) {
    Extent const deal{steps[steps.size() - 2].extent.end(), last.extent.end()};
    offers.push_back({line.replacing({{deal, ""}}), "to ask about the other cards"});
  }
  refuse_ambiguous(line, offers, "ends by dealing a pile that its question never reads");
}

}  // namespace cards
