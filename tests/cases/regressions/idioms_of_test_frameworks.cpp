// std: c++14
// What test frameworks and formatting libraries do with macros, and with as few spaces as the language allows.
#include <cstdio>
#include <initializer_list>

static int countdown;
static void tick() {
    if (countdown-- == 0) throw 1;
}

struct Text {
    const char* text;
    Text(const char* value) : text(value) { tick(); std::printf("+%s\n", text); }
    Text(const Text& other) : text(other.text) { tick(); std::printf("+copy of %s\n", text); }
    ~Text() { std::printf("-%s\n", text); }
};

int length(const Text&) { tick(); return 1; }
void take(Text, Text) { tick(); }

template <class T> struct Limits { static constexpr int digits = sizeof(T); };
template <class T> constexpr int digits() noexcept { return Limits<T>::digits; }
template <class T> constexpr int first(const T& pair) noexcept { return pair.first; }
struct Pair { int first; };

struct Column {
    Column(std::initializer_list<Text>) { tick(); }
};
Column column() { return{"left", "right"}; }
int negated() { return-length("negated"); }

const char* operator"" _name(const char* text, decltype(sizeof 0)) { return text; }
#define SHOW_NOW(value) std::printf("%s %ls %d\n", #value##_name, L## #value, value)
#define SHOW(value) SHOW_NOW(value)

#define NAMED(name) void name() { take(#name, #name " again"); take("other " #name, #name); length("last " #name); }
NAMED(named)

struct Section {
    Text name;
    Section(const Text& text) : name(text) {}
    Section(const Section&) = delete;
    explicit operator bool() const { return true; }
};
Section open() { return {"opened"}; }

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SECTION(name) if (const Section& JOIN(section, __COUNTER__) = Text(name))

#define TRY try
#define REPORT() catch (...) { std::puts("a check failed"); }
#define CHECK(name) do { TRY { length(name); } REPORT() } while (false)
#define CHECK_LAST(name) try { length(name); } REPORT()

Text made(int) { return "made"; }
#define MEASURE(number) length(made(number))

template <class T> void hold() {
    const T& section = open();
    length(section.name);
}

template <class T> void with_defaults(T, Text = "first default", const Text second = "second default") {
    length(second);
}

void scenario() {
    std::printf("%d %d\n", digits<int>(), first(Pair{2}));
    column();
    negated();
    SHOW(length("shown"));
    named();
    SECTION("section") {
        try {
            length("within");
        } catch (int) {
            std::puts("caught within");
        }
        tick();
    }
    CHECK("check");
    CHECK_LAST("last check")
    MEASURE(1);
    MEASURE([] { return 2; }());
    hold<Section>();
    with_defaults(1);
}

int main() {
    for (int at = 0; at < 45; ++at) {
        countdown = at;
        try {
            scenario();
        } catch (int) {
            std::puts("caught");
        }
    }
}
