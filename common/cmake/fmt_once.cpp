// fmt's compiled half, for the days. Debian has it only as a shared library, and loading one takes longer than most
// questions do. The linker still turns to that library for anything that another version of fmt leaves out here.
#include <fmt/format-inl.h>

namespace fmt {

template auto detail::dragonbox::to_decimal(float) noexcept -> detail::dragonbox::decimal_fp<float>;
template auto detail::dragonbox::to_decimal(double) noexcept -> detail::dragonbox::decimal_fp<double>;
template auto detail::thousands_sep_impl<char>(detail::locale_ref) -> detail::thousands_sep_result<char>;
template auto detail::decimal_point_impl<char>(detail::locale_ref) -> char;

}  // namespace fmt
