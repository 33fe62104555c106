// Variables and parameters.
#ifndef DETHROW_MACROS_LOCALS_HPP
#define DETHROW_MACROS_LOCALS_HPP
#pragma GCC system_header

#define DETHROW_IS_BRACED_default ::dethrow::No()
#define DETHROW_IS_BRACED_braced ::dethrow::Yes()

#ifdef DETHROW_NATIVE
#define DETHROW_GUARD(...)
#define DETHROW_GUARD_NAME(variable)
#define DETHROW_IN_PLACE(how, ...) (::dethrow::Unwindowed<__VA_ARGS__>(DETHROW_IS_BRACED_##how).value)
#define DETHROW_BIND_COPY(names, ...) [DETHROW_UNWRAP names](__VA_ARGS__)

#define DETHROW_OWNED(x)
#define DETHROW_OWNED_ALL(...)
#define DETHROW_PARAMETERS(...)
#define DETHROW_CONSTRUCTOR_PARAMETERS(...)
#define DETHROW_HOLDING(parameters, ...) __VA_ARGS__

#else
// The variable may be followed by the kind of guard that it takes.
#define DETHROW_GUARD(...) DETHROW_GUARD_OF_KIND(__VA_ARGS__, dethrow_object, , )
#define DETHROW_GUARD_OF_KIND(variable, kind, detail, ...) DETHROW_GUARD_##kind(variable, detail)
#define DETHROW_GUARD_NAME(variable) DETHROW_PASTE(dethrow_guard_, variable)

#define DETHROW_GUARD_dethrow_object(variable, _) \
  ::dethrow::Guard<decltype(variable)> DETHROW_GUARD_NAME(variable) DETHROW_UNUSED(variable)
#define DETHROW_GUARD_referent(reference, _) \
  ::dethrow::Guard<::dethrow::Plain<decltype(reference)>> DETHROW_GUARD_NAME(reference) DETHROW_UNUSED(reference)
#define DETHROW_GUARD_elements(list, _) \
  ::dethrow::ListGuard<::dethrow::Plain<decltype(list)>> DETHROW_PASTE(dethrow_elements_of_, list)(list)
#define DETHROW_GUARD_variable_length(array, _) \
  ::dethrow::ElementsGuard DETHROW_GUARD_NAME(array)(array, sizeof array)
#define DETHROW_GUARD_uninitialized(variable, _)                         \
  ::dethrow::LateGuard<decltype(variable)> DETHROW_GUARD_NAME(variable); \
  DETHROW_GUARD_NAME(variable).arm(variable)
#define DETHROW_GUARD_branch(variable, _) \
  if (::dethrow::BranchGuard<decltype(variable)> dethrow_branch_guard{variable}) {} else
#define DETHROW_GUARD_cleanup(variable, function)                             \
  ::dethrow::CleanupCall DETHROW_PASTE(dethrow_cleanup_of_, variable)(        \
      ::dethrow::pointer_to(variable), [](void* dethrow_address) {            \
        (void)function(static_cast<decltype(variable)*>(dethrow_address));    \
      })
#define DETHROW_GUARD_remains(array, _) ::dethrow::Remains DETHROW_PASTE(dethrow_remains_of_, array)
#define DETHROW_GUARD_watched(array, _) DETHROW_PASTE(dethrow_remains_of_, array).watch(array)
#define DETHROW_GUARD_pack(pack, _) \
  const auto& DETHROW_GUARD_NAME(pack) DETHROW_UNUSED = ::dethrow::guard_parameters(nullptr DETHROW_OWNED(pack)...)

#define DETHROW_IN_PLACE(how, ...) (::dethrow::Windowed<__VA_ARGS__>(DETHROW_IS_BRACED_##how).value)
#define DETHROW_BIND_COPY(names, ...) &&[DETHROW_UNWRAP names] = ::dethrow::copy_array(__VA_ARGS__).elements

#define DETHROW_OWNED(x) \
  , ::dethrow::own<decltype(x)>(x, ::dethrow::Bool<::dethrow::NeedsCleanup<decltype(x)>::value>())
#define DETHROW_OWNED_ALL(...) DETHROW_EACH(DETHROW_OWNED, __VA_ARGS__)
#define DETHROW_PARAMETERS(...) \
  const auto& dethrow_parameters DETHROW_UNUSED = ::dethrow::guard_parameters(nullptr DETHROW_OWNED_ALL(__VA_ARGS__))
#define DETHROW_CONSTRUCTOR_PARAMETERS(...) \
  const auto& dethrow_parameters DETHROW_UNUSED = ::dethrow::guard_parameters(this DETHROW_OWNED_ALL(__VA_ARGS__))
#define DETHROW_HOLDING(parameters, ...)                                                                       \
  (DETHROW_CONSTANT_EVALUATED ? void() : void(::dethrow::guard_parameters(this DETHROW_OWNED_ALL parameters)), \
   __VA_ARGS__)
#endif

#endif
