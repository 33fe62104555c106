// std: c++11
// package: libkainjow-mustache-dev
// headers: kainjow
// Renders templates whose lambdas and partials throw.
#include <kainjow/mustache.hpp>

#include "scenarios.hpp"

using namespace kainjow::mustache;

static void render(const std::string& text) {
    data values{"name", "a name that is <too long> for a small string"};
    values.set("rows", list{data{"size", "1"}, data{"size", "many"}});
    values.set("twice", lambda{[](const std::string& digits) { return std::to_string(2 * std::stoi(digits)); }});
    values.set("broken", partial{[]() -> std::string { throw 7; }});
    std::puts(mustache(text).render(values).c_str());
}

void scenarios() {
    attempt("lambda", [] { render("{{#rows}}{{name}} {{#twice}}no number at all here{{/twice}}{{/rows}}"); });
    attempt("partial", [] { render("{{#rows}}{{name}} {{>broken}}{{/rows}}"); });
    sweep("render", [] { render("{{#rows}}{{name}} {{size}} {{#twice}}21{{/twice}}{{/rows}}"); });
}
