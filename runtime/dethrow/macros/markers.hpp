// Empty members and bases that run code between the parts of a class.
#ifndef DETHROW_MACROS_MARKERS_HPP
#define DETHROW_MACROS_MARKERS_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_MARKER(Class, name, Task, members_built, ...)
#define DETHROW_MARK_MEMBER(Class, member, Task)
#define DETHROW_MARK(Class, member)
#define DETHROW_MARK_COPY(Class, member)
#define DETHROW_MARK_BEFORE(Class, member, ...)
#define DETHROW_MARK_DESTROYED(Class, member, ...)
#define DETHROW_MARK_DESTROYING(Class, member)
#define DETHROW_MARK_START(Class, ...)
#define DETHROW_MARK_END(Class, ...)
// It follows a comma in a list of bases, so it cannot be nothing.
#define DETHROW_MARK_BASES(Class, count, ...) private ::dethrow::EmptyBase<DETHROW_UNWRAP Class, count>
#define DETHROW_MARK_VIRTUAL_BASES(Class, count, ...) private ::dethrow::EmptyVirtualBase<DETHROW_UNWRAP Class, count>
#define DETHROW_NAME(Class)
#define DETHROW_REGISTER(Class, ...)
#define DETHROW_REMEMBER_VPTRS(Class)
#define DETHROW_REGISTER_ROOT(Class)

#else
#define DETHROW_MARKER(Class, name, Task, members_built, ...)                             \
  struct dethrow_place_##name : ::dethrow::Task {                                         \
    typedef Class Owner DETHROW_UNUSED;                                                   \
    static unsigned built() { return ::dethrow::BaseCount<Class*>::value + members_built; } \
    DETHROW_INLINE static Class* owner(void* marker) {                                    \
      _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"") \
      const ::dethrow::size_t offset = __builtin_offsetof(Class, dethrow_marker_##name);  \
      _Pragma("GCC diagnostic pop")                                                       \
      return reinterpret_cast<Class*>(static_cast<char*>(marker) - offset);               \
    }                                                                                     \
  };                                                                                      \
  DETHROW_NO_ADDRESS ::dethrow::Marker<dethrow_place_##name, __VA_ARGS__::value> dethrow_marker_##name;
#define DETHROW_MARK_MEMBER(Class, member, Task) \
  DETHROW_MARKER(Class, after_##member, Task, dethrow_index_of_##member + 1, ::dethrow::NeedsCleanup<decltype(member)>)
#define DETHROW_MARK(Class, member) DETHROW_MARK_MEMBER(Class, member, Progress)
#define DETHROW_MARK_COPY(Class, member) DETHROW_MARK_MEMBER(Class, member, CopyProgress)
#define DETHROW_MARK_BEFORE(Class, member, ...) \
  DETHROW_MARKER(Class, before_##member, Progress, dethrow_index_of_##member, ::dethrow::NeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_DESTROYED(Class, member, ...) \
  DETHROW_MARKER(Class, destroyed_##member, Destroyed, 0, ::dethrow::NeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_DESTROYING(Class, member)                                      \
  DETHROW_MARKER(Class, destroying_##member, Destroying, dethrow_index_of_##member, \
                 ::dethrow::NeedsCleanup<decltype(member)>)
#define DETHROW_MARK_START(Class, ...) \
  DETHROW_MARKER(Class, start, Progress, 0, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_END(Class, ...) DETHROW_MARKER(Class, end, Completion, 0, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_BASES(Class, count, ...)                                   \
  private ::dethrow::Marker<::dethrow::AfterBases<DETHROW_UNWRAP Class, count>, \
                            ::dethrow::AnyNeedsCleanup<__VA_ARGS__>::value>
#define DETHROW_MARK_VIRTUAL_BASES(Class, count, ...) \
  public virtual ::dethrow::VirtualMarker<DETHROW_UNWRAP Class, count, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>::value>
#define DETHROW_NAME(Class) DETHROW_ACCESS static const char* dethrow_name() { return #Class; }
#define DETHROW_REGISTER(Class, ...) \
  DETHROW_MARKER(Class, type, Registering, 0, ::dethrow::AnyNeedsRegistry<__VA_ARGS__>)
#define DETHROW_REMEMBER_VPTRS(Class) DETHROW_MARKER(Class, vptrs, Remembering, 0, ::dethrow::Yes)
#define DETHROW_REGISTER_ROOT(Class) DETHROW_MARKER(Class, type, Registering, 0, ::dethrow::Yes)
#endif

#endif
