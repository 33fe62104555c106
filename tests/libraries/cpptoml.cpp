// std: c++11
// package: libcpptoml-dev
// headers: cpptoml.h
// Parses wrong TOML into a tree whose nodes are told apart by dynamic_pointer_cast.
#include <cpptoml.h>

#include "scenarios.hpp"

static std::shared_ptr<cpptoml::table> parse(const std::string& text) {
    std::istringstream in(text);
    return cpptoml::parser(in).parse();
}

void scenarios() {
    const std::string good =
        "[farm]\nname = 'a name that is too long for a small string'\nslots = [[1, 2], [300]]\nsize = 300\n";
    for (const char* tail :
         {"name = 1\n", "[farm]\n", "a = [1, 'two']\n", "a = 99999999999999999999\n", "a = \"\\q\"\n"})
        attempt("parse", [&] { parse(good + tail); });
    attempt("missing", [&] { parse(good)->get_qualified("farm.owner"); });
    attempt("overflow", [&] { parse(good)->get_qualified_as<std::int8_t>("farm.size"); });
    sweep("clone and print", [&] { std::ostringstream() << *parse(good)->clone(); });
}
