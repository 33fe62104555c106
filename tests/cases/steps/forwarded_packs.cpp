// std: c++17
// The library forwards arguments of one type, of which the callee copies some and takes others by reference.
#include <any>
#include <functional>
#include <tuple>

#include "steps.hpp"

Loud mixed(Loud a, Loud&& b, Loud c, const Loud& d) { return step(), a.id + b.id + c.id + d.id; }
void bound(Loud, const Loud&, Loud) { step(); }
void converted(Loud, int&& number, const Loud&) { step(), std::printf(" [%d]", number); }
const int& chosen(Loud, Loud&& kept, Loud) { return step(), kept.id; }

void (*const forms[])() = {
    [] { std::function<Loud(Loud, Loud&&, Loud, const Loud&)>{mixed}(1, 2, 3, 4); },
    [] { std::bind(bound, Loud(1), Loud(2), Loud(3))(); },
    [] { std::invoke(&converted, 1, 2, 3); },
    [] { std::printf(" [%d]", std::apply(chosen, std::make_tuple(Loud(1), Loud(2), Loud(3)))); },
    [] { std::invoke([](Loud, Loud&&, Loud) { step(); }, Loud(1), Loud(2), Loud(3)); },
    [] { std::invoke([](Loud&&, Loud, Loud) { step(); }, Loud(1), Loud(2), Loud(3)); },
    [] {
      std::any pair = Pair{1, 2}, number = 3;
      std::any_cast<Pair>(pair), std::any_cast<Pair&>(pair), std::any_cast<int>(number);
    },
};

int main() { fail_each_step(forms); }
