#include <algorithm>
#include <tabletop/passage.hpp>

#include "normalise.hpp"

namespace tabletop {

void Passage::append(Line line) {
  auto const index = static_cast<std::uint32_t>(lines_.size());
  std::string_view rest = lines_.emplace_back(std::move(line)).text;
  std::size_t const size = rest.size();
  if (text_.empty()) {
    origins_.reserve(size);
  } else {
    text_ += ' ';
    origins_.push_back({index, 0, 0});
  }

  std::size_t const start = text_.size();
  while (!rest.empty()) {
    auto const begin = static_cast<std::uint32_t>(size - rest.size());
    std::size_t const before = text_.size();
    detail::take_normalised(rest, text_);
    auto const end = static_cast<std::uint32_t>(size - rest.size());
    if (before == start && text_.ends_with(' ')) text_.resize(start);
    // What is invisible goes with the character before it, in all of that one's bytes.
    for (std::size_t at = before; at > start && text_.size() == before && origins_[at - 1].end == begin; --at) {
      origins_[at - 1].end = end;
    }
    while (origins_.size() < text_.size()) origins_.push_back({index, begin, end});
  }
  text_.resize(std::min(find_unquoted('#', start), text_.size()));
  text_.resize(text_.find_last_not_of(' ') + 1);
  origins_.resize(text_.size());
}

Passage Passage::before(std::size_t end) const {
  Passage start = *this;
  start.text_.resize(text().substr(0, end).find_last_not_of(' ') + 1);
  start.origins_.resize(start.text_.size());
  return start;
}

std::size_t Passage::find_unquoted(char wanted, std::size_t from) const {
  for (std::size_t at = from; at < text_.size(); ++at) {
    if (text_[at] == wanted) return at;
    if (text_[at] != '"') continue;
    // A quote that is never closed may mean inches.
    if (auto const close = text_.find('"', at + 1); close != std::string::npos) at = close;
  }
  return std::string::npos;
}

std::string Passage::written(std::size_t from, std::size_t to) const {
  std::string result;
  for (std::size_t at = from; at < std::min(to, text_.size()); ++at) {
    auto const [line, begin, end] = origins_[at];
    bool const shown = at > from && text_[at - 1] != ' ' && begin < end && origins_[at - 1].begin == begin;
    if (shown) continue;                            // the second byte of `≥`, say
    std::size_t const start = at == 0 ? 0 : begin;  // a label keeps whatever invisible text leads it
    std::string_view const piece = std::string_view{lines_[line].text}.substr(start, end - start);
    detail::append_written(result, begin == end ? " " : piece);  // the space between two lines has no origin
  }
  if (result.ends_with(' ')) result.pop_back();
  return result;
}

std::string Passage::between(std::size_t before, std::size_t after) const {
  return line_at(before).text.substr(origins_[before].end, origins_[after].begin - origins_[before].end);
}

Line const& Passage::line_at(std::size_t offset) const {
  return origins_.empty() ? lines_.front() : lines_[origins_[std::min(offset, origins_.size() - 1)].line];
}

InputError Passage::error(std::size_t offset, std::string_view cause) const {
  std::size_t const end = origins_.empty() ? 0 : origins_.back().end;
  return InputError{line_at(offset), offset < origins_.size() ? origins_[offset].begin : end, cause};
}

void Place::fail(std::string_view cause) const { throw passage->error(offset, cause); }
void Place::fail_at_limit(std::string_view cause) const { throw InputPastLimit{passage->error(offset, cause)}; }

}  // namespace tabletop
