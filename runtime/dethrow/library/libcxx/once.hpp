// Included where libc++ has defined call_once, whose compiled part would leave the flag pending.
#ifndef DETHROW_LIBCXX_ONCE_HPP
#define DETHROW_LIBCXX_ONCE_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
namespace dethrow {
namespace libcxx {

struct OnceFlag {
  typedef std::once_flag::_State_type State;
  static constexpr State fresh = 0, running = 1, done = ~State(0);

  static void run(Entry* entry, Unwinding*) {
    __atomic_store_n(static_cast<State*>(entry->object), fresh, __ATOMIC_RELEASE);
  }
};

}  // namespace libcxx
}  // namespace dethrow

inline void std::__call_once(volatile std::once_flag::_State_type& state, void* argument, void (*function)(void*)) {
  typedef ::dethrow::libcxx::OnceFlag Flag;
  for (;; ::dethrow::pause_briefly()) {
    Flag::State seen = Flag::fresh;
    if (__atomic_compare_exchange_n(&state, &seen, Flag::running, false, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) break;
    if (seen == Flag::done) return;
  }
  ::dethrow::Entry entry;
  ::dethrow::link(entry, ::dethrow::ActionFor<Flag, 0, DETHROW_KIND_OWNER>::value, &state);
  function(argument);
  ::dethrow::pop(entry);
  __atomic_store_n(&state, Flag::done, __ATOMIC_RELEASE);
}
#endif

#endif
