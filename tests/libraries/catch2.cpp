// std: c++14
// package: catch2
// headers: catch2
// Runs tests of which most fail on purpose.
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

#include "scenarios.hpp"

struct Loud {
    const char* n;
    ~Loud() { std::printf("~%s\n", n); }
};
struct Odd {
    int v;
};
CATCH_TRANSLATE_EXCEPTION(Odd const& o) { return "odd " + std::to_string(o.v); }
int boom(int i) {
    Loud l{"boom"};
    if (i == 1) throw std::runtime_error("one");
    if (i == 2) throw Odd{2};
    if (i == 3) throw 3;
    return i;
}

TEST_CASE("throws") {
    Loud l{"a"};
    REQUIRE_THROWS(boom(1));
    REQUIRE_THROWS_AS(boom(1), std::runtime_error);
    REQUIRE_THROWS_WITH(boom(1), "one");
    CHECK_THROWS_AS(boom(2), std::exception);
    CHECK_NOTHROW(boom(3));
    CHECK_THROWS(boom(0));
}

TEST_CASE("require") {
    Loud l{"b"};
    INFO("context " << 4);
    SECTION("x") {
        Loud m{"x"};
        REQUIRE(boom(0) == 1);
    }
    SECTION("y") {
        CHECK(boom(1) == 1);
        CHECK(std::string("a") + "b" == "ab");
    }
}

TEST_CASE("escape") {
    Loud l{"c"};
    auto i = GENERATE(0, 1, 2, 3);
    CAPTURE(i);
    boom(i);
}

TEST_CASE("fail") {
    Loud l{"d"};
    std::vector<int> v;
    CHECK_THROWS_AS(v.at(1), std::out_of_range);
    FAIL("stop " << 1);
}

// The session can run only once, so the first round does it all.

void scenarios() {
    static bool has_run = false;
    if (std::exchange(has_run, true)) return;
    const char* arguments[] = {"tests", "--reporter", "compact", "--success"};
    std::ostringstream report;
    std::streambuf* const console = std::cout.rdbuf(report.rdbuf());
    const int failures = Catch::Session().run(4, arguments);
    std::cout.rdbuf(console);
    std::istringstream lines(report.str());
    // The two builds are in different folders.
    for (std::string line; std::getline(lines, line);) std::puts(line.c_str() + (line.rfind('/') + 1));
    std::printf("%d failures\n", failures);
}
