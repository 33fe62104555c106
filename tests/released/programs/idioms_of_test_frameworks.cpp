// std: c++14
// What test frameworks and formatting libraries do with macros, and with as few spaces as the language allows.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
static int countdown;
static void tick() {
    if (countdown-- == 0) FW_THROW(1);
}

struct Text {
    const char* text;
    Text(const char* value) : text(value) { tick(); std::printf("+%s\n", text); FW_END_CONSTRUCTOR }
    Text(const Text& other) : text(other.text) { tick(); std::printf("+copy of %s\n", text); FW_END_CONSTRUCTOR }
    ~Text() { FW_START_DESTRUCTOR std::printf("-%s\n", text); }
};

int length(const Text&) { tick(); return 1; }
void take(Text dethrow_parameter_1, Text dethrow_parameter_2) { DETHROW_PARAMETERS(dethrow_parameter_1, dethrow_parameter_2); tick(); }

template <class T> struct Limits { static constexpr int digits = sizeof(T); };
template <class T> constexpr int digits() noexcept { return DETHROW_NOTHROW(Limits<T>::digits); }
template <class T> constexpr int first(const T& pair) noexcept { return DETHROW_NOTHROW(pair.first); }
struct Pair { int first; };

struct Column {
    Column(std::initializer_list<Text>) { tick(); }
};
Column column() { return DETHROW_LIST((Text), DETHROW_ITEM("left"), DETHROW_ITEM("right")); }
int negated() { return-length(DETHROW_TEMPORARY_AS((Text), "negated")); }

const char* operator"" _name(const char* text, decltype(sizeof 0)) { return text; }
#define SHOW_NOW(value) std::printf("%s %ls %d\n", #value##_name, L## #value, value)
#define SHOW(value) SHOW_NOW(value)

#define NAMED(name) void name() { take(DETHROW_VALUE_AS((Text), #name), DETHROW_VALUE_AS((Text), #name " again")); take(DETHROW_VALUE_AS((Text), "other " #name), DETHROW_VALUE_AS((Text), #name)); length(DETHROW_TEMPORARY_AS((Text), "last " #name)); }
NAMED(named)

struct Section {
    Text name;
    Section(const Text& text) : name(text) { FW_END_CONSTRUCTOR }
    Section(const Section&) = delete;
    explicit operator bool() const { return true; }
};
Section open() { return {DETHROW_TEMPORARY_AS((Text), "opened")}; }

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SECTION(name) if (const Section& JOIN(section, __COUNTER__) = DETHROW_EXTENDED_AS((const Section), {DETHROW_MAYBE_TEMPORARY(Text(name))}))

#define TRY try
#define REPORT() FW_CATCH_EVERYTHING() { std::puts("a check failed"); }
#define CHECK(name) do { FW_TRY { length(name); } REPORT() FW_CATCH_END } while (false)
#define CHECK_LAST(name) FW_TRY { length(name); } REPORT() FW_CATCH_END

Text made(int) { return "made"; }
#define MEASURE(number) length(DETHROW_TEMPORARY(made(number)))

template <class T> void hold() {
    const T& section = open(); DETHROW_GUARD_REFERENT(section);
    length(section.name);
}

template <class T> void with_defaults(T dethrow_parameter_1, Text  dethrow_parameter_2 = DETHROW_DEFAULT((Text), "first default"), const Text second = DETHROW_DEFAULT((const Text), "second default")) { DETHROW_PARAMETERS(dethrow_parameter_1, dethrow_parameter_2, second);
    length(second);
}

void scenario() {
    std::printf("%d %d\n", digits<int>(), first(Pair{2}));
    column();
    negated();
    std::printf("%s %ls %d\n", DETHROW_PASTE(DETHROW_SPELLING(length("shown")), _name), DETHROW_PASTE(L, DETHROW_SPELLING(length("shown"))), length(DETHROW_TEMPORARY_AS((Text), "shown")));
    named();
    SECTION("section") {
        FW_TRY {
            length(DETHROW_TEMPORARY_AS((Text), "within"));
        } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) {
            std::puts("caught within");
        } FW_CATCH_END
        tick();
    }
    CHECK(DETHROW_TEMPORARY_AS((Text), "check"));
    CHECK_LAST(DETHROW_TEMPORARY_AS((Text), "last check"))
    MEASURE(1);
    MEASURE([] { return 2; }());
    hold<Section>();
    with_defaults(1);
}

int main() {
    for (int at = 0; at < 45; ++at) {
        countdown = at;
        FW_TRY {
            scenario();
        } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) {
            std::puts("caught");
        } FW_CATCH_END
    }
}
