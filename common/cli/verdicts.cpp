#include "verdicts.hpp"

#include <filesystem>

#include "files.hpp"

namespace tabletop {
namespace {

std::optional<Record> load(std::string const& path) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  return read_record(ReaderSource{open_file(path)}.read_all(), path);
}

std::string word_for(Verdict verdict) {
  switch (verdict) {
    case Verdict::Same: return "pass";
    case Verdict::Changed: return "fail (the answer changed)";
    case Verdict::NotRecorded: return "not recorded yet; run --record";
    case Verdict::NotGiven: break;
  }
  return "fail (recorded, but no longer answered)";
}

}  // namespace

std::string answers_path(Arguments const& arguments) {
  return std::filesystem::path{arguments.file.value_or("")}.replace_extension(".answers").string();
}

Record recorded_answers(Arguments const& arguments) {
  std::string const path = answers_path(arguments);
  if (auto recorded = load(path)) return *recorded;
  throw std::runtime_error{fmt::format("there is no '{}' to check against; write it with --record", path)};
}

bool check_answers(Arguments const& arguments, Record const& recorded, Record const& now, Report& report) {
  std::string const path = answers_path(arguments);
  if (recorded.input != now.input) {
    std::string const verdict = "fail (the input changed)";
    for (auto const& entry : now.entries) report.add({entry.label, verdict});
    throw std::runtime_error{
        fmt::format("the input changed since '{}' was recorded; if you meant it to, run --record --force", path)};
  }

  // A part that is still being solved fails nothing, but a check of nothing at all does not pass.
  bool any_passed = false;
  bool any_failed = false;
  for (auto const& [entry, verdict] : compare_records(recorded, now)) {
    if (verdict == Verdict::NotGiven && arguments.selects_answers) continue;
    report.add({entry.label, word_for(verdict)});
    any_passed = any_passed || verdict == Verdict::Same;
    any_failed = any_failed || verdict == Verdict::Changed || verdict == Verdict::NotGiven;
  }
  return any_passed && !any_failed;
}

void record_answers(Arguments const& arguments, Record const& now, Report& report) {
  std::string const path = answers_path(arguments);
  Record recorded = load(path).value_or(Record{now.input, {}});
  if (recorded.input != now.input) {
    if (!arguments.force) {
      throw std::runtime_error{
          fmt::format("the input changed since '{}' was recorded; add --force to replace it", path)};
    }
    recorded.entries.clear();
  }

  auto const comparisons = compare_records(recorded, now);
  Record merged{now.input, {}};
  for (auto const& [entry, verdict] : comparisons) {
    if (verdict == Verdict::Changed && !arguments.force) {
      throw std::runtime_error{
          fmt::format("the answer to '{}' differs from the one in '{}'; add --force to replace it", entry.label, path)};
    }
    bool const stale = verdict == Verdict::NotGiven && arguments.force && !arguments.selects_answers;
    if (!stale) merged.entries.push_back(entry);
  }
  write_file(path, write_record(merged));
  for (auto const& [entry, verdict] : comparisons) {
    if (verdict != Verdict::NotGiven) {
      report.add({entry.label, std::string{verdict == Verdict::Same ? "unchanged" : "recorded"}});
    }
  }
}

}  // namespace tabletop
