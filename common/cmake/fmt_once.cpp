// fmt's compiled half, for the days. Debian has it only as a shared library, and loading one takes longer than most
// questions do. The linker still turns to that library for anything that is left out here.
#include <fmt/format-inl.h>

#if FMT_VERSION < 130000  // these names are fmt's internals, and are known only for its versions 9 to 12
namespace fmt {

using namespace detail;  // where locale_ref stood before version 12

template auto detail::dragonbox::to_decimal(float) noexcept -> detail::dragonbox::decimal_fp<float>;
template auto detail::dragonbox::to_decimal(double) noexcept -> detail::dragonbox::decimal_fp<double>;
template auto detail::thousands_sep_impl<char>(locale_ref) -> detail::thousands_sep_result<char>;
template auto detail::decimal_point_impl<char>(locale_ref) -> char;

}  // namespace fmt
#endif
