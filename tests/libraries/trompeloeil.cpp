// std: c++14
// package: libtrompeloeil-cpp-dev
// headers: trompeloeil.hpp
// Mocks that throw on purpose, and calls that break their expectations.
#include <trompeloeil.hpp>

#include "scenarios.hpp"

struct Store {
    virtual ~Store() = default;
    virtual std::string fetch(std::string key) = 0;
    virtual void drop(int id) = 0;
};
struct MockStore : Store {
    MAKE_MOCK1(fetch, std::string(std::string), override);
    MAKE_MOCK1(drop, void(int), override);
};

static const char* const key = "a key that is too long for a small string";

void scenarios() {
    using trompeloeil::_;
    using trompeloeil::severity;
    trompeloeil::set_reporter([](severity level, const char*, unsigned long line, const std::string& text) {
        if (level == severity::fatal) throw std::runtime_error(text.substr(0, text.find('\n')));
        std::printf("unmet at line %lu\n", line);
    });
    attempt("throws", [] {
        MockStore store;
        REQUIRE_CALL(store, fetch(_)).THROW(std::out_of_range(_1));
        REQUIRE_CALL(store, drop(1));
        store.fetch(key);
    });
    attempt("unexpected", [] {
        MockStore store;
        ALLOW_CALL(store, fetch(trompeloeil::eq("other"))).RETURN(_1 + "!");
        store.fetch(key);
    });
    attempt("forbidden", [] {
        MockStore store;
        FORBID_CALL(store, drop(trompeloeil::gt(3)));
        store.drop(4);
    });
    attempt("out of sequence", [] {
        MockStore store;
        trompeloeil::sequence order;
        REQUIRE_CALL(store, drop(1)).IN_SEQUENCE(order);
        REQUIRE_CALL(store, drop(2)).IN_SEQUENCE(order).SIDE_EFFECT(throw _1);
        store.drop(2);
    });
    sweep("call", [] {
        MockStore store;
        ALLOW_CALL(store, fetch(_)).WITH(_1.size() > 3).RETURN(_1 + key);
        store.fetch(key);
    });
}
