// std: c++14
// package: libyaml-cpp-dev
// library: yaml-cpp
// link: -lyaml-cpp
// A prebuilt library: some errors come from its compiled part, and some from its templates.
#include <yaml-cpp/yaml.h>

#include "scenarios.hpp"

void scenarios() {
    attempt("load", [] { YAML::Load("a: [1, 2\nb: }"); });
    attempt("as", [] { YAML::Load("a: [1, x]")["a"].as<std::vector<int>>(); });
    attempt("missing", [] {
        const YAML::Node n = YAML::Load("a: 1");
        n["b"]["c"].as<int>();
    });
    attempt("catch", [] {
        try {
            YAML::LoadFile("/no/such/file");
        } catch (const YAML::Exception& e) {
            std::printf("%d\n", dynamic_cast<const YAML::BadFile*>(&e) != nullptr);
            throw;
        }
    });
}
