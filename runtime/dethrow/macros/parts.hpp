// A class's members, and the entries of its constructors and destructor.
#ifndef DETHROW_MACROS_PARTS_HPP
#define DETHROW_MACROS_PARTS_HPP
#pragma GCC system_header

// The pieces of a function-try-block. A constructor's become two constructors; the class's last part runs a
// destructor's handlers.
#define DETHROW_FUNCTION_TRY(edge) DETHROW_FUNCTION_TRY_##edge

#ifdef DETHROW_NATIVE
#define DETHROW_INDEX(member)
#define DETHROW_MEMBER_TYPE(member)
#define DETHROW_LIST_MEMBERS(is_aggregate, ...)
#define DETHROW_MEMBERS(...)
#define DETHROW_AGGREGATE(...)

#define DETHROW_BUILT_SO_FAR(count, ...) __VA_ARGS__
#define DETHROW_AFTER_NOTHING(...) __VA_ARGS__
#define DETHROW_OMITTED(...)
#define DETHROW_AFTER_BASES(count, ...) __VA_ARGS__
#define DETHROW_AFTER(member, ...) __VA_ARGS__

#define DETHROW_FUNCTION_TRY_body try {
#define DETHROW_FUNCTION_TRY_handlers
#define DETHROW_FUNCTION_TRY_end }
#define DETHROW_FUNCTION_TRY_parts_body try {
#define DETHROW_FUNCTION_TRY_parts_handlers
#define DETHROW_FUNCTION_TRY_parts_end }
#define DETHROW_BODY(role)
#define DETHROW_CONSTRUCTOR

#else
#define DETHROW_INDEX(member) dethrow_index_of_##member,
#define DETHROW_MEMBER_TYPE(member) , decltype(member)
// It only finds the members. Naming their destructors here would need the types that they point to complete.
#define DETHROW_LIST_MEMBERS(is_aggregate, ...)                                                            \
  DETHROW_ACCESS enum { DETHROW_EACH(DETHROW_INDEX, __VA_ARGS__) };                                        \
  auto dethrow_members(void** dethrow_found) noexcept                                                      \
      -> ::dethrow::Members<decltype(this), is_aggregate DETHROW_EACH(DETHROW_MEMBER_TYPE, __VA_ARGS__)> { \
    ::dethrow::store_addresses(dethrow_found DETHROW_OWNED_ALL(__VA_ARGS__));                              \
    return {};                                                                                             \
  }
#define DETHROW_MEMBERS(...) DETHROW_LIST_MEMBERS(false, __VA_ARGS__)
#define DETHROW_AGGREGATE(...) DETHROW_LIST_MEMBERS(true, __VA_ARGS__)

#define DETHROW_BUILT_SO_FAR(count, ...) \
  DETHROW_DURING((::dethrow::InInitializer<typename ::dethrow::Target<decltype(this)>::type>(this, count)), __VA_ARGS__)
#define DETHROW_AFTER_NOTHING(...) DETHROW_DURING(::dethrow::Delegating(this), __VA_ARGS__)
#define DETHROW_OMITTED(...) __VA_ARGS__
#define DETHROW_AFTER_BASES(count, ...) DETHROW_BUILT_SO_FAR(count, __VA_ARGS__)
#define DETHROW_AFTER(member, ...) \
  DETHROW_BUILT_SO_FAR(::dethrow::BaseCount<decltype(this)>::value + dethrow_index_of_##member + 1, __VA_ARGS__)

#define DETHROW_FUNCTION_TRY_body DETHROW_TRY
#define DETHROW_FUNCTION_TRY_handlers                                                 \
  DETHROW_CATCH_TYPE(...)                                                         \
  ::dethrow::postponing(this) = [&](::dethrow::Exception* dethrow_postponed) {    \
    DETHROW_ENFORCE(noexcept(::dethrow::NeverThrows<decltype(this)>::value));     \
    DETHROW_BODY(handles);                                                        \
    DETHROW_TRY ::dethrow::propagate(dethrow_postponed);
#define DETHROW_FUNCTION_TRY_end DETHROW_END_TRY }; DETHROW_END_TRY

// The handlers are written after the body, but must be in place first: hence the loop.
#define DETHROW_FUNCTION_TRY_parts_body                                                    \
  {                                                                                        \
    typedef ::dethrow::PartsFrame<::dethrow::Plain<decltype(*this)>> dethrow_Frame;        \
    void* const dethrow_room = __builtin_alloca(sizeof(dethrow_Frame));                    \
    for (bool dethrow_is_open = false;; dethrow_is_open = true)                            \
      if (dethrow_is_open) {
#define DETHROW_FUNCTION_TRY_parts_handlers \
  return; } else dethrow_Frame::open(dethrow_room, this) = [&] { DETHROW_TRY ::dethrow::rethrow();
#define DETHROW_FUNCTION_TRY_parts_end DETHROW_END_TRY }; }

#define DETHROW_BODY(role) \
  ::dethrow::Body dethrow_body_##role = {}; \
  ::dethrow::Entry* dethrow_linked_##role __attribute__((cleanup(dethrow_leave_body), unused)) = \
      dethrow_body_##role.role(this)
#define DETHROW_CONSTRUCTOR DETHROW_BODY(constructs)

// A cleanup attribute cannot name a function of a namespace.
DETHROW_INLINE DETHROW_CONSTEXPR14 void dethrow_leave_body(dethrow::Entry** entry) noexcept {
  dethrow::leave_body(entry);
}
#endif

#endif
