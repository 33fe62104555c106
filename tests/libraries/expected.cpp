// std: c++17
// package: libexpected-dev
// headers: tl
// Results that hold a value or an error, read wrongly, assigned and swapped.
#include <tl/expected.hpp>

#include "scenarios.hpp"

using Words = std::vector<std::string>;
using Result = tl::expected<Words, std::string>;

void scenarios() {
    const std::string text = "a text that is too long for a small string";
    const Result good = Words{text, text}, bad = tl::make_unexpected(text);
    attempt("no value", [&] { Result(bad).value(); });
    attempt("continuation", [&] { good.map([](Words words) { return words.at(2); }); });
    sweep("assign", [&] {
        Result one = bad, two = good;
        one = good;
        two = bad;
        two.emplace(2, text);
        one.and_then([&](Words) { return bad; }).map_error([&](std::string error) { return error + text; }).value();
    });
}
