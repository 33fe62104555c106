// std: c++17
// package: libfmt-dev
// headers: fmt
// Formats with bad strings, after enough text that the buffer is on the heap.
#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fmt/printf.h>
#include <fmt/args.h>
#include <fmt/chrono.h>

#include "scenarios.hpp"

struct Bomb {};
template <>
struct fmt::formatter<Bomb> : fmt::formatter<int> {
    template <class C>
    auto format(Bomb, C& c) const -> decltype(c.out()) {
        throw std::logic_error("bomb");
    }
};

void scenarios() {
    for (const char* f : {"{} {}", "{:d} {:d}", "{2}", "{", "{:{}}", "{name}", "{0:>900} {1:.3}", "{0} {}"})
        attempt(f, [&] { std::puts(fmt::format(fmt::runtime(f), std::string(600, 'x'), 3).substr(590).c_str()); });
    attempt("bomb", [] { (void)fmt::format("{:900}{}", 1, std::vector<Bomb>(2)); });
    attempt("printf", [] { (void)fmt::sprintf("%900d %s %d", 1, "a"); });
    attempt("system", [] { throw fmt::system_error(2, "cannot open {}", std::string(40, 'y')); });
    attempt("store", [] {
        fmt::dynamic_format_arg_store<fmt::format_context> s;
        s.push_back(std::string(50, 'z'));
        (void)fmt::vformat("{:x}", s);
    });
    attempt("chrono", [] { (void)fmt::format(fmt::runtime("{:%Y}"), std::chrono::seconds(3)); });
}
