// Redacted answers: digests that can tell a changed answer without giving it away.
// The format is in docs/command-line.md.
#pragma once

#include <tabletop/parse.hpp>

#include "day/answer.hpp"

namespace tabletop {

struct Record {
  struct Entry {
    std::string digest;
    std::string label;  // equal labels are told apart by their order
    bool operator==(Entry const&) const = default;
  };

  std::string input;  // the digest of the text of every file read
  std::vector<Entry> entries;
  bool operator==(Record const&) const = default;
};

/// Throws InputError if the file is damaged or of a newer format.
Record read_record(Lines lines, std::string const& file);
std::string write_record(Record const& record);

/// Takes answers and shows none of them.
class Recorder : public Report {
 public:
  void add(Answer const& answer) override;

  /// The salt comes last, because it is known only when all the input has been read.
  [[nodiscard]] Record record(std::string const& input) const;

  /// The labels of the parts that gave no answer to record.
  [[nodiscard]] std::vector<std::string> const& unsolved() const { return unsolved_; }

  /// Those of the answers that are not exact, and so could change with no fault.
  [[nodiscard]] std::vector<std::string> const& approximate() const { return approximate_; }

 private:
  std::vector<Record::Entry> unsalted_;
  std::vector<std::string> approximate_;
  std::vector<std::string> unsolved_;
};

enum class Verdict : std::uint8_t { Same, Changed, NotRecorded, NotGiven };

struct Comparison {
  Record::Entry entry;  // the present one, if there is one
  Verdict verdict;
};

/// The answers given now, and then those that are only in the record.
std::vector<Comparison> compare_records(Record const& recorded, Record const& now);

}  // namespace tabletop
