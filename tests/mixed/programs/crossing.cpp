// Exceptions cross compiled code in both directions.
#include "crossing.hpp"

#include <cxxabi.h>
#include <pthread.h>

namespace {

void fail() {
  Note note{"inner"};
  throw Fault("translated");
}

void through_layers() {
  Note note{"middle"};
  try {
    call_holding(fail);
  } catch (int) {
    std::puts("wrong handler");
  }
}

void never_throws() noexcept { call_catching(fail); }

void exit_through_handlers() {
  try {
    try {
      Note note{"exiting"};
      pthread_exit(nullptr);
    } catch (const std::exception&) {
      std::puts("wrong handler");
    }
  } catch (abi::__forced_unwind&) {
    Note note{"in the handler"};
    throw;
  } catch (...) {
    std::puts("wrong handler");
  }
}

struct Parts {
  Note first{"first part"};
  int second = (call_holding(fail), 0);
};

struct Recovers {
  ~Recovers() { call_catching(through_layers); }
};

template <class Work> void attempt(const char* name, Work work) {
  std::printf("-- %s\n", name);
  try {
    Transaction transaction;
    work();
  } catch (const Fault& fault) {
    std::printf("caught %s %d\n", fault.what(), fault.id);
  } catch (const Tag* tag) {
    std::printf("caught a pointer to %d\n", tag ? tag->id : 0);
  } catch (int number) {
    std::printf("caught %d\n", number);
  }
  std::printf("%d uncaught, %d current\n", std::uncaught_exceptions(), bool(std::current_exception()));
}

}  // namespace

extern "C" void run() {
  attempt("destructors in turn", [] { call_holding(through_layers); });
  attempt("a compiled handler", [] { call_catching(through_layers); });
  attempt("one that does not match", [] { call_catching([] { throw 3; }); });
  attempt("a standard type", [] { call_catching([] { throw std::domain_error("domain"); }); });
  attempt("pointers", [] {
    static Fault fault("static");
    call_catching([] { throw &fault; });
    call_catching([] { throw static_cast<Fault*>(nullptr); });
    call_catching([] { throw "literal"; });
    throw_pointer(false);
  });
  attempt("a null pointer", [] { throw_pointer(true); });
  attempt("a compiled rethrow", [] { call_rethrowing(through_layers); });
  attempt("below a barrier", never_throws);
  attempt("a compiled throw passes", [] {
    call_catching([] {
      Note note{"passed"};
      try {
        throw_fault();
      } catch (int) {
      }
    });
  });
  attempt("out of a handler", [] {
    call_catching([] {
      try {
        fail();
      } catch (...) {
        describe_current();
        throw;
      }
    });
  });
  attempt("handlers that only throw on", [] {
    call_keeping_values([] {
      try {
        call_holding(fail);
      } catch (...) {
        throw;
      }
    }, 10);
  });
  attempt("a compiled handler's exception", [] { call_in_handler([] { throw; }); });
  attempt("another thread's", [] { throw_again(call_on_thread(fail)); });
  attempt("another thread's, rethrown here", [] { std::rethrow_exception(call_on_thread(throw_fault)); });
  attempt("kept by this side", [] {
    std::exception_ptr kept;
    try {
      fail();
    } catch (...) {
      kept = std::current_exception();
    }
    call_catching(fail);
    throw_again(kept);
  });
  attempt("a partly built object", [] { call_catching([] { Parts parts; }); });
  attempt("while an exception is built", [] { call_catching([] { throw Fault((throw_fault(), "never")); }); });
  attempt("during another throw", [] {
    Recovers recovers;
    throw 4;
  });
  attempt("a thread that exits", [] {
    pthread_t thread;
    pthread_create(&thread, nullptr, [](void*) -> void* {
      Note note{"thread"};
      call_holding([] {
        Note last{"exiting"};
        exit_thread();
      });
      return nullptr;
    }, nullptr);
    pthread_join(thread, nullptr);
  });
  attempt("handlers of a thread that exits", [] {
    pthread_t thread;
    pthread_create(&thread, nullptr, [](void*) -> void* {
      Note note{"thread"};
      try {
        call_holding(exit_through_handlers);
      } catch (...) {
        std::puts("outer handler");
        throw;
      }
      return nullptr;
    }, nullptr);
    pthread_join(thread, nullptr);
  });
  attempt("a thread that is cancelled", [] {
    pthread_t thread;
    pthread_create(&thread, nullptr, [](void*) -> void* {
      Note note{"cancelled"};
      pthread_cancel(pthread_self());
      Note last{"until a cancellation point"};
      pthread_testcancel();
      return nullptr;
    }, nullptr);
    pthread_join(thread, nullptr);
  });
}
