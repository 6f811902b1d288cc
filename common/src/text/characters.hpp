// What the helpers for puzzle input take for a space and for a minus sign. They agree with `normalised`.
#pragma once

#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

namespace tabletop::detail {

/// The bytes of the first character, or 0 if there is none.
inline std::size_t character_size(std::string_view text) {
  std::string_view rest = text;
  if (!rest.empty()) utf8::take(rest);
  return text.size() - rest.size();
}

/// The bytes of the first character if its plain form is this one, and else 0.
inline std::size_t size_if(char plain, std::string_view text) {
  if (text.empty() || (' ' <= text.front() && text.front() <= '~')) return text.starts_with(plain) ? 1 : 0;
  std::size_t const size = character_size(text);
  return normalised(text.substr(0, size)) == std::string_view{&plain, 1} ? size : 0;
}

/// The bytes of all the invisible characters at the start, such as zero-width spaces.
inline std::size_t invisible_size(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && static_cast<unsigned char>(rest.front()) >= 0x80 &&
         normalised(rest.substr(0, character_size(rest))).empty()) {
    utf8::take(rest);
  }
  return text.size() - rest.size();
}

/// The bytes of all the spaces and invisible characters at the start.
inline std::size_t spaces_size(std::string_view text) {
  std::size_t size = 0;
  while (std::size_t const next = size_if(' ', text.substr(size)) + invisible_size(text.substr(size))) size += next;
  return size;
}

/// The bytes of the digits at the start, with any sign before them; 0 if there are no digits.
inline std::size_t number_size(std::string_view text) {
  std::size_t const sign = size_if('-', text) + size_if('+', text);
  std::size_t const end = std::min(text.find_first_not_of("0123456789", sign), text.size());
  return end > sign ? end : 0;
}

}  // namespace tabletop::detail
