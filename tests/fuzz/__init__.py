"""Random C++ programs, each compared with its native build. See docs/fuzzing.md."""
