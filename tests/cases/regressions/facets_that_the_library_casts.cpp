// std: c++11
// The compiled part of the standard library casts and calls the program's own classes.
#include <cstdio>
#include <iomanip>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <vector>

struct Thousands : std::numpunct<char> {
    char do_thousands_sep() const override { return '_'; }
    std::string do_grouping() const override { return "\3"; }
};

template <class Char> struct Comma : std::numpunct<Char> {
    Char do_decimal_point() const override { return ','; }
};

struct SplitAtColons : std::ctype<char> {
    static const mask* table() {
        static std::vector<mask> masks(classic_table(), classic_table() + table_size);
        masks[':'] |= space;
        return masks.data();
    }
    SplitAtColons() : std::ctype<char>(table()) {}
};

struct Units : std::locale::facet {
    static std::locale::id id;
};
std::locale::id Units::id;

struct Category : std::error_category {
    const char* name() const noexcept override { return "category"; }
    std::string message(int) const override { return "its message"; }
};

template <class Base> struct Mixin : Base {};

int main() {
    Mixin<std::bad_alloc> mixed;
    const std::exception& plain = mixed;
    std::printf("%d %s\n", dynamic_cast<const Mixin<std::bad_alloc>*>(&plain) == &mixed, typeid(plain).name());

    const std::locale classic = std::locale::classic();
    std::ostringstream out;
    out.imbue(std::locale(classic, new Thousands));
    out << 1234567 << ' ';
    out.imbue(std::locale(classic, new Comma<char>));
    out << std::fixed << std::setprecision(1) << 2.5;
    std::puts(out.str().c_str());

    std::istringstream in("first:second");
    in.imbue(std::locale(classic, new SplitAtColons));
    for (std::string word; in >> word;) std::puts(word.c_str());

    const std::locale own(classic, new Units);
    std::printf("%d %d %d\n", std::has_facet<Units>(own), std::has_facet<Units>(classic), std::has_facet<Thousands>(own));
    try {
        std::use_facet<Thousands>(out.getloc());
    } catch (const std::bad_cast&) {
        std::puts("another facet");
    }
    try {
        static Category category;
        throw std::system_error(1, category);
    } catch (const std::runtime_error& error) {
        std::puts(error.what());
    }
}
