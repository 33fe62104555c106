// std: c++17
// package: libboost-dev
// library: boost
// flags: -Wno-enum-constexpr-conversion
// Makes each of many small Boost libraries report an error.
#include <boost/lexical_cast.hpp>
#include <boost/any.hpp>
#include <boost/variant.hpp>
#include <boost/optional.hpp>
#include <boost/function.hpp>
#include <boost/format.hpp>
#include <boost/tokenizer.hpp>
#include <boost/numeric/conversion/cast.hpp>
#include <boost/shared_ptr.hpp>
#include <boost/make_shared.hpp>
#include <boost/weak_ptr.hpp>
#include <boost/exception/all.hpp>
#include <boost/rational.hpp>
#include <boost/date_time/gregorian/gregorian.hpp>
#include <boost/polymorphic_cast.hpp>

#include "scenarios.hpp"

struct Bomb {
    std::string s = std::string(30, 'b');
    Bomb() {}
    Bomb(const Bomb&) { throw 9; }
    Bomb& operator=(const Bomb&) = default;
};
struct Mine : virtual boost::exception, virtual std::exception {};
typedef boost::error_info<struct tag, std::string> Note;
struct A {
    virtual ~A() {}
};
struct B : A {};

void scenarios() {
    attempt("lexical", [] { boost::lexical_cast<int>(std::string(30, 'x')); });
    attempt("any", [] {
        boost::any a = std::string(30, 'x');
        boost::any_cast<int>(a);
    });
    attempt("any name", [] {
        boost::any a = 3;
        std::puts(a.type().name());
        boost::any b = Bomb();
    });
    attempt("variant", [] {
        boost::variant<std::string, Bomb> v = std::string(30, 'x');
        boost::get<Bomb>(v);
    });
    attempt("variant copy", [] {
        boost::variant<std::string, Bomb> v = std::string(30, 'x');
        Bomb b;
        v = b;
    });
    attempt("optional", [] {
        boost::optional<std::string> o;
        o.value();
    });
    attempt("function", [] {
        boost::function<void(std::string)> f;
        f(std::string(30, 'x'));
    });
    attempt("format", [] { (boost::format("%1% and a long text %2%") % 1).str(); });
    attempt("format2", [] { (boost::format("%1% and a long text") % 1 % 2).str(); });
    attempt("tokens", [] {
        std::string s = "a long first token here,\\q";
        for (auto t : boost::tokenizer<boost::escaped_list_separator<char>>(s)) std::puts(t.c_str());
    });
    attempt("numeric", [] { boost::numeric_cast<char>(1000); });
    attempt("weak", [] {
        boost::weak_ptr<int> w;
        boost::shared_ptr<int> p(w);
    });
    attempt("make", [] {
        Bomb b;
        boost::make_shared<Bomb>(b);
    });
    attempt("info", [] {
        try {
            throw Mine() << Note(std::string(30, 'n'));
        } catch (boost::exception& e) {
            std::puts(boost::get_error_info<Note>(e)->c_str());
            e << boost::errinfo_errno(2);
            throw;
        }
    });
    attempt("ptr", [] {
        boost::exception_ptr p;
        try {
            boost::throw_exception(std::runtime_error("kept"));
        } catch (...) {
            p = boost::current_exception();
        }
        boost::rethrow_exception(p);
    });
    attempt("diag", [] {
        try {
            throw std::logic_error("why");
        } catch (...) {
            std::puts(boost::current_exception_diagnostic_information().c_str());
        }
    });
    attempt("rational", [] { boost::rational<int>(1, 0); });
    attempt("date", [] { boost::gregorian::from_string("2021-02-30"); });
    attempt("poly", [] {
        A a;
        boost::polymorphic_cast<B*>(&a);
    });
}
