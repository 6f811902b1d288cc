#include "scopes.hpp"

#include <tabletop/text.hpp>

namespace cards {

using namespace tabletop;

std::optional<Scopes::Bound> Scopes::argument(Bound name) {
  if (name.within == nullptr) return std::nullopt;
  auto const& parameters = name.within->let->parameters;
  auto const found = std::ranges::find(parameters, key_of(name.expr->text));
  if (found == parameters.end()) return std::nullopt;
  return name.within->call.arg(static_cast<std::size_t>(found - parameters.begin()));
}

Scopes::Bound Scopes::through_parameters(Bound name) {
  auto const given = name.expr->is_name() ? argument(name) : std::nullopt;
  return given ? through_parameters(*given) : name;
}

std::optional<Scopes::Bound> Scopes::expand(Bound name) {
  Expr const& expr = *name.expr;
  if (!expr.is_name() && expr.kind != Expr::Kind::Call) return std::nullopt;
  auto const fail = [&](std::string_view why) { expr.place.fail(fmt::format("{} {}", quote(expr.text), why)); };
  if (auto const given = argument(name)) {
    if (!expr.is_name()) fail("is a parameter here, and takes no arguments; give the parameter another name");
    return given;
  }

  Let const* const let = lets_->find(expr);
  if (let == nullptr) return std::nullopt;
  if (deck_->has_card_or_group(expr.text)) fail("is both a let and a card or group; give the let another name");
  if (let->parameters.size() != expr.args.size()) {
    fail(let->parameters.empty() ? "takes no arguments; leave the brackets out"
                                 : fmt::format("takes an argument for each of ({})",
                                               printable(fmt::format("{}", fmt::join(let->parameters, ", ")))));
  }
  for (Use const* outer = name.within; outer != nullptr; outer = outer->call.within) {
    if (outer->let == let) fail("uses itself; write it with other names");
  }
  if (used_.insert(let).second) bodies_.push_back(&let->body);
  return Bound{&let->body, &uses_.emplace_back(Use{let, name})};
}

Expr const* Scopes::quoted(Bound name) {
  if (name.expr->kind == Expr::Kind::Quoted) return name.expr;
  auto const meant = expand(name);
  return meant ? quoted(*meant) : nullptr;
}

}  // namespace cards
