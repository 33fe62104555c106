// Variables and parameters.
#ifndef DETHROW_MACROS_LOCALS_HPP
#define DETHROW_MACROS_LOCALS_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_GUARD_NAME(variable)
#define DETHROW_GUARD(variable)
#define DETHROW_GUARD_UNINITIALIZED(variable)
#define DETHROW_GUARD_LIST(list)
#define DETHROW_GUARDED(variable)
#define DETHROW_GUARD_REFERENT(reference)
#define DETHROW_CLASS_OF(variable) ::dethrow::ClassOf<decltype(variable)>
#define DETHROW_IN_WINDOW(...) (::dethrow::Unwindowed<__VA_ARGS__>(::dethrow::No()).value)
#define DETHROW_IN_WINDOW_BRACED(...) (::dethrow::Unwindowed<__VA_ARGS__>(::dethrow::Yes()).value)
#define DETHROW_BIND_COPY(names, ...) [DETHROW_UNWRAP names](__VA_ARGS__)
#define DETHROW_REMAINS(array)
#define DETHROW_WATCH_REMAINS(array)

#define DETHROW_OWNED(x)
#define DETHROW_PARAMETERS(...)
#define DETHROW_CONSTRUCTOR_PARAMETERS(...)
#define DETHROW_PARAMETER_PACK(pack)
#define DETHROW_OWNED_ALL(...)
#define DETHROW_HOLDING(parameters, ...) __VA_ARGS__

#else
#define DETHROW_GUARD_NAME(variable) DETHROW_PASTE(dethrow_guard_, variable)
#define DETHROW_GUARD(variable) \
  ::dethrow::Guard<decltype(variable)> DETHROW_GUARD_NAME(variable) DETHROW_UNUSED(variable)
#define DETHROW_GUARD_UNINITIALIZED(variable)                            \
  ::dethrow::LateGuard<decltype(variable)> DETHROW_GUARD_NAME(variable); \
  DETHROW_GUARD_NAME(variable).arm(variable)
#define DETHROW_GUARD_LIST(list) \
  ::dethrow::ListGuard<::dethrow::Plain<decltype(list)>> DETHROW_PASTE(dethrow_elements_of_, list)(list)
#define DETHROW_GUARDED(variable) \
  if (::dethrow::BranchGuard<decltype(variable)> dethrow_branch_guard{variable}) {} else
#define DETHROW_GUARD_REFERENT(reference) \
  ::dethrow::Guard<::dethrow::Plain<decltype(reference)>> DETHROW_GUARD_NAME(reference) DETHROW_UNUSED(reference)
#define DETHROW_CLASS_OF(variable) ::dethrow::ClassOf<decltype(variable)>
#define DETHROW_IN_WINDOW(...) (::dethrow::Windowed<__VA_ARGS__>(::dethrow::No()).value)
#define DETHROW_IN_WINDOW_BRACED(...) (::dethrow::Windowed<__VA_ARGS__>(::dethrow::Yes()).value)
#define DETHROW_BIND_COPY(names, ...) &&[DETHROW_UNWRAP names] = ::dethrow::copy_array(__VA_ARGS__).elements
#define DETHROW_REMAINS(array) ::dethrow::Remains DETHROW_PASTE(dethrow_remains_of_, array)
#define DETHROW_WATCH_REMAINS(array) DETHROW_PASTE(dethrow_remains_of_, array).watch(array)

#define DETHROW_OWNED(x) \
  , ::dethrow::own<decltype(x)>(x, ::dethrow::Bool<::dethrow::NeedsCleanup<decltype(x)>::value>())
#define DETHROW_PARAMETERS(...) const auto& dethrow_parameters DETHROW_UNUSED = DETHROW_HOLD(__VA_ARGS__)
#define DETHROW_CONSTRUCTOR_PARAMETERS(...) \
  const auto& dethrow_parameters DETHROW_UNUSED = ::dethrow::guard_parameters(this DETHROW_OWNED_ALL(__VA_ARGS__))
#define DETHROW_PARAMETER_PACK(pack) \
  const auto& DETHROW_GUARD_NAME(pack) DETHROW_UNUSED = ::dethrow::guard_parameters(nullptr DETHROW_OWNED(pack)...)
#define DETHROW_OWNED_ALL(...) DETHROW_EACH(DETHROW_OWNED, __VA_ARGS__)
#define DETHROW_HOLDING(parameters, ...)                                                                       \
  (DETHROW_CONSTANT_EVALUATED ? void() : void(::dethrow::guard_parameters(this DETHROW_OWNED_ALL parameters)), \
   __VA_ARGS__)
#endif

#endif
