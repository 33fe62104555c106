// std: c++11
// package: libargs-dev
// headers: args.hxx
// Parses command lines with subcommands, most of them wrong.
#include <args.hxx>

#include "scenarios.hpp"

static void parse(const std::vector<std::string>& words) {
    args::ArgumentParser parser("Keeps the versions of some files", "Ask for help if in doubt.");
    args::HelpFlag help(parser, "help", "shows this text and nothing else", {'h', "help"});
    args::Command commit(parser, "commit", "records a version", [](args::Subparser& own) {
        args::ValueFlag<int> depth(own, "depth", "how many folders down", {"depth"}, args::Options::Required);
        args::MapFlag<std::string, int> mode(own, "mode", "how to store it", {'m'}, {{"plain", 0}, {"packed", 1}});
        own.Parse();
        if (args::get(depth) < 0) throw args::get(depth);
    });
    parser.ParseArgs(words);
}

void scenarios() {
    const std::vector<std::vector<std::string>> lines{
        {}, {"--help"}, {"push"}, {"commit"}, {"commit", "--depth=deep"}, {"commit", "--depth=-2"},
        {"commit", "--depth=1", "-mzip"}, {"commit", "--depth"}};
    for (const auto& words : lines) attempt("parse", [&] { parse(words); });
    sweep("parse", [] { parse({"commit", "--depth=1", "-mpacked"}); });
}
