#include <cxxabi.h>
#include <pthread.h>

#include <thread>
#include <typeinfo>

#include "crossing.hpp"

Transaction::~Transaction() { std::puts(std::uncaught_exceptions() > before ? "rollback" : "commit"); }

void call_holding(Callback callback) {
  Note note{"compiled"};
  callback();
}

void call_catching(Callback callback) {
  try {
    callback();
  } catch (const Tag& tag) {
    std::printf("compiled code caught tag %d\n", tag.id);
  } catch (const std::logic_error& error) {
    std::printf("compiled code caught %s\n", error.what());
  } catch (const Tag* tag) {
    std::printf("compiled code caught a pointer to %d\n", tag ? tag->id : 0);
  } catch (const char* text) {
    std::printf("compiled code caught text %s\n", text);
  }
}

void call_rethrowing(Callback callback) {
  try {
    callback();
  } catch (...) {
    std::printf("compiled code passes on %s\n", abi::__cxa_current_exception_type()->name());
    throw;
  }
}

// An optimiser keeps these in the registers that a callee must preserve.
void call_keeping_values(Callback callback, int seed) {
  const volatile int source = seed;
  const int a = source + 1, b = source + 2, c = source + 3, d = source + 4, e = source + 5;
  try {
    callback();
  } catch (...) {
    std::printf("compiled code kept %d %d %d %d %d\n", a, b, c, d, e);
  }
}

void call_in_handler(Callback callback) {
  try {
    throw_fault();
  } catch (...) {
    callback();
  }
}

std::exception_ptr call_on_thread(Callback callback) {
  std::exception_ptr failure;
  std::thread([&] {
    try {
      callback();
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  return failure;
}

void throw_fault() {
  Transaction transaction;
  throw Fault("compiled");
}

void throw_pointer(bool is_null) {
  static Fault fault("pointed to");
  throw is_null ? nullptr : &fault;
}

void throw_again(std::exception_ptr failure) { std::rethrow_exception(failure); }

void exit_thread() { pthread_exit(nullptr); }

void describe_current() {
  std::printf("current is %s, %d\n", abi::__cxa_current_exception_type()->name(), bool(std::current_exception()));
  try {
    throw;
  } catch (const std::exception& error) {
    std::printf("it says %s\n", error.what());
  }
}
