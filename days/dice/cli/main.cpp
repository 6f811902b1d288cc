#include "day.hpp"

int main(int argc, char** argv) { return tabletop::run_day(dice::day(), argc, argv); }
