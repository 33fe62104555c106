// std: c++14
// Portable libraries spell base classes, parameters, destructors and typeid through layers of macros.
#include <cstdio>
#include <typeinfo>
#include "FWExcDef.h"
static int countdown;
static void tick() {
    if (countdown-- == 0) FW_THROW(1);
}

struct Text {
    const char* text;
    Text(const char* value = "default", const char* = "") : text(value) { tick(); std::printf("+%s\n", text); FW_END_CONSTRUCTOR }
    Text(const Text& other) : text(other.text) { tick(); std::printf("+copy of %s\n", text); FW_END_CONSTRUCTOR }
    ~Text() { FW_START_DESTRUCTOR std::printf("-%s\n", text); }
};

#define VISIBILITY public
#define INHERITED VISIBILITY
#define BASE_OF(T) Pick<T>::type
struct Error { int code = 7; };
template <class T> struct Pick { typedef T type; };
template <class T> struct Tagged : INHERITED BASE_OF(T) { DETHROW_MAYBE_POLYMORPHIC(typename BASE_OF(T)) };

#define DESTRUCTOR(name) ~name()
#define CLOSING(name) \
    template <class T> struct name { \
        T value; \
        DESTRUCTOR(name) { FW_START_DESTRUCTOR DETHROW_NOEXCEPT_IF(DETHROW_DESTRUCTOR_IS_NOEXCEPT); value.close(); } \
    }
struct File { void close() { std::puts("closed"); } };
CLOSING(First);
CLOSING(Second);

#define TYPE(T) typeid(T)
#define NAME_OF(T) name_of(FW_TYPEID_FROM_TYPE(T))
const char* name_of(const std::type_info& type) { return type.name(); }

#define ELLIPSIS ...
#define FORWARDED(T) T&&
template <class... T> void by_reference(FORWARDED(T) ELLIPSIS values) { tick(); (void)sizeof...(values); }
template <class... T> void by_value(T ELLIPSIS values) { DETHROW_PARAMETER_PACK(values); tick(); (void)sizeof...(values); }

#define DEFINE(name, parameter) void name(parameter) { tick(); }
DEFINE(declared_in_argument, Text text __attribute__((unused)))

#define BOTH_TEXTS "one of two", "other"
#define ARGUMENTS_0
#define ARGUMENTS_1 "one"
#define CONSTRUCTOR(n, Tag) Pair(Tag) : left("left"), right(ARGUMENTS_##n) { FW_END_CONSTRUCTOR }
struct Pair {
    Text left; DETHROW_MARK(Pair, left) Text right; DETHROW_MARK_END(Pair, decltype(left), decltype(right))
    CONSTRUCTOR(0, int)
    CONSTRUCTOR(1, char)
    Pair() : left("left"), right(BOTH_TEXTS) { FW_END_CONSTRUCTOR }
DETHROW_MEMBERS(left, right) };

struct View {
    template <class T> explicit View(T&) noexcept : call(&View::complete<T>) {}
    template <class T> static void complete() { tick(); }
    void (*call)();
};

#define NARROW(literal) literal
#define ENTER FW_TRY {
#define LEAVE } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) { std::puts("int at the boundary"); } FW_CATCH_EVERYTHING() { std::puts("other"); }
void show(const Text&) { tick(); }

void at_a_boundary() {
    ENTER
        show(DETHROW_TEMPORARY_AS((Text), NARROW("two ") NARROW("literals")));
        show(DETHROW_TEMPORARY_AS((Text), countdown % 2 ? "odd" : NARROW("even")));
    LEAVE FW_CATCH_END
#ifndef WITHOUT_HANDLER
    FW_TRY {
#endif
        show(NARROW(DETHROW_TEMPORARY_AS((Text), "one literal")));
#ifndef WITHOUT_HANDLER
    } FW_CATCH_BEGIN FW_CATCH(int, code) {
        std::printf("handled %d\n", code);
    } FW_CATCH_END
#endif
}

void scenario() {
    at_a_boundary();
    FW_TRY {
        FW_THROW(Tagged<Error>());
    } FW_CATCH_BEGIN FW_CATCH_REFERENCE(const Error, error) {
        std::printf("%d %s\n", error.code, NAME_OF(Error));
    } FW_CATCH_END
    First<File> first; DETHROW_GUARD(first);
    Second<File> second; DETHROW_GUARD(second);
    Text text("text"); DETHROW_GUARD(text);
    by_reference(text, 1);
    by_value(text, 1);
    declared_in_argument(DETHROW_COPY(text));
    Pair none(0); DETHROW_GUARD(none); Pair one('1'); DETHROW_GUARD(one); Pair both; DETHROW_GUARD(both);
    View(text).call();
}

int main() {
    for (int at = 0; at < 20; ++at) {
        countdown = at;
        FW_TRY {
            scenario();
        } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) {
            std::puts("caught");
        } FW_CATCH_END
    }
}
