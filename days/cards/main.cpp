#include "day.hpp"

int main(int argc, char** argv) { return tabletop::run(cards::day(), argc, argv); }
