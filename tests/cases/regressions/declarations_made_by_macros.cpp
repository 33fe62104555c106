// std: c++14
// Portable libraries spell base classes, parameters, destructors and typeid through layers of macros.
#include <cstdio>
#include <typeinfo>

static int countdown;
static void tick() {
    if (countdown-- == 0) throw 1;
}

struct Text {
    const char* text;
    Text(const char* value = "default", const char* = "") : text(value) { tick(); std::printf("+%s\n", text); }
    Text(const Text& other) : text(other.text) { tick(); std::printf("+copy of %s\n", text); }
    ~Text() { std::printf("-%s\n", text); }
};

#define VISIBILITY public
#define INHERITED VISIBILITY
#define BASE_OF(T) Pick<T>::type
struct Error { int code = 7; };
template <class T> struct Pick { typedef T type; };
template <class T> struct Tagged : INHERITED BASE_OF(T) {};

#define DESTRUCTOR(name) ~name()
#define CLOSING(name) \
    template <class T> struct name { \
        T value; \
        DESTRUCTOR(name) { value.close(); } \
    }
struct File { void close() { std::puts("closed"); } };
CLOSING(First);
CLOSING(Second);

#define TYPE(T) typeid(T)
#define NAME_OF(T) name_of(TYPE(T))
const char* name_of(const std::type_info& type) { return type.name(); }

#define ELLIPSIS ...
#define FORWARDED(T) T&&
template <class... T> void by_reference(FORWARDED(T) ELLIPSIS values) { tick(); (void)sizeof...(values); }
template <class... T> void by_value(T ELLIPSIS values) { tick(); (void)sizeof...(values); }

#define DEFINE(name, parameter) void name(parameter) { tick(); }
DEFINE(declared_in_argument, Text text __attribute__((unused)))

#define BOTH_TEXTS "one of two", "other"
#define ARGUMENTS_0
#define ARGUMENTS_1 "one"
#define CONSTRUCTOR(n, Tag) Pair(Tag) : left("left"), right(ARGUMENTS_##n) {}
struct Pair {
    Text left, right;
    CONSTRUCTOR(0, int)
    CONSTRUCTOR(1, char)
    Pair() : left("left"), right(BOTH_TEXTS) {}
};

struct View {
    template <class T> explicit View(T&) noexcept : call(&View::complete<T>) {}
    template <class T> static void complete() { tick(); }
    void (*call)();
};

#define NARROW(literal) literal
#define ENTER try {
#define LEAVE } catch (int) { std::puts("int at the boundary"); } catch (...) { std::puts("other"); }
void show(const Text&) { tick(); }

void at_a_boundary() {
    ENTER
        show(NARROW("two ") NARROW("literals"));
        show(countdown % 2 ? "odd" : NARROW("even"));
    LEAVE
#ifndef WITHOUT_HANDLER
    try {
#endif
        show(NARROW("one literal"));
#ifndef WITHOUT_HANDLER
    } catch (int code) {
        std::printf("handled %d\n", code);
    }
#endif
}

void scenario() {
    at_a_boundary();
    try {
        throw Tagged<Error>();
    } catch (const Error& error) {
        std::printf("%d %s\n", error.code, NAME_OF(Error));
    }
    First<File> first;
    Second<File> second;
    Text text("text");
    by_reference(text, 1);
    by_value(text, 1);
    declared_in_argument(text);
    Pair none(0), one('1'), both;
    View(text).call();
}

int main() {
    for (int at = 0; at < 20; ++at) {
        countdown = at;
        try {
            scenario();
        } catch (int) {
            std::puts("caught");
        }
    }
}
