// std: c++11
// package: libargh-dev
// headers: argh.h
// Splits a command line, and converts its values through streams.
#include <argh.h>

#include "scenarios.hpp"

static void parse() {
    const char* words[] = {"program", "--a-flag-with-a-long-name", "--depth", "many", "--output=a/path/that/is/not/short",
                           "-xvf", "the first of the other arguments", nullptr};
    argh::parser line({"--depth", "--a-parameter-with-a-long-name"});
    line.parse(words, argh::parser::SINGLE_DASH_IS_MULTIFLAG);
    std::printf("%s %d\n", line({"-o", "--output"}, "nothing was given for it").str().c_str(), line[{"x", "y"}]);
    std::istringstream depth(line("depth").str());  // With Clang, argh's own stream has no exceptions().
    depth.exceptions(std::ios::failbit);
    int value;
    depth >> value;
}

void scenarios() {
    attempt("bad number", parse);
    sweep("parse", parse);
}
