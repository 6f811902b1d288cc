#include "day.hpp"

int main(int argc, char** argv) { return tabletop::run_day(rps::day(), argc, argv); }
