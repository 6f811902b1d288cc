#include <tabletop/dice.hpp>

#include "timing.hpp"

#ifdef TABLETOP_FLINT
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>

TEST_CASE("sums of dice beside FLINT") {
  using namespace tabletop;
  print_heading("FLINT's `fmpz_poly_pow`");
  for (auto const& row : {std::pair<Int, Int>{1000, 6}, {100, 100}, {1000, 100}}) {
    Int const n = row.first;
    DieRoll const die = d(row.second);
    fmpz_poly_t faces;
    fmpz_poly_t power;
    fmpz_poly_init(faces);
    fmpz_poly_init(power);
    for (Int face = 0; face < row.second; ++face) fmpz_poly_set_coeff_ui(faces, face, 1);

    DieRoll sum{0};
    double const ours = seconds_for([&] { sum = n * die; });
    print_row(fmt::format("`{}d{}`", n, row.second), ours,
              seconds_for([&] { fmpz_poly_pow(power, faces, static_cast<ulong>(n)); }));
    BigInt coefficient;
    CHECK(std::ssize(sum) == fmpz_poly_length(power));
    CHECK(std::ranges::all_of(sum, [&](auto const& entry) {
      fmpz_get_mpz(coefficient.get_mpz_t(), fmpz_poly_get_coeff_ptr(power, entry.outcome - n));
      return coefficient == entry.weight;
    }));
    fmpz_poly_clear(faces);
    fmpz_poly_clear(power);
  }
}
#else
TEST_CASE("sums of dice beside FLINT") { WARN("skipped, because FLINT was not found (Debian: libflint-dev)"); }
#endif
