// std: c++14
// A keyword, or a macro whose body gains a lambda, is used where the translation asks for a type.

#include "steps.hpp"

int first_of(const Pair& pair) { return pair.first.id; }
#define FIRST first_of(Pair{Loud(1), Loud(2)})
#define MADE Pair{Loud(3), Loud(4)}
template <class Closure> void copy(const Closure& closure) { Closure again = closure; }

void (*const forms[])() = {
    [] { std::printf(" %d", step() > 1000 ? throw 1 : FIRST); },
    [] { Pair pair = step() < 1000 ? MADE : (throw 1); },
    [] { copy([a = Loud(FIRST), b = MADE, c = Loud(5)] {}); },
    [] { copy([a = Loud(step() > 1000 ? throw 1 : 6), b = Loud(7)] {}); },
};

int main() { fail_each_step(forms); }
