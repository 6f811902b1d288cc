// What the fuzzers share. Any exception that gets out of them is a finding, as is a crash.
#pragma once

#include <tabletop/text.hpp>

#include "cli/redacted.hpp"
#include "output/formats.hpp"
#include "support/memory.hpp"

inline std::string text_of(std::uint8_t const* data, std::size_t size) { return {data, data + size}; }

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// Nothing may reach a terminal raw.
inline void require_printable(std::string_view text) {
  for (auto const& line : tabletop::lines_of(std::string{text})) require(tabletop::printable(line.text) == line.text);
}

/// Answers on a small budget, in every format.
inline void answer_in_every_format(tabletop::Day const& day, std::string const& text, support::Options options = {}) {
  using namespace tabletop;
  struct Enough {};
  View const view = static_cast<View>(text.size() % 3);
  auto const plain = text_report(require_printable, view);
  auto const json = json_report(require_printable, view);
  auto const csv = csv_report(require_printable, view);
  auto const svg = svg_report(require_printable, view, require_printable);
  Style style{view};
  style.table = style.summary = style.on_terminal = true;
  style.width = 1 + text.size() % 100;
  auto const tables = formats()[text.size() % formats().size()].open(require_printable, style);
  Recorder recorder;
  svg->add({"so that there is something to draw", Chance{0}});
  options.reports = {plain.get(), json.get(), csv.get(), svg.get(), tables.get(), &recorder};
  options.effort = 0.0001;
  options.poll = [polls = std::make_shared<int>(0)](double) {  // each question has its own budget, so bound them all
    if (++*polls > 150) throw Enough{};
  };
  try {
    auto const reply = support::ask(day, text, options);
    require(reply.ok == reply.errors().empty());
    require_printable(reply.said);
  } catch (Enough const&) {
    return;
  }
  svg->end();
  tables->end();
  Record const record = recorder.record("salt");
  require(read_record(lines_of(write_record(record)), "answers") == record);
}
