// What a day hands back, before any choice of format.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tabletop/dist.hpp>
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

  explicit Outcomes(Dist<Int> const& numbers) : dist{numbers} {}

  template <class T, class Name>
  Outcomes(Dist<T> const& named, Name name, bool is_ranked)
      : dist{named.transform([place = Int{0}](T const&) mutable { return place++; })}, ranked{is_ranked} {
    names.reserve(named.size());
    for (auto const& entry : named) names.emplace_back(name(entry.outcome));
  }

  [[nodiscard]] std::string name_of(Int outcome) const {
    return names.empty() ? std::to_string(outcome) : names[static_cast<std::size_t>(outcome)];
  }
};

/// Results of really rolling. They are random, and so are never recorded.
struct Samples {
  std::vector<Int> values;
  bool single = false;  // one roll was asked for, and not a list
};

/// How often each outcome came up in real rolls. It is never recorded either.
struct Tally {
  std::map<Int, Int> counts;
};

/// What a part returns until it is solved.
struct Unsolved {};

using AnswerValue = std::variant<Int, bool, Rational, Chance, std::string, Outcomes, Samples, Tally, Unsolved>;

/// Where an answer stands in a question that was asked for several values.
struct Sweep {
  std::string title;
  std::vector<std::pair<std::string, Int>> values;
};

struct Answer {
  std::string label;
  AnswerValue value;
  std::optional<Sweep> sweep{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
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
