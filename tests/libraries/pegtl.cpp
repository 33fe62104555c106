// std: c++17
// package: tao-pegtl-dev
// library: tao
// A grammar of nested lists, with rules that raise and rules that catch.
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

#include "scenarios.hpp"

namespace peg = tao::pegtl;

struct Item;
struct Number : peg::plus<peg::digit> {};
struct List : peg::if_must<peg::one<'('>, peg::list_must<Item, peg::one<','>>, peg::one<')'>> {};
struct Item : peg::sor<Number, List> {};
struct Whole : peg::must<Item, peg::eof> {};

template <class Rule> struct Collect {};
template <> struct Collect<Number> {
    template <class Input> static void apply(const Input& input, std::vector<int>& numbers) {
        numbers.push_back(std::stoi(input.string()));
    }
};

static const char* const source = "a source with a rather long name";

template <class Rule> void read(const char* text) {
    std::vector<int> numbers;
    std::printf("%d\n", peg::parse<Rule, Collect>(peg::string_input<>(text, source), numbers));
}

void scenarios() {
    for (const char* text : {"(1,(2,3))", "(1,(2,", "(1))", "(1,99999999999999999999)"}) {
        attempt(text, [&] { read<Whole>(text); });
        attempt(text, [&] { read<peg::try_catch<Whole>>(text); });
    }
    sweep("tree", [] { peg::parse_tree::parse<Whole>(peg::memory_input<>("(1,(2,x))", source)); });
}
