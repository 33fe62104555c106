// std: c++17
// package: pybind11-dev
// library: pybind11
// flags: -fPIC -I/usr/include/python3.11
// link: -shared
// host: /usr/bin/python3 pybind11_host.py
// A module that Python imports. Errors cross between the two languages in both directions.
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "scenarios.hpp"

namespace py = pybind11;

struct Overdrawn : std::runtime_error {
    using std::runtime_error::runtime_error;
};
struct Account {
    std::string owner;
    Account(std::string name, int balance) : owner(name + ", who holds this account") {
        if (balance < 0) throw Overdrawn(owner);
    }
    virtual ~Account() = default;
};

static py::handle python_scenarios;
void scenarios() { python_scenarios(); }

PYBIND11_MODULE(bank, module) {
    py::register_exception<Overdrawn>(module, "Overdrawn");
    py::class_<Account>(module, "Account").def(py::init<std::string, int>()).def_readonly("owner", &Account::owner);
    module.def("pick", [](std::vector<std::string> words, std::size_t index) { return words.at(index); });
    module.def("throw_int", [] { throw 1; });
    module.def("as_int", [](py::object value) { return value.cast<int>(); });
    module.def("apply",
               [](std::function<int(std::string)> callback, std::string text) { return callback(text + text); });
    module.def("absorb", [](py::function callback) {
        try {
            callback();
        } catch (py::error_already_set& error) {
            if (!error.matches(PyExc_KeyError)) throw;
        }
    });
    module.def("main", [](py::function function) { python_scenarios = function, run_scenarios(); });
}
