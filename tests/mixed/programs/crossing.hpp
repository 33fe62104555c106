// What the compiled side offers. The tests build compiled.cpp natively, whatever they do with the other files.
#pragma once
#include <cstdio>
#include <exception>
#include <stdexcept>

struct Note {
  const char* text;
  ~Note() { std::printf("~%s with %d uncaught\n", text, std::uncaught_exceptions()); }
};

struct Tag { int id = 7; };
struct Fault : std::runtime_error, Tag {
  using std::runtime_error::runtime_error;
};

// Its destructor is compiled code.
struct Transaction {
  int before = std::uncaught_exceptions();
  ~Transaction();
};

using Callback = void (*)();
void call_holding(Callback);
void call_catching(Callback);
void call_rethrowing(Callback);
void call_keeping_values(Callback, int seed);
void call_in_handler(Callback);
std::exception_ptr call_on_thread(Callback);
void throw_fault();
void throw_pointer(bool is_null);
void throw_again(std::exception_ptr);
void describe_current();
void exit_thread();
