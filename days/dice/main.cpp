#include "day.hpp"

int main(int argc, char** argv) { return tabletop::run(dice::day(), argc, argv); }
