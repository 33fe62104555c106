// std: c++17
// package: libcli11-dev
// headers: CLI
// Parses command lines for a backup tool, most of them wrong.
#include <CLI/CLI.hpp>

#include "scenarios.hpp"

void run(const char* line) {
    attempt(line, [&] {
        CLI::App app{"backup"};
        int level = 0;
        std::string name;
        std::vector<int> ports;
        bool quiet = false;
        auto* l = app.add_option("-l,--level", level)->check(CLI::Range(1, 9));
        app.add_option("-n,--name", name)->required()->transform([](std::string s) {
            if (s == "bad") throw CLI::ValidationError("bad name");
            return s + "!";
        });
        app.add_option("-p", ports)->expected(2, 3);
        app.add_flag("-q", quiet)->excludes(l);
        auto* sub = app.add_subcommand("push", "send");
        sub->callback([&] {
            if (name == "boom!") throw 7;
        });
        try {
            app.parse(std::string(line));
            std::printf("%d %s %zu\n", level, name.c_str(), ports.size());
        } catch (const CLI::CallForHelp&) {
            std::printf("%s", app.help().c_str());
        } catch (const CLI::ParseError& e) {
            std::ostringstream o, r;
            int code = app.exit(e, o, r);
            std::printf("%s %d %s", e.get_name().c_str(), code, r.str().c_str());
        }
    });
}

void scenarios() {
    for (auto line : {"-n a", "", "-n a -l 12", "-n a -l x", "-n bad", "-n a -p 1", "-n a -q -l 2", "-n boom push",
                      "--help", "-n a extra"})
        run(line);
    attempt("twice", [] {
        CLI::App a;
        int x;
        a.add_option("-x", x);
        a.add_option("-x", x);
    });
    attempt("name", [] {
        CLI::App a;
        int x;
        a.add_option("-xyz", x);
    });
    attempt("missing", [] {
        CLI::App a;
        a.get_subcommand("nope");
    });
    attempt("config", [] {
        CLI::App a;
        int x;
        a.add_option("--x", x);
        std::istringstream in("x=a\n[s]\ny=2\n");
        a.parse_from_stream(in);
    });
}
