#include "redacted.hpp"

#include <deque>
#include <tabletop/text.hpp>

#include "output/number_text.hpp"
#include "sha256.hpp"

namespace tabletop {
namespace {

constexpr std::string_view magic = "tabletop-answers ";
constexpr std::string_view heading = "tabletop-answers 1 sha256";
constexpr std::size_t digest_size = 64;
constexpr std::size_t longest_label = 2000;

/// By name and not by place, so that showing outcomes in another order changes nothing.
std::string digest_of(Outcomes const& outcomes) {
  std::vector<std::string> rows;
  Sha256 hash;
  for (auto const& [outcome, weight] : outcomes.dist) {
    std::string row = fmt::format("{} {}\n", outcomes.name_of(outcome), weight.get_str(16));
    if (outcomes.names.empty()) {
      hash.add(row);
    } else {
      rows.push_back(std::move(row));
    }
  }
  std::ranges::sort(rows);
  for (auto const& row : rows) hash.add(row);
  return hash.digest();
}

[[noreturn]] void damaged(Line const& line, std::string_view why) {
  // The excerpt is safe to show: the file holds no answer.
  throw InputError{line, 0,
                   fmt::format("this answers file is damaged: {}; restore it, or delete it and --record again", why)};
}

void check_heading(Line const& line) {
  if (line.text == heading) return;
  if (line.text.starts_with(magic)) {
    std::string const version = line.text.substr(magic.size(), line.text.find(' ', magic.size()) - magic.size());
    if (!version.empty() && version.find_first_not_of("0123456789") == std::string::npos && version > "1") {
      throw InputError{
          line, magic.size(),
          fmt::format("this answers file has the newer format version {}; update tabletop to read it", version)};
    }
  }
  damaged(line, fmt::format("it should begin '{}'", heading));
}

}  // namespace

Record read_record(Lines lines, std::string const& file) {
  while (!lines.empty() && is_blank(lines.back())) lines = lines.first(lines.size() - 1);
  if (lines.empty()) damaged({"", 1, std::make_shared<std::string const>(file)}, "it is empty");
  check_heading(lines.front());
  if (lines.size() < 3 || !lines.back().text.starts_with("end ")) damaged(lines.back(), "its last line is missing");
  if (!lines[1].text.starts_with("input ")) damaged(lines[1], "the input's digest is missing");

  Record record{lines[1].text.substr(6), {}};
  for (auto const& line : lines.subspan(2, lines.size() - 3)) {
    if (line.text.find_first_not_of("0123456789abcdef") != digest_size || line.text[digest_size] != ' ') {
      damaged(line, "this is not a digest and a label");
    }
    record.entries.push_back({line.text.substr(0, digest_size), line.text.substr(digest_size + 1)});
  }
  if (!write_record(record).ends_with("\n" + lines.back().text + "\n")) damaged(lines.back(), "its checksum is wrong");
  return record;
}

std::string write_record(Record const& record) {
  std::string text = fmt::format("{}\ninput {}\n", heading, record.input);
  for (auto const& [digest, label] : record.entries) text += fmt::format("{} {}\n", digest, label);
  return fmt::format("{}end {}\n", text, sha256(text));
}

void Recorder::add(Answer const& answer) {
  // A label is cut so that its line can always be read back; the order still tells such labels apart.
  std::string const label = printable(answer.label.substr(0, longest_label));
  if (answer.within > 0) {
    approximate_.push_back(label);
  } else if (auto const* outcomes = std::get_if<Outcomes>(&answer.value)) {
    unsalted_.push_back({digest_of(*outcomes), label});
  } else if (auto const text = exact_text(answer.value)) {
    auto const& player = answer.player;
    unsalted_.push_back({sha256(player ? fmt::format("{} {} {}", *text, player->win, player->tie) : *text), label});
  } else if (std::holds_alternative<Unsolved>(answer.value)) {
    unsolved_.push_back(label);
  }
}

Record Recorder::record(std::string const& input) const {
  Record record{input, {}};
  std::map<std::string_view, Int> seen;
  for (auto const& [digest, label] : unsalted_) {
    record.entries.push_back({sha256(fmt::format("{}\n{}\n{}\n{}", input, label, ++seen[label], digest)), label});
  }
  return record;
}

std::vector<Comparison> compare_records(Record const& recorded, Record const& now) {
  std::map<std::string_view, std::deque<Record::Entry const*>> waiting;
  for (auto const& entry : recorded.entries) waiting[entry.label].push_back(&entry);

  std::vector<Comparison> result;
  for (auto const& entry : now.entries) {
    auto& same_label = waiting[entry.label];
    if (same_label.empty()) {
      result.push_back({entry, Verdict::NotRecorded});
    } else {
      result.push_back({entry, same_label.front()->digest == entry.digest ? Verdict::Same : Verdict::Changed});
      same_label.pop_front();
    }
  }
  for (auto const& [label, entries] : waiting) {
    for (auto const* entry : entries) result.push_back({*entry, Verdict::NotGiven});
  }
  return result;
}

}  // namespace tabletop
