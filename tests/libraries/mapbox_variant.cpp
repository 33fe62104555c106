// std: c++14
// package: libmapbox-variant-dev
// headers: mapbox
// A recursive variant, read as the wrong alternative and copied.
#include <mapbox/variant.hpp>

#include "scenarios.hpp"

struct Sum;
using Term = mapbox::util::variant<int, std::string, mapbox::util::recursive_wrapper<Sum>>;
struct Sum {
    Term left, right;
};

static int evaluate(const Term& term) {
    return term.match([](int number) { return number; }, [](std::string digits) { return std::stoi(digits); },
                      [](Sum sum) { return evaluate(sum.left) + evaluate(sum.right); });
}

void scenarios() {
    const std::string number = "00000000000000000000000042";
    attempt("wrong alternative", [&] { Term(number).get<int>(); });
    attempt("no number", [&] { evaluate(Sum{number, Sum{1, "x" + number}}); });
    sweep("evaluate", [&] {
        Term one = Sum{number, Sum{1, number}}, two = number;
        two = one;
        std::printf("%d\n", evaluate(two));
    });
}
