// std: c++17
// package: librange-v3-dev
// library: range meta concepts std
// Pipelines whose stages throw.
#include <range/v3/action/sort.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/range/operations.hpp>
#include <range/v3/view/any_view.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "scenarios.hpp"

namespace views = ranges::views;
using Words = std::vector<std::string>;

void scenarios() {
    const Words words{"12 is the first of three long words", "7 is the second of them", "and this is no number"};
    const auto with_tail = [tail = words[0]](const std::string& word) { return word + tail; };
    attempt("at", [&] { ranges::at(words, 3); });
    attempt("convert", [&] {
        words | views::transform(with_tail) | views::transform([](std::string word) { return std::stoi(word); }) |
            ranges::to<std::vector>();
    });
    sweep("collect", [&] {
        auto kept = words | views::transform(with_tail) |
                    views::filter([first = words[0]](std::string word) { return word > first; }) | ranges::to<Words>();
        ranges::actions::sort(kept, std::less<>(), with_tail);
    });
    sweep("erase", [&] {
        ranges::any_view<std::string> erased = words | views::transform(with_tail);
        for (std::string word : erased) word += word;
    });
}
