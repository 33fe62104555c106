// std::exception_ptr keeps its compiled representation, since compiled code copies and destroys it. One of our
// exceptions is shared through a native exception object that points to it and owns it.
#ifndef DETHROW_LIBRARY_EXCEPTION_PTR_HPP
#define DETHROW_LIBRARY_EXCEPTION_PTR_HPP
#pragma GCC system_header

#include "prelude.hpp"

#if !defined(DETHROW_NATIVE) && DETHROW_LIBRARY_THROWS
extern "C++" {
namespace dethrow {
namespace abi {

struct Box {
  Exception* exception;
  static void destroy(void* box) { dispose(static_cast<Box*>(box)->exception); }
};

// Until now only this thread has known of the exception.
inline void start_sharing(Exception* exception) {
  Box* box = static_cast<Box*>(allocate_exception(sizeof(Box)));
  box->exception = exception;
  start_exception(box, named(type_of<Box>()), &Box::destroy)->references = static_cast<int>(exception->references);
  exception->shared = box;
  exception->share = &share;
}

}  // namespace abi
}  // namespace dethrow

inline std::exception_ptr std::current_exception() noexcept {
  std::exception_ptr pointer;
  if (::dethrow::Exception* exception = ::dethrow::current_exception()) {
    if (!exception->share) ::dethrow::abi::start_sharing(exception);
    ::dethrow::abi::share(exception, true);
    pointer._M_exception_object = exception->shared;
  }
  return pointer;
}

inline void std::rethrow_exception(std::exception_ptr pointer) {
  // The throw takes over the parameter's reference; whoever destroys the parameter finds it empty.
  void* const object = pointer._M_exception_object;
  pointer._M_exception_object = nullptr;
  const bool ours =
      ::dethrow::same_type(::dethrow::abi::header_of(object).header.type, ::dethrow::type_of<::dethrow::abi::Box>());
  ::dethrow::propagate(ours ? static_cast<::dethrow::abi::Box*>(object)->exception : ::dethrow::abi::adopt(object));
}
}
#endif

#endif
