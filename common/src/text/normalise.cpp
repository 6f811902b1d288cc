#include "normalise.hpp"

#include <utf8proc.h>

#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

namespace tabletop {

void detail::append_normalised(std::string& text, char32_t character) {
  switch (character) {
    case U'\t':
    case 0xA0:  // no-break, figure, thin, narrow no-break and ideographic spaces; a BOM left where files were joined
    case 0x2007:
    case 0x2009:
    case 0x202F:
    case 0x3000:
    case 0xFEFF: text += ' '; break;
    case U'−':
    case U'–': text += '-'; break;
    case U'×': text += '*'; break;
    case U'≥': text += ">="; break;
    case U'≤': text += "<="; break;
    case U'≠': text += "!="; break;
    case U'“':
    case U'”':
    case U'„': text += '"'; break;
    case U'‘':
    case U'’': text += '\''; break;
    case 0xFE0E:  // these only choose between the text and emoji forms of a suit
    case 0xFE0F: break;
    case utf8::invalid: text += '\xFF'; break;
    case U'ς': text += "σ"; break;  // the form at the end of a word, so that ΟΔΟΣ is οδος
    default: utf8::append(text, static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character))));
  }
}

std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) detail::append_normalised(plain, utf8::take(text));
  return plain;
}

}  // namespace tabletop
