// What a day hands back, before any choice of format.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tabletop/dist.hpp>
#include <tabletop/numbers/approximation.hpp>
#include <variant>
#include <vector>

namespace tabletop {

struct Chance {
  Rational value;
};

/// A distribution of numbers or, if there are names, of places in that list.
struct Outcomes {
  Dist<Int> dist;
  std::vector<std::string> names;
  bool ranked = true;  // whether "at least" means anything

  /// Where names are ranked by numbers, those. They let distributions that lack some names stand side by side.
  std::vector<Int> ranks;

  /// Where each name is that of a tuple, its places.
  std::vector<std::vector<std::variant<Int, std::string>>> tuples;

  /// The roll is a condition, such as a comparison, so a reader wants the chance of its 1.
  bool is_condition = false;

  /// The roll has no greatest outcome, and the last of `dist` stands for all the rest.
  bool endless = false;

  /// Where `dist` is not the whole roll, its mean and its variance. One that is infinite is left out, and one
  /// that could not be bounded is unknown.
  std::optional<std::pair<std::optional<Approximation>, std::optional<Approximation>>> figures;

  static constexpr std::string_view rest_name = "more";

  explicit Outcomes(Dist<Int> const& numbers) : dist{numbers} {}

  template <class T, class Name>
  Outcomes(Dist<T> const& named, Name name, bool is_ranked)
      : dist{named.transform([place = Int{0}](T const&) mutable { return place++; })}, ranked{is_ranked} {
    names.reserve(named.size());
    for (auto const& entry : named) {
      names.emplace_back(name(entry.outcome));
      if constexpr (std::same_as<T, Int>) ranks.push_back(entry.outcome);
    }
  }

  [[nodiscard]] bool is_rest(Int outcome) const { return endless && outcome == dist.max(); }

  [[nodiscard]] std::string name_of(Int outcome) const {
    if (is_rest(outcome)) return std::string{rest_name};
    return names.empty() ? std::to_string(outcome) : names[static_cast<std::size_t>(outcome)];
  }
};

/// Results of really rolling. They are random, and so are never recorded.
struct Samples {
  std::vector<Int> values;
  bool single = false;              // one roll was asked for, and not a list
  std::optional<Outcomes> named{};  // NOLINT(readability-redundant-member-init): if so, the values are places in this
};

/// How often each outcome came up in real rolls. It is never recorded either.
struct Tally {
  std::map<Int, Int> counts;
  std::optional<Outcomes> named{};  // NOLINT(readability-redundant-member-init): as for Samples
};

/// What a part returns until it is solved.
struct Unsolved {};

using AnswerValue = std::variant<Int, bool, Rational, Chance, std::string, Outcomes, Samples, Tally, Unsolved>;

/// Where an answer stands in a question that was asked for several values.
struct Sweep {
  struct Value {
    std::string name;
    Int number;
    std::string text{};  // NOLINT(readability-redundant-member-init): if there is one, the number is only its place

    [[nodiscard]] std::string shown() const { return text.empty() ? std::to_string(number) : text; }
    bool operator==(Value const&) const = default;
  };

  std::string title;
  std::vector<Value> values;

  /// `k = 1, n = 2`, for at most so many of the first names.
  [[nodiscard]] std::string setting(std::size_t names = std::string::npos) const {
    std::string text;
    for (Value const& value : std::span{values}.first(std::min(names, values.size()))) {
      text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", value.name, value.shown());
    }
    return text;
  }
  /// What a label or an error ends with.
  [[nodiscard]] std::string suffix() const { return values.empty() ? "" : " for " + setting(); }
};

/// Whose answer it is, in a contest with one for each player. The answer's value is that player's share of the prize.
struct Contender {
  Sweep of;  // the contest, and its setting
  std::string name;
  Rational win, tie;  // the chances of taking the prize alone, and of sharing it
};

/// Which option an answer is the worth of, where there is one for each.
struct Alternative {
  Sweep of;  // the question, and the setting at which the choice is made
  std::string name;
  bool is_chance = false;  // even if the value is a plain fraction
  bool higher_is_better = true;
};

/// What else there is to say where two rolls are compared for equality, and the answer is about their odds.
struct Tie {
  bool same_odds;
  Approximation chance;  // that one roll of each gives the same result
};

/// A choice that comes before any chance. The answer's value is that of the best option.
struct Decision {
  struct Option {
    std::string name;
    Rational value;  // a chance, if the answer is one
  };

  std::vector<Option> options;

  /// The first among equals.
  [[nodiscard]] Option const& best() const { return *std::ranges::max_element(options, {}, &Option::value); }
};

// NOLINTNEXTLINE(bugprone-exception-escape): it takes moving a std::variant to throw
struct Answer {
  std::string label;
  AnswerValue value;
  std::optional<Sweep> sweep{};         // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
  std::optional<Contender> player{};    // NOLINT(readability-redundant-member-init): as for the sweep
  std::optional<Tie> tie{};             // NOLINT(readability-redundant-member-init): as for the sweep
  std::optional<Decision> decision{};   // NOLINT(readability-redundant-member-init): as for the sweep
  std::optional<Alternative> option{};  // NOLINT(readability-redundant-member-init): as for the sweep

  /// If it is above 0, the answer is approximate, and this bounds the error of its value or of each of its chances.
  double within = 0;
  Int trials = 0;                // if it is above 0, the answer is an estimate from so many random trials
  bool chosen = false;           // it is the best of several options
  bool echoes_question = false;  // its label is only the text of the question
};

using Write = std::function<void(std::string_view)>;

/// Takes the answers as they come. If `add` throws, nothing of that answer has been written.
class Report {
 public:
  Report() = default;
  Report(Report const&) = delete;
  Report& operator=(Report const&) = delete;
  virtual ~Report() = default;

  virtual void add(Answer const& answer) = 0;
  virtual void end_question() {}
  virtual void end() {}
};

}  // namespace tabletop
