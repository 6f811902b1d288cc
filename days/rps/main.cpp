#include "day.hpp"

int main(int argc, char** argv) { return tabletop::run(rps::day(), argc, argv); }
