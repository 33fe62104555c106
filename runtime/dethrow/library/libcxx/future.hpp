// Included at the end of libc++'s <future>: the compiled functions that would throw with a lock held.
#ifndef DETHROW_LIBCXX_FUTURE_HPP
#define DETHROW_LIBCXX_FUTURE_HPP
#pragma GCC system_header

#if !defined(DETHROW_NATIVE) && !defined(_LIBCPP_HAS_NO_THREADS) && \
    (!defined(_LIBCPP_HAS_THREADS) || _LIBCPP_HAS_THREADS)
_LIBCPP_BEGIN_NAMESPACE_STD

inline void __assoc_sub_state::set_value() {
  lock_guard<mutex> lock(__mut_);
  const ::dethrow::Guard<lock_guard<mutex>> guard(lock);
  if (__has_value()) __throw_future_error(future_errc::promise_already_satisfied);
  __state_ |= __constructed | ready;
  __cv_.notify_all();
}

inline void __assoc_sub_state::set_exception(exception_ptr error) {
  lock_guard<mutex> lock(__mut_);
  const ::dethrow::Guard<lock_guard<mutex>> guard(lock);
  if (__has_value()) {
    error = nullptr;
    __throw_future_error(future_errc::promise_already_satisfied);
  }
  __exception_ = error;
  __state_ |= ready;
  __cv_.notify_all();
}

// Once the state is ready, nothing changes it.
inline void __assoc_sub_state::copy() {
  wait();
  if (__exception_) std::rethrow_exception(__exception_);
}

inline void future<void>::get() {
  future released(static_cast<future&&>(*this));
  const ::dethrow::Guard<future> guard(released);
  released.__state_->copy();
}

struct __dethrow_state : __assoc_sub_state {
  static bool has_future(__assoc_sub_state& state) {
    const lock_guard<mutex> lock(state.*&__dethrow_state::__mut_);
    return state.*&__dethrow_state::__state_ & __future_attached;
  }
};

inline future<void> promise<void>::get_future() {
  if (!__state_) __throw_future_error(future_errc::no_state);
  if (__dethrow_state::has_future(*__state_)) __throw_future_error(future_errc::future_already_retrieved);
  return future<void>(__state_);
}

inline void promise<void>::set_value() {
  if (!__state_) __throw_future_error(future_errc::no_state);
  __state_->set_value();
}

inline void promise<void>::set_exception(exception_ptr error) {
  if (!__state_ || __state_->__has_value()) {
    error = nullptr;
    __throw_future_error(__state_ ? future_errc::promise_already_satisfied : future_errc::no_state);
  }
  __state_->set_exception(error);
}

_LIBCPP_END_NAMESPACE_STD
#endif

#endif
