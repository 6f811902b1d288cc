#include <utf8proc.h>

#include <array>
#include <tabletop/utf8.hpp>

namespace tabletop::utf8 {

char32_t take(std::string_view& text) {
  utf8proc_int32_t character = 0;
  auto const size =
      utf8proc_iterate(reinterpret_cast<utf8proc_uint8_t const*>(text.data()), std::ssize(text), &character);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? static_cast<char32_t>(character) : invalid;
}

void append(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  auto const size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(reinterpret_cast<char const*>(bytes.data()), static_cast<std::size_t>(size));
}

}  // namespace tabletop::utf8
